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
    /// ones; or "none", or "auto".
    std::optional<std::string> cost_property{};
    /// For a `.wayfare` file: the level to stand on, in place of any that it names.
    std::optional<std::filesystem::path> level_file{};
    /// Whether a scene follows a level that has shrunk from under some of its work. If not, it
    /// opens from its own tiles.
    bool may_cut_off = true;
    /// Told the share done, from 0 to 1, on the reading thread.
    std::function<void(double)> progress{};
};

/// A level's file, and how it is read.
struct Origin {
    std::filesystem::path file;
    OpenOptions options{};
};

/// The game's level that a scene stands on, as it was last read.
struct BaseLevel {
    Origin origin;  ///< With whole paths, and an LDtk level by its name.
    /// The tiles that the level gave. Where the scene differs, the user has edited it.
    std::shared_ptr<const World> world;
    /// For a level that could not be read, this has no art and no summary.
    std::shared_ptr<const GameLevel> content;
    std::vector<std::string> notes{};  ///< The reader's.
    /// Why the scene is not following the level, in a sentence or two. Empty if it is.
    std::string problem{};
    bool has_shrunk = false;  ///< Whether that is only what OpenOptions::may_cut_off forbids.
};

struct OpenedScene {
    Scene scene;
    std::vector<std::string> notes;  ///< What was assumed or rounded, for the user to see.
    std::shared_ptr<const GameLevel> level{};  ///< If it came from a game's editor.
    /// From open_scene(): that level, or the one that a `.wayfare` file stands on.
    std::optional<BaseLevel> base{};
    /// Whether the file holds work that fell off as the scene followed its level.
    bool is_cut = false;
};

/// Reads a map in any known format. A simulation can start from the scene. A scene that stands on a
/// level is brought in line with it, or if that cannot be read, says why. Throws FileError.
OpenedScene open_scene(const std::filesystem::path& file, const OpenOptions& options = {});

/// The extensions that open_scene() reads, in lower case with their dots.
std::vector<std::string_view> map_extensions();

/// Those of them that are games' levels, which a scene can stand on.
std::vector<std::string_view> level_extensions();

/// The `.costs` file that lies beside a lettered map, if there is one.
std::optional<std::filesystem::path> costs_beside(const std::filesystem::path& map);

/// Whether a file's name is that of a `.wayfare` file, which alone holds a whole scene.
bool is_scene_file(const std::filesystem::path& file);

/// Whether a level is one that edits can be written into: a Tiled level.
bool takes_edits(const BaseLevel& level);

/// Whether `file` is such a level, and the scene stands on it.
bool writes_back(const std::filesystem::path& file, const std::optional<BaseLevel>& base);

/// Throws FileError unless a file's name is that of a format that can be written.
void check_map_name(const std::filesystem::path& file);

/// The files that save_scene() would replace though they hold what it cannot write.
std::vector<std::filesystem::path> files_at_risk(const std::filesystem::path& file,
                                                 const std::optional<BaseLevel>& base = {});

/// Writes the format that the extension names, and returns what that format could not hold. A
/// `.wayfare` file stands on `base`. If `file` is that level, the edits are written into it. Throws
/// FileError, leaving any old file whole.
std::vector<std::string> save_scene(const std::filesystem::path& file, const Scene& scene,
                                    const std::optional<BaseLevel>& base = {});

/// Reads a script. Throws FileError.
Script open_script(const std::filesystem::path& file);

/// Writes a script. Throws FileError, leaving any old file whole.
void save_script(const std::filesystem::path& file, const Script& script);

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::TableValues> {
    static constexpr auto all = std::to_array<std::string_view>({"cost", "penalty", "occupancy"});
};
