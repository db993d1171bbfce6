#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/door_times.hpp"
#include "pathing/search/ranking.hpp"
#include "pathing/search/search.hpp"
#include "pathing/search/search_base.hpp"
#include "pathing/search/steps.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// A* where a step's cost depends on the way to it: on the heading, because turns cost, and on the
/// time, because doors keep timetables.
///
/// A tile can therefore be worth reaching in several ways, each a *label*. One label beats another
/// if it could turn to the other's heading and still be no later. That leaves two or three for most
/// tiles, rather than one for each direction. A hop keeps the heading.
///
/// An agent waits before timed doors, never inside them, and how long depends on its whole way
/// through. So each step in a door works the wait out again, for the way so far. There a later
/// label is still worth keeping if it has been inside for less time, since it may get out before
/// the door shuts.
template <typename Estimate>
class TurningSearch {
public:
    TurningSearch(const Grid& grid, Workspace& workspace, Estimate& estimate)
        : grid_(grid), workspace_(workspace), estimate_(estimate) {}

    /// The estimate must have been aimed.
    void begin(Point from, const Departure& departure, const Ranking& ranking,
               SearchObserver* observer) {
        departure_ = departure;
        ranking_ = ranking;
        observer_ = observer;
        turns_ = TurnPrices(grid_.movement());
        // Dropping labels that come late keeps a weighted search from going over its ground again.
        reopens_ = ranking.monotone() && !estimate_.overestimates();
        labels_.assign(1, {});
        workspace_.nodes.reset(grid_.tiles().size());
        workspace_.heap.clear();
        offer(from, {}, departure.heading, none);
    }

    template <typename IsGoal>
    Progress resume(Allowance& allowance, IsGoal is_goal, std::vector<Point>& path) {
        while (!workspace_.heap.empty()) {
            if (!allowance.left()) return Progress::running;
            const std::uint32_t number = workspace_.heap.pop();
            if (labels_[number].state != State::open) continue;
            labels_[number].state = State::closed;
            allowance.spend_expansion(work_per_expansion + estimate_.price());
            if (observer_ != nullptr) observer_->expanded(describe(number));
            if (!is_goal(labels_[number].tile)) {
                expand(number);
                allowance.work -= std::exchange(door_work_, 0);
                continue;
            }
            for (std::uint32_t on = number; on != none; on = labels_[on].parent)
                path.push_back(unpack(labels_[on].tile));
            std::ranges::reverse(path);
            return Progress::arrived;
        }
        return Progress::exhausted;
    }

    void archive(Archive& io) {
        // The turn cost may have changed since it began.
        io(departure_, ranking_, reopens_, turns_);
        // A label's links lead to earlier labels, and so never in a circle.
        std::size_t earlier = 0;
        io.each(labels_, [&](Label& label) {
            io.amounts(label.g, label.inside);
            io(label.tile);
            io.require(grid_.extent().contains(unpack(label.tile)));
            io.index(label.parent, std::max<std::size_t>(earlier, 1));
            io.index(label.next, std::max<std::size_t>(earlier++, 1));
            io.within(label.heading, -1, 15);
            io.choice(label.state, State::beaten);
        });
        if (!io.require(!labels_.empty())) return;
        workspace_.heap.archive(io, [&](std::uint32_t number) { return number < labels_.size(); });
        workspace_.nodes.archive(io, grid_.tiles().size(), std::ssize(labels_) - 1);
    }

private:
    static constexpr Work work_per_expansion = 5;
    static constexpr Work work_per_wait = 4;
    static constexpr std::uint32_t none = 0;
    /// Past so many labels on a tile in a door, only an earlier arrival adds another.
    static constexpr int most_labels_in_a_door = 16;

    enum class State : std::uint8_t { open, closed, beaten };

    struct Label {
        Distance g = 0;
        Distance inside = 0;  // The cost of its steps since it entered the doors that it is in.
        PackedPoint tile = 0;
        std::uint32_t parent = none;
        std::uint32_t next = none;  // On the same tile.
        std::int8_t heading = -1;
        State state = State::open;
    };

    /// A label's `g` and `inside`.
    struct Costs {
        Distance g = 0;
        Distance inside = 0;
    };

    void expand(std::uint32_t number) {
        const Label label = labels_[number];
        const Tiles& tiles = grid_.tiles();
        const Point tile = unpack(label.tile);
        const Index index = tiles.index_of(tile);
        for_each_direction(tiles.all_moves(index), [&](int d) {
            const Point next = tile + steps[d];
            if (tiles.hop_cost(tile, next)) return;
            const Distance cost = turns_.between(label.heading, d) + tiles.step_cost(index, d);
            offer(next, after_move(number, next, cost), d, number);
        });
        if (!tiles.is_port(index)) return;
        for (const Hop& hop : tiles.hops.at(tile)) {
            if (tiles.hop_cost(tile, hop.to))
                offer(hop.to, after_move(number, hop.to, hop.cost), label.heading, number);
        }
    }

    /// The costs of a label that is a move of this `cost` on from another, with any wait for doors.
    Costs after_move(std::uint32_t number, Point to, Distance cost) {
        const Label& label = labels_[number];
        if (departure_.speed == 0) return {label.g + cost};
        const bool meets_a_door = meets_timed_door(grid_, unpack(label.tile), to);
        if (!meets_a_door && label.inside == 0) return {label.g + cost};

        way_.assign({to, unpack(label.tile)});
        const Label* outside = &label;
        while (outside->inside > 0 && outside->parent != none) {
            outside = &labels_[outside->parent];
            way_.push_back(unpack(outside->tile));
        }
        std::ranges::reverse(way_);
        door_work_ += work_per_wait + std::ssize(way_) / 2;
        const double now = departure_.seconds + to_cost(outside->g) / departure_.speed;
        const double wait = wait_at_doors(grid_, way_, now, departure_.speed, outside->heading);
        // A door that cannot be passed is dearer than any way round, but still the last resort.
        constexpr double longest = 0x1p48;
        const Distance waited = std::llround(
            wait < endless_wait ? std::min(wait * departure_.speed * distance_per_cost, longest)
                                : longest);
        const Distance inside = label.inside + cost;
        return {std::max(label.g + cost, outside->g + waited + inside), meets_a_door ? inside : 0};
    }

    /// The most that one heading can cost more than another, on any way onwards.
    Distance handicap(int heading, int other) const {
        return heading >= 0 && other < 0 ? turns_.dearest() : turns_.between(heading, other);
    }

    /// The node store holds the number of a tile's latest label, in place of a g.
    void offer(Point tile, Costs costs, int heading, std::uint32_t parent) {
        const Distance g = costs.g;
        const Index index = grid_.tiles().index_of(tile);
        const NodeStore::View nodes = workspace_.nodes.view();
        auto first = static_cast<std::uint32_t>(nodes[index].reached() ? nodes[index].g() : none);
        int seen = 0;
        bool is_later = false;
        for (std::uint32_t number = first; number != none; number = labels_[number].next) {
            const Label& other = labels_[number];
            if (costs.inside > 0) {
                is_later = is_later || other.g + handicap(other.heading, heading) <= g;
                if (++seen >= most_labels_in_a_door && is_later) return;
            }
            if (other.inside > costs.inside) continue;
            if (other.g + handicap(other.heading, heading) <= g) return;
            if (!reopens_ && other.state == State::closed && handicap(other.heading, heading) == 0)
                return;
        }
        for (std::uint32_t* link = &first; *link != none;) {
            Label& other = labels_[*link];
            if (other.state == State::open && costs.inside <= other.inside &&
                g + handicap(heading, other.heading) <= other.g) {
                other.state = State::beaten;
                *link = other.next;
            } else {
                link = &other.next;
            }
        }
        const auto number = static_cast<std::uint32_t>(labels_.size());
        labels_.push_back(
            {g, costs.inside, pack(tile), parent, first, static_cast<std::int8_t>(heading)});
        workspace_.nodes.allow(number);
        nodes.open(index, number, 0);
        const Distance h = estimate_(tile, index);
        workspace_.heap.push(ranking_(g, h), h, number);
        if (observer_ != nullptr) observer_->opened(describe(number));
    }

    SearchNode describe(std::uint32_t number) {
        const Label& label = labels_[number];
        const Point tile = unpack(label.tile);
        const Distance h = estimate_(tile, grid_.tiles().index_of(tile));
        return {.tile = tile,
                .parent = label.parent == none ? tile : unpack(labels_[label.parent].tile),
                .g = to_cost(label.g),
                .h = to_cost(h),
                .f = to_cost(ranking_(label.g, h))};
    }

    const Grid& grid_;
    Workspace& workspace_;
    Estimate& estimate_;
    Departure departure_;
    Ranking ranking_;
    TurnPrices turns_{{}};
    SearchObserver* observer_ = nullptr;
    bool reopens_ = false;
    std::vector<Label> labels_;
    std::vector<Point> way_;  // Scratch space.
    Work door_work_ = 0;      // Of the expansion under way.
};

}  // namespace wayfare::pathing::detail
