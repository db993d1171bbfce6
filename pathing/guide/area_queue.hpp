#pragma once

#include <deque>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing::detail {

/// Areas that wait to be gone through, a tile at a time.
class AreaQueue {
public:
    void push(Rect area) {
        if (!area.empty()) areas_.push_back(area);
    }
    bool empty() const { return areas_.empty(); }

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

    /// Loading refuses an area that is not inside `bounds`.
    void archive(auto& io, Rect bounds) {
        io.each(areas_, [&](Rect& area) {
            io.area(area, bounds);
            io.require(!area.empty());
        });
        io.index(taken_.x, areas_.empty() ? 1 : areas_.front().width);
        io.index(taken_.y, areas_.empty() ? 1 : areas_.front().height);
    }

private:
    std::deque<Rect> areas_;
    Point taken_;
};

}  // namespace wayfare::pathing::detail
