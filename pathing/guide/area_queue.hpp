#pragma once

#include <deque>

#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// The tiles whose steps may have changed when `area` was edited.
inline Rect stirred_by(Rect area, const Grid& grid) {
    const int reach = grid.movement().neighbours == Neighbours::sixteen ? 2 : 1;
    return intersection(area.grown(reach), grid.bounds());
}

/// Blocks of the map that wait to be gone through, a tile at a time.
class AreaQueue {
public:
    void push(Rect area) {
        if (!area.empty()) areas_.push_back(area);
    }
    bool empty() const { return areas_.empty(); }
    std::size_t size() const { return areas_.size(); }
    /// Whether the last pop() finished a block.
    bool between_areas() const { return taken_ == Point{}; }

    void clear() {
        areas_.clear();
        taken_ = {};
    }

    Point pop() {
        const Rect area = areas_.front();
        const Point tile = Point{area.x, area.y} + taken_;
        if (++taken_.x == area.width) taken_ = {0, taken_.y + 1};
        if (taken_.y == area.height) {
            areas_.pop_front();
            taken_ = {};
        }
        return tile;
    }

private:
    std::deque<Rect> areas_;
    Point taken_;
};

}  // namespace wayfare::pathing::detail
