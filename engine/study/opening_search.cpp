#include "engine/study/opening_search.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace wayfare {
namespace {

constexpr int dislike_of_arrow = 1;
constexpr int dislike_of_wall = 2;
constexpr int dislike_of_leap = 100;

bool points_against(OneWay arrow, Point step) {
    const Point along = arrow_steps[static_cast<std::size_t>(arrow)];
    return along.x * step.x + along.y * step.y < 0;
}

}  // namespace

bool is_closed(const pathing::Grid& grid, Point tile) {
    return grid.is_blocked(tile) && grid.break_cost(tile) == 0;
}

BlockedTrip::BlockedTrip(const pathing::Grid& map, Point start, pathing::Goal wanted)
    : grid(map), from(start), goal(std::move(wanted)), links(map), reach(map.bounds()) {
    const auto margin = static_cast<int>(std::min<double>(goal.range(), pathing::Grid::max_side));
    for (const Rect part : goal.parts()) {
        if (grid.extent().contains({part.x, part.y}))
            near_goal_ = enclosing(near_goal_, part.grown(margin + grid.body_width()));
    }
}

bool BlockedTrip::ends_at(Point tile) const {
    if (!near_goal_.contains(tile)) return false;
    // A wide body that can get no nearer is content to cover the goal.
    for (std::size_t part = 0; part < goal.parts().size(); ++part) {
        if (grid.body_at(tile).contains(goal.anchor(part))) return true;
    }
    return goal.part_at(grid, tile).has_value();
}

bool BlockedTrip::is_on_map(Point tile) const {
    const Rect body = grid.body_at(tile);
    return grid.extent().contains({body.x, body.y}) &&
           grid.extent().contains({body.right() - 1, body.bottom() - 1});
}

OpeningSearch::OpeningSearch(const BlockedTrip& trip, Terms terms)
    : trip_(trip), grid_(trip.grid), terms_(std::move(terms)), first_expanded_(grid_.bounds()) {
    assert(grid_.body_width() <= 4);
    if (Node start{trip.from}; trip.reach.at(trip.from) == 0 && open_for(start, {})) push(start);
}

pathing::Work OpeningSearch::advance(pathing::Work budget) {
    for (work_ = 0; !done() && work_ < budget; ++work_) {
        if (seeded_ < trip_.rim.size()) {
            const Point tile = trip_.rim[seeded_++];
            expand({.tile = tile, .steps = static_cast<int>(trip_.reach.at(tile))});
            continue;
        }
        const Node node = queue_.top();
        queue_.pop();
        if (is_outdone(node)) continue;
        if (Expanded& first = first_expanded_[node.tile]; first.cost < 0) {
            first = {node.cost, node.opened};
        } else if (!also_expanded_.emplace(node.tile, node.opened).second) {
            continue;
        }
        work_ += std::ssize(trip_.goal.parts()) / 8;
        trip_.ends_at(node.tile) ? finish(node) : expand(node);
    }
    return work_;
}

OpeningSearch::BodyBits OpeningSearch::bit_of(const Node& node, Point tile) const {
    const Rect body = grid_.body_at(node.tile);
    if (!body.contains(tile)) return 0;
    return static_cast<BodyBits>(1 << ((tile.y - body.y) * body.width + tile.x - body.x));
}

/// Whether an earlier node on its tile could open all that this one has, and still cost no more.
bool OpeningSearch::is_outdone(const Node& node) const {
    const Expanded first = first_expanded_.at(node.tile);
    const auto lacking = static_cast<BodyBits>(node.opened & ~first.opened);
    return first.cost >= 0 && first.cost + std::popcount(lacking) <= node.cost;
}

/// Pays for a tile under the body, unless that is done. Returns whether the terms allow it.
bool OpeningSearch::open(Node& node, Point tile) {
    if ((node.opened & bit_of(node, tile)) != 0 || terms_.opened.contains(tile)) return true;
    if (++node.cost >= terms_.fewer_than || terms_.kept.contains(tile)) return false;
    node.opened |= bit_of(node, tile);
    if (!is_closed(grid_, tile)) {
        node.dislike += dislike_of_arrow;
    } else if (grid_.ground(tile).is_wall()) {
        node.dislike += dislike_of_wall;
    }
    openings_.push_back({tile, node.last_opening, false});
    node.last_opening = static_cast<int>(openings_.size()) - 1;
    return true;
}

/// Opens what the body needs to be where it is, at either end of this step.
bool OpeningSearch::open_for(Node& node, Point step) {
    bool allowed = true;
    for_each_tile(grid_.body_at(node.tile), [&](Point tile) {
        if (allowed && (is_closed(grid_, tile) || points_against(grid_.one_way(tile), step)))
            allowed = open(node, tile);
    });
    return allowed;
}

/// To open a tile beside a diagonal step gains nothing, as the body could then walk through it.
bool OpeningSearch::may_cut_corner(Point from, Point step) const {
    const int sides = (grid_.can_stand_on(from + Point{step.x, 0}) ? 1 : 0) +
                      (grid_.can_stand_on(from + Point{0, step.y}) ? 1 : 0);
    const pathing::Diagonals rule = grid_.movement().diagonal_rule();
    return rule == pathing::Diagonals::always || (rule == pathing::Diagonals::loose && sides > 0) ||
           (rule == pathing::Diagonals::strict && sides == 2);
}

/// Puts the body on `to`, and returns whether that made a node worth keeping.
bool OpeningSearch::arrive(Node node, Point to, Point step) {
    const Node before = node;
    node.tile = to;
    node.opened = 0;
    ++node.steps;
    for_each_tile(grid_.body_at(before.tile), [&](Point tile) {
        if ((before.opened & bit_of(before, tile)) != 0) node.opened |= bit_of(node, tile);
    });
    work_ += grid_.body_width();
    return open_for(node, step) && push(node);
}

/// `step` is 0,0 for a link, which ignores arrows.
void OpeningSearch::move(Node node, Point to, Point step) {
    if (!trip_.is_on_map(to) || trip_.reach.at(to) != 0) return;
    if (node.opened == 0 && grid_.step_cost(node.tile, to)) {
        node.tile = to;
        ++node.steps;
        push(node);
        return;
    }
    const std::size_t listed = openings_.size();
    if (!open_for(node, step) || !arrive(node, to, step)) openings_.resize(listed);
}

void OpeningSearch::leap(const Node& node, Point to) {
    if (to == node.tile || !trip_.is_on_map(to) || trip_.reach.at(to) != 0) return;
    bool has_leapt_free = false;
    for_each_tile(intersection(grid_.body_at(node.tile), grid_.body_at(to)), [&](Point tile) {
        const bool is_opened = (node.opened & bit_of(node, tile)) != 0;
        // An arrow is opened only for the step away from it, so it is paid for here instead.
        const bool may_leap =
            is_opened || (grid_.one_way(tile) != OneWay::none && !terms_.opened.contains(tile));
        if (has_leapt_free || !may_leap) return;
        has_leapt_free = is_opened;
        const std::size_t listed = openings_.size();
        openings_.push_back({tile, node.last_opening, true});
        Node leaping = node;
        leaping.last_opening = static_cast<int>(listed);
        leaping.dislike += dislike_of_leap;
        if (!open(leaping, tile) || !arrive(leaping, to, {})) openings_.resize(listed);
    });
}

bool OpeningSearch::push(Node node) {
    if (node.cost >= terms_.fewer_than || is_outdone(node)) return false;
    // The guess only breaks ties, so it may be too high, which gets to the goal sooner.
    constexpr double haste = 1.5;
    const Point rest = on_level(trip_.goal.anchor(), 0) - on_level(node.tile, 0);
    const double squared = 1.0 * rest.x * rest.x + 1.0 * rest.y * rest.y;
    node.rank = node.steps + static_cast<int>(std::min(haste * std::sqrt(squared), 1e6));
    queue_.push(node);
    return true;
}

void OpeningSearch::expand(const Node& node) {
    const int width = grid_.body_width();
    for (const Point step : neighbour_steps) {
        // A wide body's diagonal step needs all that two straight ones do.
        if (step.x == 0 || step.y == 0 || (width == 1 && may_cut_corner(node.tile, step)))
            move(node, node.tile + step, step);
    }
    for (const LinkEnds::End& end : trip_.links.at(node.tile)) {
        if (end.leads_there) move(node, end.other, {});
    }
    if (!terms_.leaps || (node.opened == 0 && grid_.is_flat())) return;
    work_ += pathing::Work{width} * width;
    for_each_tile(Rect{node.tile.x, node.tile.y, 1, 1}.grown(width - 1),
                  [&](Point to) { leap(node, to); });
}

void OpeningSearch::finish(const Node& node) {
    Answer found{{}, node.tile, {}};
    std::set<Point> listed;
    for (int at = node.last_opening; at >= 0; at = openings_[at].before) {
        const Opening& opening = openings_[at];
        if (opening.is_leap) {
            found.leapt_over = opening.tile;
        } else if (listed.insert(opening.tile).second) {
            found.tiles.push_back(opening.tile);
        }
    }
    std::ranges::reverse(found.tiles);
    answer_ = std::move(found);
}

}  // namespace wayfare
