#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pathing/navigate/move/steer/steering_crowd.hpp"

namespace wayfare::pathing::detail {

/// Finds the bodies near a point. It sorts them by cells of the map, which it folds into a table
/// that suits their number. A body's place in that order is its *slot*.
class BodyIndex {
public:
    /// Takes in all that take up room.
    void rebuild(const SteeringCrowd& crowd);
    /// Takes in one more, which gets no slot.
    void add(AgentIndex index, const Body& body);

    /// By slot.
    std::span<const AgentIndex> sorted() const { return sorted_; }
    double widest_radius() const { return widest_radius_; }
    /// Whether so many have been added that it should be rebuilt.
    bool is_overgrown() const { return added_.size() > 64 + sorted_.size(); }

    /// Calls `visit` with the first and the end of each run of slots whose bodies were within
    /// `reach` of a point on both axes. They hold others too.
    template <typename Visit>
    void for_each_run(Vec point, double reach, Visit visit) const {
        const Rect cells = cells_near(point, reach);
        const int left = cells.x & (side_ - 1);
        for (int y = cells.y; y < cells.bottom(); ++y) {
            const std::uint32_t* const row = &firsts_[(y & (side_ - 1)) * side_];
            visit(row[left], row[std::min(left + cells.width, side_)]);
            if (left + cells.width > side_) visit(row[0], row[left + cells.width - side_]);
        }
    }

    /// Calls `visit` with at least those that are now within `reach`, some of them twice.
    template <typename Visit>
    void for_each_near(Vec point, double reach, Visit visit) const {
        reach += drift;
        for_each_run(point, reach, [&](std::uint32_t first, std::uint32_t end) {
            for (; first < end; ++first) visit(sorted_[first]);
        });
        if (added_.empty()) return;
        for_each_tile(cells_near(point, reach), [&](Point cell) {
            for (auto link = last_added_[number_of(cell)]; link != 0;
                 link = added_[link - 1].before)
                visit(added_[link - 1].index);
        });
    }

    /// Calls `visit` with a body and those that are within three tiles of it, some of them twice.
    template <typename Visit>
    void for_each_neighbour(const SteeringCrowd& crowd, AgentIndex index, Visit visit) const {
        const Body& body = crowd.bodies[index];
        const double reach = 3 + body.radius + widest_radius_;
        for_each_near(body.position, reach, [&](AgentIndex other) {
            if (squared(crowd.bodies[other].position - body.position) < reach * reach) visit(other);
        });
    }

    double drift = 0;  ///< The farthest that any body has moved since it was taken in.

private:
    struct Added {
        AgentIndex index;
        std::uint32_t before;  // In the same cell, counting from 1.
    };

    static Point cell_of(Vec point) {
        const Point tile = tile_under(point);
        // The levels would all fold on to the same cells.
        return {(tile.x >> 1) + 13 * ((tile.y + level_pitch / 4) >> 14), tile.y >> 1};
    }
    std::size_t number_of(Point cell) const {
        return static_cast<std::size_t>(cell.y & (side_ - 1)) * side_ + (cell.x & (side_ - 1));
    }
    Rect cells_near(Vec point, double reach) const {
        reach = std::min(reach, 1000.0);
        const Point first = cell_of(point - Vec{reach, reach});
        const Point last = cell_of(point + Vec{reach, reach});
        return {first.x, first.y, std::min(last.x - first.x + 1, side_),
                std::min(last.y - first.y + 1, side_)};
    }

    int side_ = 1;
    double widest_radius_ = 0;
    std::vector<std::uint32_t> firsts_{0, 0};  // By cell, and one more.
    std::vector<AgentIndex> sorted_;
    std::vector<std::pair<AgentIndex, std::uint32_t>> cells_;
    std::vector<std::uint32_t> last_added_;  // By cell, counting from 1.
    std::vector<Added> added_;
};

}  // namespace wayfare::pathing::detail
