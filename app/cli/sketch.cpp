#include "app/cli/sketch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "engine/study/lines.hpp"

namespace wayfare::cli {
namespace {

struct Shade {
    double from_ratio;  ///< To the cost of the map's cheapest tile.
    char letter;
    int colour;  ///< Of the terminal's 256.
};

constexpr auto shades = std::to_array<Shade>(
    {{1, '.', 223}, {1.4, ',', 150}, {2.2, ':', 107}, {4, ';', 65}, {6.5, '+', 58}, {12, '%', 52}});
constexpr Shade wall_shade{0, '#', 236};

Point tile_at(Location place) {
    return {static_cast<int>(std::lround(place.x)), static_cast<int>(std::lround(place.y))};
}

/// The part of the map that is shown, and how many tiles a character stands for.
struct View {
    Rect area;
    Point cell{1, 1};

    int columns() const { return (area.width + cell.x - 1) / cell.x; }
    int rows() const { return (area.height + cell.y - 1) / cell.y; }
    Rect tiles_of(int column, int row) const {
        return intersection({area.x + column * cell.x, area.y + row * cell.y, cell.x, cell.y},
                            area);
    }
};

View view_of(Rect map, const Sketch& sketch, Screen screen) {
    constexpr int rows_for_text = 5;
    const int columns = std::max(8, screen.columns);
    const int rows = std::max(4, screen.rows - rows_for_text);
    Rect focus;
    const auto include = [&](Point tile) {
        if (map.contains(tile)) focus = enclosing(focus, {tile.x, tile.y, 1, 1});
    };
    for (const auto& line : sketch.lines) include(tile_at(line.to));
    for (const auto& mark : sketch.marks) include(mark.tile);

    View view;
    // A character is about twice as tall as it is wide.
    for (int height = 2; focus.width > columns * view.cell.x || focus.height > rows * view.cell.y;
         ++height) {
        view.cell = {(height + 1) / 2, height};
    }
    const int width = std::min(map.width, columns * view.cell.x);
    const int height = std::min(map.height, rows * view.cell.y);
    view.area = {std::clamp(focus.x - (width - focus.width) / 2, 0, map.width - width),
                 std::clamp(focus.y - (height - focus.height) / 2, map.y, map.bottom() - height),
                 width, height};
    return view;
}

Shade shade_of(const pathing::Grid& grid, Rect tiles) {
    std::int64_t open = 0;
    double sum = 0;
    for (int y = tiles.y; y < tiles.bottom(); ++y) {
        for (int x = tiles.x; x < tiles.right(); ++x) {
            open += grid.is_open({x, y});
            sum += grid.cost({x, y}).hundredths();
        }
    }
    if (2 * open < tiles.area()) return wall_shade;
    const double ratio = sum / static_cast<double>(open * grid.cheapest().hundredths());
    return *(std::ranges::upper_bound(shades, ratio, {}, &Shade::from_ratio) - 1);
}

char stroke_for(Location run) {
    if (std::abs(run.x) > 2 * std::abs(run.y)) return '-';
    if (std::abs(run.y) > 2 * std::abs(run.x)) return '|';
    return run.x * run.y > 0 ? '\\' : '/';
}

/// The sketch's letter for each character of the view, or a space.
std::vector<std::string> letters_of(const Sketch& sketch, const View& view) {
    std::vector runs(view.rows(), std::vector<Location>(view.columns()));
    std::vector letters(view.rows(), std::string(view.columns(), ' '));
    const auto cell_of = [&](Point tile) {
        return Point{(tile.x - view.area.x) / view.cell.x, (tile.y - view.area.y) / view.cell.y};
    };
    for (const auto& [from, to] : sketch.lines) {
        const Location run{to.x - from.x, to.y - from.y};
        const int steps = static_cast<int>(std::ceil(std::max(std::abs(run.x), std::abs(run.y))));
        for (int step = 1; step <= steps; ++step) {
            const Point tile =
                tile_at({from.x + run.x * step / steps, from.y + run.y * step / steps});
            if (!view.area.contains(tile)) continue;
            const auto [column, row] = cell_of(tile);
            // All the steps inside a character decide its stroke together.
            Location& sum = runs[row][column];
            const double sign = sum.x * run.x + sum.y * run.y < 0 ? -1 : 1;
            sum = {sum.x + sign * run.x / steps, sum.y + sign * run.y / steps};
            letters[row][column] = stroke_for(sum);
        }
    }
    for (const auto& [tile, letter] : sketch.marks) {
        if (view.area.contains(tile)) letters[cell_of(tile).y][cell_of(tile).x] = letter;
    }
    return letters;
}

}  // namespace

namespace {

std::string draw_level(const pathing::Grid& grid, Rect level, const Sketch& sketch, Screen screen) {
    const View view = view_of(level, sketch, screen);
    const std::vector<std::string> letters = letters_of(sketch, view);
    std::string text;
    for (int row = 0; row < view.rows(); ++row) {
        int colour = -1;
        for (int column = 0; column < view.columns(); ++column) {
            const Shade shade = shade_of(grid, view.tiles_of(column, row));
            const char letter = letters[row][column];
            if (screen.colour && shade.colour != colour) {
                colour = shade.colour;
                const int ink = colour >= 100 && colour != wall_shade.colour ? 124 : 231;
                text += fmt::format("\x1b[1;38;5;{};48;5;{}m", ink, colour);
            }
            text += letter == ' ' && !screen.colour ? shade.letter : letter;
        }
        text += screen.colour ? "\x1b[0m\n" : "\n";
    }
    if (view.area != level || view.cell != Point{1, 1}) {
        text += fmt::format("Tiles {},{} to {},{}, with {} x {} to a character.\n", view.area.x,
                            view.area.y - level.y, view.area.right() - 1,
                            view.area.bottom() - 1 - level.y, view.cell.x, view.cell.y);
    }
    return text;
}

}  // namespace

std::string draw(const pathing::Grid& grid, const Sketch& sketch, Screen screen) {
    const Extent map = grid.extent();
    std::map<int, Sketch> by_level;
    for (const Sketch::Line& line : sketch.lines) {
        if (!link_cost(grid, line.from, line.to)) {
            by_level[level_of(line.from)].lines.push_back(line);
            continue;
        }
        for (const Location end : {line.from, line.to})
            by_level[level_of(end)].marks.push_back({tile_at(end), '*'});
    }
    for (const Sketch::Mark& mark : sketch.marks)
        by_level[std::min(level_of(mark.tile), map.levels - 1)].marks.push_back(mark);

    std::string text;
    for (const auto& [level, part] : by_level) {
        if (map.levels > 1) text += fmt::format("Level {}\n", level);
        text += draw_level(grid, map.bounds(level), part, screen);
    }
    return text;
}

}  // namespace wayfare::cli
