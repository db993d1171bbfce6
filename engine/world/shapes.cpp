#include "engine/world/shapes.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>
#include <utility>

namespace wayfare {
namespace {

/// Adds one row's run of tiles, as part of the last block if it continues that.
void append_run(Shape& shape, Rect run) {
    if (!shape.empty() && shape.back().x == run.x && shape.back().width == run.width &&
        shape.back().bottom() == run.y) {
        ++shape.back().height;
    } else {
        shape.push_back(run);
    }
}

/// How many tiles a nib leaves out at each end of one of its rows.
int nib_inset(Nib nib, int size, int row) {
    if (nib == Nib::square) return 0;
    const auto outside = [&](int column) {
        const int across = 2 * column + 1 - size;
        const int down = 2 * row + 1 - size;
        return across * across + down * down > size * size - size + 1;
    };
    int inset = 0;
    while (2 * (inset + 1) < size && outside(inset)) ++inset;
    return inset;
}

}  // namespace

Shape stroke_shape(Point from, Point to, Nib nib, int size) {
    const Rect centres = block_between(from, to);
    std::vector<int> insets(size);
    for (int row = 0; row < size; ++row) insets[row] = nib_inset(nib, size, row);

    // A convex nib on a straight way covers one run in each row.
    std::vector<Rect> runs(centres.height + size - 1);
    const int reach = (size - 1) / 2;
    const auto dab = [&](Point at) {
        for (int row = 0; row < size; ++row) {
            Rect& run = runs[at.y - centres.y + row];
            run = enclosing(
                run, {at.x - reach + insets[row], at.y - reach + row, size - 2 * insets[row], 1});
        }
    };
    int error = centres.width - centres.height;
    for (Point at = from; dab(at), at != to;) {
        if (at.x != to.x && (error > 0 || at.y == to.y)) {
            at.x += to.x > from.x ? 1 : -1;
            error -= 2 * (centres.height - 1);
        } else {
            at.y += to.y > from.y ? 1 : -1;
            error += 2 * (centres.width - 1);
        }
    }
    Shape shape;
    for (const Rect run : runs) append_run(shape, run);
    return shape;
}

Rect block_between(Point a, Point b) {
    return pathing::enclosing({a.x, a.y, 1, 1}, {b.x, b.y, 1, 1});
}

Shape border_shape(Rect block, int thickness) {
    const Rect inside = block.grown(-thickness);
    if (inside.empty()) return {block};
    return {{block.x, block.y, block.width, thickness},
            {block.x, inside.y, thickness, inside.height},
            {inside.right(), inside.y, thickness, inside.height},
            {block.x, inside.bottom(), block.width, thickness}};
}

Shape shape_outside(Rect block, Rect hole) {
    hole = intersection(block, hole);
    if (hole.empty()) return {block};
    Shape shape{{block.x, block.y, block.width, hole.y - block.y},
                {block.x, hole.y, hole.x - block.x, hole.height},
                {hole.right(), hole.y, block.right() - hole.right(), hole.height},
                {block.x, hole.bottom(), block.width, block.bottom() - hole.bottom()}};
    std::erase_if(shape, [](Rect part) { return part.empty(); });
    return shape;
}

Shape shape_of(Rect block, const std::function<bool(Point)>& holds) {
    Shape shape;
    for (int y = block.y; y < block.bottom(); ++y) {
        for (int x = block.x; x < block.right(); ++x) {
            const int left = x;
            while (x < block.right() && holds({x, y})) ++x;
            if (x > left) append_run(shape, {left, y, x - left, 1});
        }
    }
    return shape;
}

Shape flood_shape(const TileMap& map, Point seed) {
    if (!map.extent().contains(seed)) return {};
    const Rect bounds = map.bounds(level_of(seed));
    const Tile like = map.at(seed);
    std::vector<bool> taken(map.bounds().area());
    const auto is_free = [&](int x, int y) {
        return bounds.contains({x, y}) && !taken[(y - bounds.y) * map.width() + x] &&
               map.at({x, y}) == like;
    };
    Shape shape;
    for (std::vector<Point> pending{seed}; !pending.empty();) {
        auto [left, y] = pending.back();
        pending.pop_back();
        if (!is_free(left, y)) continue;
        while (is_free(left - 1, y)) --left;
        int right = left;
        while (is_free(right, y)) taken[(y - bounds.y) * map.width() + right++] = true;
        append_run(shape, {left, y, right - left, 1});
        for (const int beside : {y - 1, y + 1}) {
            bool in_run = false;
            for (int x = left; x < right; ++x) {
                const bool was_in_run = std::exchange(in_run, is_free(x, beside));
                if (in_run && !was_in_run) pending.push_back({x, beside});
            }
        }
    }
    return shape;
}

std::vector<Patch> patches_in(const TileMap& map, const Shape& shape, int level) {
    std::vector<Patch> patches;
    std::map<std::tuple<TerrainId, int, OneWay>, std::size_t> place_of;
    const auto patch_of = [&](Tile tile, OneWay arrow) -> Patch& {
        const auto [entry, is_new] =
            place_of.try_emplace({tile.terrain, tile.own_cost.hundredths(), arrow}, patches.size());
        return is_new ? patches.emplace_back(Patch{tile, arrow, {}}) : patches[entry->second];
    };
    const auto content_at = [&](Point place) {
        return std::pair(map.at(place), map.one_way(place));
    };
    for (const Rect unclipped : shape) {
        const Rect block = intersection(unclipped, map.bounds());
        for (int y = block.y; y < block.bottom(); ++y) {
            for (int x = block.x; x < block.right();) {
                const int left = x;
                const auto content = content_at(Place{x, y, level});
                while (x < block.right() && content_at(Place{x, y, level}) == content) ++x;
                append_run(patch_of(content.first, content.second).shape, {left, y, x - left, 1});
            }
        }
    }
    return patches;
}

}  // namespace wayfare
