#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/panels/files/saving.hpp"
#include "app/platform/platform.hpp"

// Files that come and go other than by the file dialog: drops, a browser's picker, and downloads.
namespace wayfare {

using UseFile = std::function<void(const std::filesystem::path&)>;

/// Calls `use` with the file that is meant among these files and folders, and asks which if that
/// is not clear. What `use` throws is shown as a message.
void pick_among(Editor& editor, const std::vector<std::filesystem::path>& given,
                const FileRequest& request, const UseFile& use);

/// What ask_for_file() does in a page.
void ask_page_for_file(Editor& editor, platform::Page& page, FileRequest request, UseFile use);

}  // namespace wayfare
