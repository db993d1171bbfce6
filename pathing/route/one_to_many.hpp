#pragma once

#include <span>
#include <vector>

#include "pathing/search/heuristic.hpp"
#include "pathing/search/open_list.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// The costs between one place, the root, and some others, the ends. It stops once it knows them.
///
/// It is Dijkstra's search, but with few ends on even ground it is A*, aimed at each in turn: the
/// cost of a closed tile is exact whatever the aim was, so a new aim only sorts the open tiles
/// anew.
class OneToMany {
public:
    explicit OneToMany(const Grid& grid) : grid_(grid) {}

    /// `ends` must last until it is done.
    void start(Point root, std::span<const Point> ends, Way way);
    Work advance(Work budget);
    bool done() const { return costs_.size() == ends_.size(); }

    /// By end; no_distance where there is no route.
    std::span<const Distance> costs() const { return costs_; }

private:
    OpenList open() { return {memory_.heap, memory_.buckets, strict_}; }
    void push(Point tile, Distance cost);
    bool has_route(Point end) const;
    void aim_at(Point end);
    void sort_one_anew();
    void expand(Point tile);

    const Grid& grid_;
    Point root_;
    std::span<const Point> ends_;
    Way way_ = Way::forward;
    std::vector<Distance> costs_;
    bool seeking_ = false;  // Whether the next end has been begun.
    bool aimed_ = false;
    bool strict_ = false;
    DistanceEstimate estimate_{Heuristic::octile};
    Workspace memory_;
    OpenHeap unsorted_;  // Open tiles whose keys are for the last aim.
};

}  // namespace wayfare::pathing::detail
