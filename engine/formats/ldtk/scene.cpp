// Lays a level's IntGrid values, costs and walls on Wayfare's grid.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "engine/formats/import.hpp"
#include "engine/formats/ldtk/level.hpp"
#include "engine/formats/ldtk/rules.hpp"
#include "engine/formats/levels/cost_reader.hpp"
#include "engine/world/outlines.hpp"

namespace wayfare::ldtk {
namespace {

Content content_of(const Level& source) {
    Content content{.layers = piece_layers_of(source)};
    std::int64_t cells = 0;
    for (const Node layer : source.layers()) {
        if (layer["__type"].text() != "IntGrid") continue;
        cells += std::ssize(content.grids.emplace_back(source.int_grid(layer)).cells);
        if (cells > 100'000'000) {
            layer.source().fail(
                "the IntGrid layers are past the limit of 100,000,000 cells in all");
        }
    }
    return content;
}

bool is_chosen(const WallChoice& choice, const auto&... thing) {
    return std::ranges::any_of(choice.used,
                               [&](const WallCandidate& one) { return takes(one.rule, thing...); });
}

/// The finest IntGrid that has walls; or else the finest layer of tiles that has; or else the
/// finest IntGrid; or else the finest layer.
int tile_size_of(const Level& source, const Content& content, const WallChoice& choice) {
    std::vector<std::pair<int, int>> ranked;
    for (const Node layer : source.layers()) ranked.emplace_back(3, cell_size_of(layer));
    for (const IntGrid& grid : content.grids) {
        const bool has_walls = std::ranges::any_of(
            grid.values, [&](const auto& value) { return is_chosen(choice, grid, value.first); });
        ranked.emplace_back(has_walls ? 0 : 2, grid.cell_size);
    }
    for (const PieceLayer& layer : content.layers) {
        const bool has_walls = std::ranges::any_of(layer.pieces, [&](const Piece& piece) {
            return piece.tile && is_chosen(choice, layer, piece);
        });
        if (has_walls) ranked.emplace_back(1, layer.cell_size);
    }
    return ranked.empty() ? std::max(source.project["defaultGridSize"].whole(16), 1)
                          : std::ranges::min(ranked).second;
}

/// Paints a world whose tiles are `tile_size` pixels wide. Nothing opens a wall once it is laid.
class WorldPainter {
public:
    WorldPainter(const Source& source, int tile_size, World& world)
        : source_(source), tile_size_(tile_size), world_(world) {}

    /// Each value becomes a terrain.
    void lay_values(const IntGrid& grid, const WallChoice& choice) {
        if (grid.values.empty()) return;
        std::map<int, Tile> tiles;
        for (const auto& [number, value] : grid.values) {
            const bool wall = is_chosen(choice, grid, number);
            const Terrain terrain{value.named ? value.name : grid.name + ' ' + value.name,
                                  value.colour, Cost{1}, wall,
                                  wall ? Pattern::bricks : Pattern::plain};
            const bool has_room = world_.palette.size() < max_terrains;
            tiles[number] = {has_room ? add_terrain(world_.palette, terrain)
                             : wall   ? standard::wall
                                      : standard::grass};
        }
        for_each_tile(world_.map.bounds(), [&](Point tile) {
            const int value = value_at(grid, tile);
            if (value != 0 && !is_wall(tile)) world_.map.set(tile, tiles[value]);
        });
    }

    void lay_cost(const Piece& piece, Cost cost) {
        for_each_tile_under(piece, [&](Point tile) {
            if (is_wall(tile)) return;
            const TerrainId terrain = world_.map.at(tile).terrain;
            world_.map.set(tile, cost.is_wall() ? Tile{standard::wall} : Tile{terrain, cost});
        });
    }

    /// Entities count only on a layer that the rule names, and there an IntGrid's art does not.
    void wall_off_empty_tiles(const WallRule& rule, const Content& content) {
        const Rect map = world_.map.bounds();
        std::vector<bool> covered(map.area());
        const auto at = [&](Point tile) {
            return covered[std::int64_t{tile.y} * map.width + tile.x];
        };
        for (const IntGrid& grid : content.grids) {
            if (!is_for(rule, grid.name)) continue;
            for_each_tile(map,
                          [&](Point tile) { at(tile) = at(tile) || value_at(grid, tile) != 0; });
        }
        for (const PieceLayer& layer : content.layers) {
            const bool is_named = !rule.layer.empty();
            if (!is_for(rule, layer.name) || layer.type == (is_named ? "IntGrid" : "Entities"))
                continue;
            for (const Piece& piece : layer.pieces) {
                for_each_tile_under(piece, [&](Point tile) { at(tile) = true; });
            }
        }
        for_each_tile(map, [&](Point tile) {
            if (!at(tile) && !is_wall(tile)) world_.map.set(tile, {standard::wall});
        });
    }

    bool is_wall(Point tile) const { return world_.palette[world_.map.at(tile).terrain].wall; }

private:
    int value_at(const IntGrid& grid, Point tile) const {
        return grid.at({(tile.x + 0.5) * tile_size_, (tile.y + 0.5) * tile_size_});
    }

    void for_each_tile_under(const Piece& piece, const auto& visit) {
        for (const Rect pixels : piece.places) {
            const Affine place = Affine::scale(1.0 / tile_size_, 1.0 / tile_size_) *
                                 Affine::shift(centre_of(Point{pixels.x, pixels.y})) *
                                 Affine::scale(pixels.width, pixels.height);
            for (const Rect run : tiles_under(Affine{}.corners(), place, world_.map.bounds())) {
                covered_ += run.width;
                if (covered_ > 300'000'000) {
                    source_.fail(
                        "its tiles and entities overlap past the limit of 300,000,000 tiles in "
                        "all. Remove some");
                }
                for_each_tile(run, visit);
            }
        }
    }

    const Source& source_;
    int tile_size_;
    World& world_;
    std::int64_t covered_ = 0;
};

/// Returns whether any cost is a wall.
bool lay_pieces(const Content& content, const WallChoice& choice, CostReader& costs,
                WorldPainter& painter) {
    bool prices_walls = false;
    for (const PieceLayer& layer : content.layers) {
        for (const Piece& piece : layer.pieces) {
            const auto cost = costs.cost_of(
                {piece.tile ? CostOwner::Kind::tile : CostOwner::Kind::area, piece.properties,
                 piece.label,
                 fmt::format("{} {}", fmt::join(piece.names, " "), piece.tile ? "" : layer.name)});
            prices_walls |= cost == Cost::wall();
            if (cost) painter.lay_cost(piece, *cost);
            if (is_chosen(choice, layer, piece)) painter.lay_cost(piece, Cost::wall());
        }
    }
    return prices_walls;
}

}  // namespace

OpenedScene scene_from(const Level& source, const OpenOptions& options, NamedFiles& files,
                       const std::shared_ptr<GameLevel>& level) {
    const Source& file = source.level.source();
    const Content content = content_of(source);
    std::vector<WallCandidate> candidates = wall_candidates(content);
    const WallRule empty_cells{WallRule::Kind::empty};
    if (!candidates.empty()) candidates.push_back({empty_cells});
    const WallChoice choice =
        choose_walls(file, candidates, options.walls,
                     [&](const WallRule& rule) { return applies(rule, content); });

    if (choice.used.size() > 1000) {
        file.fail("the level is past the limit of 1000 wall rules. Choose fewer with --walls");
    }
    const int tile_size = tile_size_of(source, content, choice);
    const auto tiles_in = [&](const char* key) {
        return (source.level[key].whole<std::int64_t>() + tile_size - 1) / tile_size;
    };
    file.check_map_size(tiles_in("pxWid"), tiles_in("pxHei"));
    World& world = level->unedited = {
        palette_on_ground(Cost{1}),
        TileMap(static_cast<int>(tiles_in("pxWid")), static_cast<int>(tiles_in("pxHei")))};
    WorldPainter painter(file, tile_size, world);
    for (const IntGrid& grid : content.grids) painter.lay_values(grid, choice);
    CostReader costs(file, options);
    const bool prices_walls = lay_pieces(content, choice, costs, painter);
    for (const WallCandidate& chosen : choice.used) {
        if (chosen.rule.kind == WallRule::Kind::empty)
            painter.wall_off_empty_tiles(chosen.rule, content);
    }
    std::int64_t walls = 0;
    for_each_tile(world.map.bounds(), [&](Point tile) { walls += painter.is_wall(tile); });
    describe_walls(*level, candidates, choice, walls, prices_walls);

    OpenedScene opened{{world}, {level->summary}, level};
    costs.report(*level, opened.notes);
    Sheets sheets(files, level->art.sheets);
    add_art(source, tile_size, sheets, *level);
    sheets.report(opened.notes);
    level->files = files.asked_for();
    return opened;
}

}  // namespace wayfare::ldtk
