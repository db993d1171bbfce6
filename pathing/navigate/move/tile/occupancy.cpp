#include "pathing/navigate/move/tile/occupancy.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {
namespace {

bool can_follow(const Stride& stride, const Stride& leader) {
    if (stride.direction < 0 || leader.direction < 0) return false;
    if (stride.width > 1 || leader.width > 1)
        return stride.direction == leader.direction && stride.direction < 4;
    const Point one = steps[stride.direction];
    const Point other = steps[leader.direction];
    return one.x * other.x + one.y * other.y >= 0;
}

}  // namespace

void Occupancy::reset(Extent map) {
    map_ = map;
    cells_ = PagedArray<Cell>(map.area());
    strides_.clear();
    last_asked_.reset();
}

bool Occupancy::is_free(Rect body) const {
    // A level that has been added since has nobody on it.
    if (level_of(body) >= map_.levels) return true;
    bool free = true;
    for_each_tile(
        body, [&](Point tile) { free = free && cell(tile).holder == 0 && cell(tile).leaver == 0; });
    return free;
}

std::optional<Point> Occupancy::nearest_free(const Grid& grid, Point tile) {
    if (grid.is_open(tile) && is_free(grid.body_at(tile))) return tile;
    if (!last_asked_ || !last_asked_->is_of(grid, tile, tile)) {
        last_asked_ = Surroundings::for_placing(grid, tile);
        taken_ = 0;
    }
    for (; const std::optional<Point> near = last_asked_->at(taken_); ++taken_) {
        if (is_free(grid.body_at(*near))) return near;
    }
    return std::nullopt;
}

void Occupancy::seat(AgentIndex index, Point tile, int width) {
    strides_[index] = {.from = tile, .to = tile, .width = static_cast<std::uint8_t>(width)};
    for_each_tile(strides_[index].body_at(tile),
                  [&](Point held) { cell(held).holder = index + 1; });
}

void Occupancy::unseat(AgentIndex index) {
    if (!is_seated(index)) return;
    finish(index);
    for_each_tile(strides_[index].body_at(strides_[index].to),
                  [&](Point held) { cell(held).holder = 0; });
    strides_[index].width = 0;
}

Stride Occupancy::timed(AgentIndex index, Stride stride) const {
    const Time duration = stride.end - stride.start;
    for_each_tile(stride.sweep(), [&](Point tile) {
        const AgentIndex other = cell(tile).leaver - 1;
        if (other == nobody || other == index) return;
        const Stride& leader = strides_[other];
        stride.start =
            std::max(stride.start, can_follow(stride, leader) ? leader.start : leader.end);
        stride.end = std::max(stride.end, leader.end);
    });
    if (stride.direction >= 4) {
        const Point one{stride.from.x, stride.to.y};
        const Point other{stride.to.x, stride.from.y};
        for (const auto& [left, entered] : {std::pair(one, other), {other, one}}) {
            const AgentIndex crossing = cell(left).leaver - 1;
            // A wide one may have taken the place of the leaver that it waits for.
            if (crossing != nobody && strides_[crossing].width > 1)
                stride.start = std::max(stride.start, strides_[crossing].start);
            if (crossing != nobody && strides_[crossing].to == entered)
                stride.start = std::max(stride.start, strides_[crossing].end);
        }
    }
    stride.end = std::max(stride.end, stride.start + duration);
    return stride;
}

Occupancy::Tie Occupancy::tie_of(AgentIndex index, AgentIndex leader) const {
    const Stride& own = strides_[index];
    const Stride& theirs = strides_[leader];
    if (own.end < theirs.end) return Tie::none;
    const auto enters = [&](Rect area) {
        const Rect shared = intersection(own.sweep(), area);
        return !shared.empty() && intersection(shared, own.body_at(own.from)) != shared;
    };
    const bool is_later = own.start >= theirs.end;
    if (enters(theirs.body_at(theirs.from)) || enters(theirs.sweep()))
        return is_later && !can_follow(own, theirs) ? Tie::waits : Tie::follows;
    const bool crosses =
        own.direction >= 4 && theirs.direction >= 4 && own.from + own.to == theirs.from + theirs.to;
    return crosses && is_later ? Tie::waits : Tie::none;
}

std::vector<AgentIndex> Occupancy::striding_near(AgentIndex index) const {
    const Stride& stride = strides_[index];
    std::vector<AgentIndex> near;
    const auto look = [&](Point tile) {
        for (const AgentIndex other : {holder(tile), leaver(tile)}) {
            if (other != nobody && other != index && strides_[other].is_under_way() &&
                std::ranges::count(near, other) == 0)
                near.push_back(other);
        }
    };
    for (const Point end : {stride.from, stride.to})
        for_each_tile(intersection(stride.body_at(end).grown(1), map_.bounds(level_of(end))), look);
    return near;
}

void Occupancy::begin(AgentIndex index, const Stride& stride) {
    strides_[index] = stride;
    cell(stride.from).left_at = static_cast<float>(stride.end);
    cell(stride.from).left_by = stride.direction;
    const Rect body = stride.body_at(stride.to);
    const auto leave = [&](Point tile) {
        Cell& left = cell(tile);
        // One that closes a ring has taken the tile already.
        if (left.holder == index + 1) left.holder = 0;
        if (!body.contains(tile)) left.leaver = index + 1;
    };
    for_each_tile(stride.body_at(stride.from), leave);
    if (stride.width > 1) for_each_tile(stride.sweep(), leave);
    for_each_tile(body, [&](Point tile) { cell(tile).holder = index + 1; });
}

void Occupancy::finish(AgentIndex index) {
    Stride& stride = strides_[index];
    const auto clear = [&](Point tile) {
        if (cell(tile).leaver == index + 1) cell(tile).leaver = 0;
    };
    for_each_tile(stride.body_at(stride.from), clear);
    if (stride.width > 1) for_each_tile(stride.sweep(), clear);
    stride.from = stride.to;
    taken_ = 0;
}

}  // namespace wayfare::pathing::detail
