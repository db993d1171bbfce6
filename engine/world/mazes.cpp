#include <algorithm>
#include <array>
#include <vector>

#include "engine/world/landscapes.hpp"

namespace wayfare::landscape {
namespace {

/// Square cells with walls one tile thick between them. The last row and column take up the rest.
class Cells {
public:
    Cells(TileMap& map, int side, Random& random)
        : map_(map),
          random_(random),
          side_(side),
          lattice_{0, 0, std::max(1, (map.width() + 1) / (side + 1)),
                   std::max(1, (map.height() + 1) / (side + 1))} {
        for (int x = 1; x < lattice_.width; ++x) {
            cover(map, {x * (side + 1) - 1, 0, 1, map.height()}, standard::wall);
        }
        for (int y = 1; y < lattice_.height; ++y) {
            cover(map, {0, y * (side + 1) - 1, map.width(), 1}, standard::wall);
        }
    }

    Rect lattice() const { return lattice_; }

    /// Opens `width` tiles of the wall between two neighbouring cells.
    void open_door(Point a, Point b, int width) {
        const Point later = std::max(a, b);
        const Point corner{later.x * (side_ + 1), later.y * (side_ + 1)};
        const int wall = std::min(side_, a.y == b.y ? map_.height() : map_.width());
        const int along = random_.between(0, std::max(0, wall - width));
        cover(map_,
              a.y == b.y ? Rect{corner.x - 1, corner.y + along, 1, width}
                         : Rect{corner.x + along, corner.y - 1, width, 1},
              standard::grass);
    }

    /// Opens doors along a random depth-first walk, which leaves one way between any two cells.
    void join_all(int door_width) {
        std::vector<bool> visited(lattice_.area());
        const auto index_of = [&](Point cell) { return cell.y * lattice_.width + cell.x; };
        std::vector<Point> trail{{0, 0}};
        visited[0] = true;
        while (!trail.empty()) {
            std::array<Point, 4> choices;
            int count = 0;
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
                const Point cell = trail.back() + step;
                if (lattice_.contains(cell) && !visited[index_of(cell)]) choices[count++] = cell;
            }
            if (count == 0) {
                trail.pop_back();
                continue;
            }
            const Point next = choices[random_.below(count)];
            open_door(trail.back(), next, door_width);
            visited[index_of(next)] = true;
            trail.push_back(next);
        }
    }

private:
    TileMap& map_;
    Random& random_;
    int side_;
    Rect lattice_;
};

}  // namespace

void lay_maze(World& world, Random& random) {
    const int corridor = std::clamp(std::min(world.map.width(), world.map.height()) / 64, 1, 8);
    Cells(world.map, corridor, random).join_all(corridor);
}

void lay_rooms(World& world, Random& random) {
    const int side = std::clamp(std::min(world.map.width(), world.map.height()) / 8, 3, 23);
    const int door = 1 + side / 10;
    Cells rooms(world.map, side, random);
    rooms.join_all(door);
    for (int y = 0; y < rooms.lattice().height; ++y) {
        for (int x = 0; x < rooms.lattice().width; ++x) {
            for (const Point next : {Point{x + 1, y}, Point{x, y + 1}}) {
                if (!rooms.lattice().contains(next)) continue;
                const int luck = random.below(10);
                if (luck < 4) rooms.open_door({x, y}, next, luck == 0 ? side : door);
            }
        }
    }
}

}  // namespace wayfare::landscape
