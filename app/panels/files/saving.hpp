#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/editor/editor.hpp"

namespace wayfare {

struct FileRequest {
    std::string title;
    std::vector<std::string> extensions;  ///< With their dots. A save takes the first by default.
    /// With a name to suggest, it asks where to save, and before replacing a file.
    std::string save_as{};
    bool saves_map = false;  ///< Whether it goes to save_scene(), which may touch more or less.

    bool takes(const std::filesystem::path& file) const;
    /// `file`, with the first extension added unless it has one of them.
    std::filesystem::path with_extension(std::filesystem::path file) const;
};

/// Lets the user pick a file, and then calls `use`. What `use` throws is shown as a message.
void ask_for_file(Editor& editor, FileRequest request,
                  std::function<void(const std::filesystem::path&)> use);

/// What to call a file that is made of the open scene, without an extension.
std::string name_to_suggest(Editor& editor);

/// Saves all of the scene to its `.wayfare` file, asking for one if it has none or `ask_where` is
/// set, and on success calls `then`.
void save_work(Editor& editor, bool ask_where, std::function<void()> then = {});

/// Calls `then`, at once if no work would be lost, or else when the user has saved or dropped it.
void when_work_is_safe(Editor& editor, std::function<void()> then);

}  // namespace wayfare
