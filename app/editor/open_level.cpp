#include "app/editor/open_level.hpp"

#include <system_error>

#include "engine/formats/base_level.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {

FileStamp stamp_of(const std::filesystem::path& file) {
    std::error_code ignored;
    return {last_write_time(file, ignored), file_size(file, ignored)};
}

OpenLevel OpenLevel::read(const Origin& origin) {
    const auto began = std::filesystem::file_time_type::clock::now();
    return of(read_base_level(origin), began);
}

OpenLevel OpenLevel::of(BaseLevel base, std::filesystem::file_time_type began) {
    OpenLevel level{std::move(base)};
    if (!level.problem.empty()) return level;
    level.stamps = level.stamps_now();
    // A file that was written meanwhile must count as changed.
    const auto ended = std::filesystem::file_time_type::clock::now();
    for (auto& [written, size] : level.stamps) {
        if (written > began && written <= ended) written = {};
    }
    return level;
}

FileStamps OpenLevel::stamps_now() const {
    FileStamps now{stamp_of(origin.file)};
    for (const std::filesystem::path& file : content->files) now.push_back(stamp_of(file));
    return now;
}

std::string without_options(const std::string& note) {
    const std::size_t option = note.find(" with --");
    return option == std::string::npos ? note : note.substr(0, note.rfind(". ", option) + 1);
}

std::vector<Rect> tiles_like(Point place, const World& world, const GameLevel* level) {
    const TileMap& map = world.map;
    if (!map.extent().contains(place)) return {};
    const auto look_at = [&](Point tile) {
        const TerrainId terrain = map.at(tile).terrain;
        const std::int64_t look = level == nullptr || level->looks.empty() || level_of(tile) > 0
                                      ? 0
                                      : level->looks[std::int64_t{tile.y} * map.width() + tile.x];
        return std::pair(look != 0 ? look : -terrain, world.palette[terrain].wall);
    };
    const auto wanted = look_at(place);
    return shape_of(map.bounds(level_of(place)),
                    [&](Point tile) { return look_at(tile) == wanted; });
}

}  // namespace wayfare
