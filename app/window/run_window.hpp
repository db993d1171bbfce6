#pragma once

#include <filesystem>
#include <optional>

#include "engine/formats/files.hpp"
#include "engine/sim/commands.hpp"

namespace wayfare {

struct WindowOptions {
    std::optional<std::filesystem::path> file{};  ///< Without it, a generated countryside.
    OpenOptions open{};
    std::optional<std::filesystem::path> script{};
    /// Runs so many frames of one tick each, prints their times and quits. It asks no questions.
    std::optional<int> frames{};
    std::optional<std::filesystem::path> screenshot{};  ///< A PNG of the last frame.
    std::optional<std::filesystem::path> film{};  ///< A folder for a PNG of every fifth frame.
    /// A JSON file, rewritten at every frame, that tells other programs what the window shows.
    std::optional<std::filesystem::path> report{};
    command::Set overrides{};
    int threads = 0;  ///< 0 for one a core.
};

/// Shows the window until it is closed, and returns the exit status. In a browser it returns at
/// once, and the window goes on. Throws std::runtime_error, with the cause and the remedy, if there
/// is no display or the options cannot be used.
int run_window(const WindowOptions& options);

}  // namespace wayfare
