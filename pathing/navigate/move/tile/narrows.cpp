#include "pathing/navigate/move/tile/narrows.hpp"

#include <bit>

#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int longest_passage = 256;

}  // namespace

bool Narrows::is_narrow(AgentIndex index, Point tile) const {
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    return std::popcount(tiles.moves[tiles.index_of(tile)]) <= 2;
}

/// Moves the course on if there is just one way. A niche in which an agent has its place is none.
Narrows::Beyond Narrows::advance(AgentIndex index, Course& course) const {
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const Index here = tiles.index_of(course.ahead);
    int ways = 0;
    Point onward;
    const auto count = [&](Point next) {
        const AgentIndex holder = crowd_.occupancy.holder(next);
        const Index there = tiles.index_of(next);
        const bool is_taken_niche = holder != nobody && crowd_.target_of(holder) == next &&
                                    std::has_single_bit(tiles.moves[there]) &&
                                    !tiles.is_port(there);
        if (next == course.behind || is_taken_niche) return;
        ++ways;
        onward = next;
    };
    for_each_direction(tiles.moves[here], [&](int d) { count(course.ahead + steps[d]); });
    if (tiles.is_port(here)) {
        for (const Hop& hop : tiles.hops.at(course.ahead)) count(hop.to);
    }
    if (ways != 1) return ways == 0 ? Beyond::dead_end : Beyond::fork;
    course = {course.ahead, onward};
    return Beyond::passage;
}

/// Plays the push through. They must pass if it reaches no fork, and leaves the pushed one wanting
/// to come back.
bool Narrows::must_pass(AgentIndex pusher, AgentIndex pushed, Course course) {
    if (Course first = course; advance(pusher, first) == Beyond::fork) return false;
    const auto gains = [](const Bearing& bearing, Point from, Point to) {
        return bearing.to_go(to).value_or(no_distance) < bearing.to_go(from).value_or(no_distance);
    };
    const Bearing pushers = bearings_.of(pusher, true);
    for (int length = 0; length < longest_passage && gains(pushers, course.behind, course.ahead);
         ++length) {
        const Beyond beyond = advance(pusher, course);
        if (beyond == Beyond::fork) return false;
        if (beyond == Beyond::dead_end) break;
    }
    const bool stays_in_the_way =
        course.behind == crowd_.target_of(pusher) || gains(pushers, course.behind, course.ahead);
    if (!stays_in_the_way) return false;
    if (!crowd_.grid_of(pushed).is_open(course.ahead) ||
        !crowd_.grid_of(pushed).is_open(course.behind))
        return true;
    return gains(bearings_.of(pushed, true), course.ahead, course.behind);
}

bool Narrows::leads_to_fork(AgentIndex index, Course course) const {
    const Point start = course.behind;
    for (int length = 0; length < longest_passage && course.ahead != start; ++length) {
        if (const Beyond beyond = advance(index, course); beyond != Beyond::passage)
            return beyond == Beyond::fork;
    }
    return false;
}

AgentIndex Narrows::partner_for(AgentIndex index, Point ahead) {
    const Point here = crowd_.tile_of(index);
    const auto can_be_drawn = [&](AgentIndex other) {
        return other != nobody && other != index && crowd_.can_be_moved(other) &&
               !crowd_.share_goal(index, other);
    };
    if (const AgentIndex other = crowd_.occupancy.holder(ahead);
        can_be_drawn(other) && !crowd_[other].is_deciding &&
        must_pass(index, other, {here, ahead}) && leads_to_fork(index, {ahead, here}))
        return other;

    // One at a fork must also let in first a neighbour that is bound farther into the same
    // narrow passage.
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    AgentIndex partner = nobody;
    for_each_direction(tiles.moves[tiles.index_of(here)], [&](int d) {
        const AgentIndex other = crowd_.occupancy.holder(here + steps[d]);
        if (partner != nobody || here + steps[d] == ahead || !can_be_drawn(other) ||
            !crowd_.grid_of(other).is_open(ahead))
            return;
        if (must_pass(other, index, {here, ahead}) && leads_to_fork(index, {ahead, here}))
            partner = other;
    });
    return partner;
}

}  // namespace wayfare::pathing::detail
