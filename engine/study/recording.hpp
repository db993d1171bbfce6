#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace wayfare {

/// A run that was saved as the scene it started from and a script.
struct Recording {
    std::filesystem::path scene_file;
    std::int64_t ticks = 0;
    std::uint64_t state_hash = 0;  ///< After those ticks.

    /// Beside the scene, under a name that no script written by hand is likely to have.
    std::filesystem::path script_file() const;

    /// The line that replays it in a POSIX shell: from any folder, or else from that of its files.
    std::string replay_line(bool from_anywhere = true) const;
};

}  // namespace wayfare
