#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/world/landscapes.hpp"
#include "engine/world/noise.hpp"
#include "engine/world/trails.hpp"

namespace wayfare::landscape {
namespace {

/// Height and dampness decide the terrain: lakes lie lowest, swamp on their damp shores, hills
/// highest, and forest wherever else it is damp. The thresholds are percentiles, so that every seed
/// gives the same balance. Rivers then join the valleys, and roads the towns.
class Countryside {
public:
    Countryside(World& world, Random& random)
        : world_(world),
          map_(world.map),
          random_(random),
          scale_(std::min(256, 16 + std::max(map_.width(), map_.height()) * 3 / 10)),
          height_(warped_field(scale_ * 5 / 4)),
          dampness_(warped_field(scale_ * 3 / 4)),
          roughness_(map_.bounds(), [seed = random.next(), size = scale_ / 5](Point tile) {
              return noise(seed, tile, size, 2);
          }) {}

    void lay() {
        lay_ground();
        if (std::min(map_.width(), map_.height()) >= 48) lay_rivers();
        place_towns();
        std::vector<int> radii;
        for (const Point town : world_.towns) {
            radii.push_back(6 + scale_ * random_.between(8, 15) / 100);
            clear_fields(town, radii.back() * 3 / 2);
        }
        lay_roads();
        for (std::size_t town = 0; town < radii.size(); ++town) {
            lay_town(map_, world_.towns[town], radii[town], random_);
        }
    }

private:
    /// Noise that is looked up at places which other noise has shifted, which bends its blobs
    /// into bays and ridges.
    Field warped_field(int size) {
        const std::uint64_t seed = random_.next();
        return {map_.bounds(), [=](Point tile) {
                    const auto shift = [&](int axis) {
                        return noise(seed + axis, tile, size / 2) * size / (5 * noise_range);
                    };
                    return noise(seed, tile + Point{shift(1), shift(2)}, size, 6);
                }};
    }

    Point random_tile(Rect area) {
        return {area.x + random_.below(area.width), area.y + random_.below(area.height)};
    }

    /// The tile with the highest `score` among some random ones of `area`.
    template <typename Score>
    Point best_tile(Rect area, Score score) {
        std::array<Point, 40> tiles;
        for (Point& tile : tiles) tile = Trails::snapped(random_tile(area));
        return *std::ranges::max_element(tiles, {}, score);
    }

    void lay_ground() {
        const int shore = height_.percentile(10);
        const int lowland = height_.percentile(24);
        const int upland = height_.percentile(87);
        const int middling = dampness_.percentile(50);
        const int damp = dampness_.percentile(63);
        const std::uint64_t seed = random_.next();
        for_each_tile(map_, map_.bounds(), [&](Point tile) {
            // A little grain frays the edges of woods and hills into single trees and rocks.
            const int grain = static_cast<int>(scramble(seed + (tile.y << 16 | tile.x)) % 128) - 64;
            const int height = height_.at(tile);
            const int dampness = dampness_.at(tile) + roughness_.at(tile) / 6 + grain;
            TerrainId terrain = dampness > damp ? standard::forest : standard::grass;
            if (height + grain / 2 < lowland - std::max(0, middling - dampness)) {
                terrain = standard::swamp;
            }
            if (height + grain / 2 > upland) terrain = standard::hills;
            map_.set(tile, {height < shore ? standard::water : terrain});
        });
    }

    void lay_rivers() {
        const int bottom = height_.percentile(5);
        Trails rivers(map_.bounds(), [&](Point tile) {
            const int rise = std::max(0, height_.at(tile) - bottom) / 64;
            const int bank = std::abs(roughness_.at(tile)) / 8;
            return Trails::least_effort +
                   (map_.at(tile).terrain == standard::water ? 0 : rise + bank);
        });
        const auto river_of = [&](int radius) {
            return [this, radius](Point tile) { lay_disc(tile, radius, standard::water); };
        };
        const int columns = std::max(1, map_.width() / (scale_ * 5 / 4));
        const int rows = std::max(1, map_.height() / (scale_ * 5 / 4));
        std::vector<Point> valleys;
        std::vector<Point> springs;
        for (int basin = 0; basin < columns * rows; ++basin) {
            const int width = map_.width() / columns;
            const int height = map_.height() / rows;
            const Rect area{basin % columns * width, basin / columns * height, width, height};
            valleys.push_back(best_tile(area, [&](Point tile) { return -height_.at(tile); }));
            springs.push_back(best_tile(area, [&](Point tile) { return height_.at(tile); }));
        }
        for (const auto& [from, to] : shortest_links(valleys)) {
            rivers.add(valleys[from], valleys[to], river_of(1 + scale_ / 160));
        }
        for (std::size_t basin = 0; basin < valleys.size(); ++basin) {
            rivers.add(springs[basin], valleys[basin], river_of(1));
        }
    }

    void lay_disc(Point centre, int radius, TerrainId terrain) {
        for_each_tile(map_, Rect{centre.x, centre.y, 1, 1}.grown(radius), [&](Point tile) {
            if (squared_length(tile - centre) <= radius * radius + radius / 2) {
                map_.set(tile, {terrain});
            }
        });
    }

    /// How well a place suits a town: far from the others, on dry and level land.
    std::int64_t appeal_of(Point place) const {
        int room = 2 * scale_ * scale_;
        for (const Point town : world_.towns) room = std::min(room, squared_length(town - place));
        int flaws = 0;
        for (int probe = 0; probe < 49; ++probe) {
            const Point tile =
                place + Point{(probe % 7 - 3) * scale_ / 28, (probe / 7 - 3) * scale_ / 28};
            if (!map_.bounds().contains(tile)) continue;
            const TerrainId terrain = map_.at(tile).terrain;
            if (terrain == standard::water) flaws += 4;
            if (terrain == standard::swamp || terrain == standard::hills) flaws += 1;
        }
        return std::int64_t{room} * 64 / (8 + flaws);
    }

    void place_towns() {
        const int margin = std::min({scale_ / 4, map_.width() / 4, map_.height() / 4});
        const auto count =
            std::max<std::int64_t>(2, map_.bounds().area() * 2 / (3 * scale_ * scale_));
        for (int town = 0; town < count; ++town) {
            const Point place = best_tile(map_.bounds().grown(-margin),
                                          [&](Point tile) { return appeal_of(tile); });
            if (std::ranges::count(world_.towns, place) == 0) world_.towns.push_back(place);
        }
    }

    void clear_fields(Point town, int radius) {
        for_each_tile(map_, Rect{town.x, town.y, 1, 1}.grown(2 * radius), [&](Point tile) {
            const int reach = radius + radius * roughness_.at(tile) / (2 * noise_range);
            if (squared_length(tile - town) < reach * reach &&
                map_.at(tile).terrain != standard::water) {
                map_.set(tile, {standard::grass});
            }
        });
    }

    /// The tree that joins all towns, and a link between any two with no third between them.
    std::vector<std::pair<int, int>> road_links() const {
        const std::vector<Point>& towns = world_.towns;
        auto links = shortest_links(towns);
        for (int from = 0; from < std::ssize(towns); ++from) {
            for (int to = 0; to < from; ++to) {
                const int length = squared_length(towns[from] - towns[to]);
                const auto lies_between = [&](Point third) {
                    return squared_length(third - towns[from]) + squared_length(third - towns[to]) <
                           length;
                };
                if (length < 5 * scale_ * scale_ && std::ranges::none_of(towns, lies_between) &&
                    std::ranges::count(links, std::pair(from, to)) == 0 &&
                    std::ranges::count(links, std::pair(to, from)) == 0) {
                    links.emplace_back(from, to);
                }
            }
        }
        return links;
    }

    void lay_roads() {
        Trails roads(map_.bounds(), [&](Point tile) {
            // Grass, road, forest, swamp, hills and water. A bridge is dear, so it crosses
            // squarely.
            constexpr std::array<int, 6> efforts{4, 0, 10, 30, 26, 250};
            int worst = 0;
            for_each_tile(map_, Rect{tile.x, tile.y, 1, 1}.grown(2), [&](Point near) {
                worst = std::max(worst, efforts[map_.at(near).terrain]);
            });
            return Trails::least_effort + worst + std::max(0, roughness_.at(tile) + 1500) / 160;
        });
        const int width = scale_ >= 200 ? 3 : 2;
        const auto pave = [&](Point tile) {
            const int back = (width - 1) / 2;
            cover(map_, {tile.x - back, tile.y - back, width, width}, standard::road);
        };
        pave(world_.towns[0]);
        for (const auto& [from, to] : road_links()) {
            roads.add(world_.towns[from], world_.towns[to], pave);
        }
    }

    World& world_;
    TileMap& map_;
    Random& random_;
    int scale_;  // The size of a lake or a wood, in tiles.
    Field height_;
    Field dampness_;
    Field roughness_;
};

}  // namespace

void lay_countryside(World& world, Random& random) {
    Countryside(world, random).lay();
}

}  // namespace wayfare::landscape
