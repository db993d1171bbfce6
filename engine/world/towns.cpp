#include <algorithm>
#include <vector>

#include "engine/world/landscapes.hpp"

namespace wayfare::landscape {
namespace {

/// Where the streets on both sides of `centre` run, along one axis.
std::vector<int> street_lines(int centre, int radius, Random& random) {
    std::vector<int> lines{centre};
    while (lines.back() < centre + radius) lines.push_back(lines.back() + random.between(9, 13));
    while (lines[0] > centre - radius)
        lines.insert(lines.begin(), lines[0] - random.between(9, 13));
    return lines;
}

bool is_dry_land(const TileMap& map, Rect area) {
    bool dry = intersection(area, map.bounds()) == area;
    for_each_tile(map, area, [&](Point tile) { dry &= map.at(tile).terrain != standard::water; });
    return dry;
}

/// Cuts `length` into house widths of 2 to 4, with a gap after each, and gives start and width.
std::vector<std::pair<int, int>> house_plots(int start, int length, Random& random) {
    std::vector<std::pair<int, int>> plots;
    for (int left = length; left >= 2;) {
        const int width = left <= 4 ? left : random.between(2, std::min(4, left - 3));
        plots.emplace_back(start + length - left, width);
        left -= width + 1;
    }
    return plots;
}

void lay_park(TileMap& map, Rect block, Random& random) {
    for_each_tile(map, block.grown(-1), [&](Point tile) {
        if (random.below(3) == 0) map.set(tile, {standard::forest});
    });
    const Point middle{block.x + block.width / 2, block.y + block.height / 2};
    const int pond = std::min(block.width, block.height) / 4;
    for_each_tile(map, block.grown(-2), [&](Point tile) {
        if (squared_length(tile - middle) < pond * pond) map.set(tile, {standard::water});
    });
}

/// Splits a district by a street, again and again. Each street runs from one edge of its district
/// to the other, so all streets meet.
void lay_district(World& world, Rect district, Random& random) {
    const bool upright = district.width >= district.height;
    const int length = upright ? district.width : district.height;
    if (length < 64 && district != world.map.bounds() && random.below(24) == 0) {
        lay_park(world.map, district, random);
        return;
    }
    if (length < 20) {
        lay_houses(world.map, district, random);
        return;
    }
    const int street = length > 200 ? 4 : length > 60 ? 2 : 1;
    const int before = random.between(length * 2 / 5, length * 3 / 5);
    const auto part = [&](int start, int size) {
        return upright ? Rect{district.x + start, district.y, size, district.height}
                       : Rect{district.x, district.y + start, district.width, size};
    };
    const Rect way = part(before, street);
    cover(world.map, way, standard::road);
    if (district.area() * 6 > world.map.bounds().area()) {
        world.towns.push_back({way.x + way.width / 2, way.y + way.height / 2});
    }
    lay_district(world, part(0, before), random);
    lay_district(world, part(before + street, length - before - street), random);
}

}  // namespace

void lay_houses(TileMap& map, Rect block, Random& random) {
    const Rect inside = block.grown(-1);
    const auto columns = house_plots(inside.x, inside.width, random);
    const auto rows = house_plots(inside.y, inside.height, random);
    for (const auto& row : rows) {
        for (const auto& column : columns) {
            const bool on_street = row == rows.front() || row == rows.back() ||
                                   column == columns.front() || column == columns.back();
            const bool built = on_street && random.below(8) != 0;
            cover(map, {column.first, row.first, column.second, row.second},
                  built ? standard::house : standard::forest);
        }
    }
}

void lay_town(TileMap& map, Point centre, int radius, Random& random) {
    const auto columns = street_lines(centre.x, radius, random);
    const auto rows = street_lines(centre.y, radius, random);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        for (std::size_t column = 1; column < columns.size(); ++column) {
            const Rect ringed{columns[column - 1], rows[row - 1],
                              columns[column] - columns[column - 1] + 1,
                              rows[row] - rows[row - 1] + 1};
            const Point middle{ringed.x + ringed.width / 2, ringed.y + ringed.height / 2};
            const int reach = radius * random.between(75, 105) / 100;
            if (squared_length(middle - centre) > reach * reach) continue;
            if (!is_dry_land(map, ringed)) continue;
            cover(map, ringed, standard::road);
            const bool is_market = radius >= 20 && Point{ringed.x, ringed.y} == centre;
            if (is_market) continue;
            cover(map, ringed.grown(-1), standard::grass);
            lay_houses(map, ringed.grown(-1), random);
        }
    }
}

void lay_city(World& world, Random& random) {
    lay_district(world, world.map.bounds(), random);
    // Too small for streets: the lawn round the houses is the one place that is sure to be open.
    if (world.towns.empty()) world.towns.push_back({0, 0});
}

}  // namespace wayfare::landscape
