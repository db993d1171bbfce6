#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/levels/game_level.hpp"
#include "engine/sim/commands.hpp"
#include "engine/sim/scene.hpp"

namespace wayfare {

/// A file that cannot be read or written. The message gives the file, the line where there is
/// one, the cause and the remedy.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A table that could be read with other OpenOptions::values.
class TableNeedsValues : public FileError {
public:
    using FileError::FileError;
};

/// A lettered map that could be read with OpenOptions::costs.
class MapNeedsCosts : public FileError {
public:
    using FileError::FileError;
};

/// A level that has nothing of what OpenOptions::walls, cost_property or level names.
class UnknownChoice : public FileError {
public:
    using FileError::FileError;
};

/// What the numbers of a table mean.
enum class TableValues { cost, penalty, occupancy };

struct OpenOptions {
    std::optional<std::filesystem::path> costs{};  ///< For a lettered map.
    TableValues values = TableValues::cost;
    /// For a game's level: the rules that give its walls, in place of those that it seems to use.
    std::vector<std::string> walls{};
    std::optional<std::string> level{};  ///< Which of an LDtk project's, by name or number.
    /// The Tiled project with a map's classes, if it is not the nearest.
    std::optional<std::filesystem::path> project{};
    /// For a game's level: the property that holds its costs, if that is not one of the usual
    /// ones, or "none".
    std::optional<std::string> cost_property{};
    /// Told the share done, from 0 to 1, on the reading thread.
    std::function<void(double)> progress{};
};

struct OpenedScene {
    Scene scene;
    std::vector<std::string> notes;  ///< What was assumed or rounded, for the user to see.
    std::shared_ptr<const GameLevel> level{};  ///< If it came from a game's editor.
};

/// The file that a scene was opened from, and how.
struct Origin {
    std::filesystem::path file;
    OpenOptions options{};
};

/// Reads a map in any known format. A simulation can start from the scene. Throws FileError.
OpenedScene open_scene(const std::filesystem::path& file, const OpenOptions& options = {});

/// The extensions that open_scene() reads, in lower case with their dots.
std::vector<std::string_view> map_extensions();

/// The `.costs` file that lies beside a lettered map, if there is one.
std::optional<std::filesystem::path> costs_beside(const std::filesystem::path& map);

/// Whether `file` is the Tiled level that a scene came from, so that a save keeps all that it
/// holds.
bool writes_back(const std::filesystem::path& file, const std::optional<Origin>& origin);

/// The files that save_scene() would replace though they hold what it cannot write.
std::vector<std::filesystem::path> files_at_risk(const std::filesystem::path& file,
                                                 const std::optional<Origin>& origin = {});

/// Writes the format that the extension names, and returns what that format could not hold.
/// Throws FileError, leaving any old file whole.
std::vector<std::string> save_scene(const std::filesystem::path& file, const Scene& scene,
                                    const std::optional<Origin>& origin = {});

/// Reads a script. Throws FileError.
Script open_script(const std::filesystem::path& file);

/// Writes a script. Throws FileError, leaving any old file whole.
void save_script(const std::filesystem::path& file, const Script& script);

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::TableValues> {
    static constexpr auto all = std::to_array<std::string_view>({"cost", "penalty", "occupancy"});
};
