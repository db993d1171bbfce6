#include "engine/formats/stored_level.hpp"

#include <memory>
#include <system_error>
#include <utility>

#include "engine/formats/disk.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

/// A scene that is opened through a link names its level from where it really is.
fs::path real_folder_of(const fs::path& scene) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(scene, ignored), ignored).parent_path();
}

/// Links on the way to `file` are kept where that works, as they may be part of a project.
std::string path_from(const fs::path& scene, const fs::path& file) {
    std::error_code ignored;
    const fs::path folder = real_folder_of(scene);
    fs::path path =
        file.lexically_relative(fs::absolute(scene, ignored).lexically_normal().parent_path());
    if (path.empty() || !is_same_file((folder / path).lexically_normal(), file))
        path = fs::weakly_canonical(file, ignored).lexically_relative(folder);
    // No relative path leads to another drive.
    return (path.empty() ? file : path).generic_string();
}

}  // namespace

fields::StoredLevel stored_level(const BaseLevel& base, const fs::path& scene) {
    const OpenOptions& options = base.origin.options;
    return {
        .file = path_from(scene, base.origin.file),
        .walls = options.walls,
        .level = options.level,
        .project =
            options.project ? std::optional(path_from(scene, *options.project)) : std::nullopt,
        .cost_property = options.cost_property,
        .left = base.content->origin.x,
        .top = base.content->origin.y,
        .palette = base.world->palette,
        .arrows = base.world->map.has_arrows(0),
    };
}

BaseLevel restored_level(const Source& scene, const fields::StoredLevel& stored, TileMap tiles) {
    const auto found = [folder = real_folder_of(scene.file)](const std::string& path) {
        return (folder / path).lexically_normal();
    };
    Origin origin{found(stored.file)};
    origin.options.walls = stored.walls;
    origin.options.level = stored.level;
    if (stored.project) origin.options.project = found(*stored.project);
    origin.options.cost_property = stored.cost_property;

    Scene level{{stored.palette, std::move(tiles)}};
    if (const auto reason = refusal(level)) scene.fail("in \"stands_on\", " + *reason);
    const auto content = std::make_shared<GameLevel>();
    content->unedited = std::move(level.world);
    content->origin = {stored.left, stored.top};
    content->name = stored.level.value_or("");
    return {std::move(origin), {content, &content->unedited}, content};
}

}  // namespace wayfare
