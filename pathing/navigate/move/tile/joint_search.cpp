#include "pathing/navigate/move/tile/joint_search.hpp"

#include <algorithm>
#include <bit>

#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t most_nodes = 150'000;
constexpr int out_of_reach = 1000;

}  // namespace

JointSearch::JointSearch(TileCrowd& crowd, Bearings& bearings, std::span<const AgentIndex> agents,
                         std::vector<Point> patch, bool pushes)
    : patch_(std::move(patch)), pushes_(pushes), crowded_(patch_.size()) {
    for (const AgentIndex index : agents) add_member(crowd, bearings, index, agents);
    nodes_[start_] = {start_, 0};
    open_.emplace_back(0, start_);
    done_ = steps_short(start_) == 0 || steps_short(start_) >= out_of_reach;
}

void JointSearch::add_member(TileCrowd& crowd, Bearings& bearings, AgentIndex index,
                             std::span<const AgentIndex> all) {
    const Grid& grid = crowd.grid_of(index);
    const Point here = crowd.tile_of(index);
    const std::size_t size = patch_.size();
    Member member{index, crowd.occupancy.stride_of(index)};
    const Bearing bearing = bearings.of(index, true);
    std::vector<Distance> to_go(size, no_distance);
    std::vector<bool> usable(size);
    const bool has_far_side =
        grid.tiles().directed() && grid.connected(here, crowd.target_of(index));
    for (std::size_t place = 0; place < size; ++place) {
        const Point tile = patch_[place];
        if (!grid.is_open(tile) || (has_far_side && !grid.connected(tile, crowd.target_of(index))))
            continue;
        usable[place] = true;
        for_each_tile(member.body.body_at(tile), [&](Point covered) {
            const AgentIndex holder = crowd.occupancy.holder(covered);
            if (holder == nobody || std::ranges::count(all, holder) > 0) return;
            crowded_[place] = true;
            const bool is_cornered =
                std::has_single_bit(grid.tiles().moves[grid.tiles().index_of(covered)]);
            if (!pushes_ || is_cornered || !crowd.can_be_moved(holder)) usable[place] = false;
        });
        if (usable[place]) to_go[place] = bearing.to_go(tile).value_or(no_distance);
    }

    const std::size_t start = std::ranges::find(patch_, here) - patch_.begin();
    start_ |= Places{start} << 8 * members_.size();
    member.steps.resize(size);
    for (std::size_t from = 0; from < size; ++from) {
        for (std::size_t to = 0; to < size && usable[from]; ++to) {
            const Point span = patch_[to] - patch_[from];
            // Straight steps reach the same tiles as diagonal ones mostly do, by far fewer states.
            const bool is_straight = std::abs(span.x) + std::abs(span.y) == 1;
            const bool squeezes = grid.movement().diagonal_rule() == Diagonals::always &&
                                  direction_of(span) >= 4 && direction_of(span) < 8;
            if (usable[to] &&
                (is_straight || squeezes ? grid.step_cost(patch_[from], patch_[to]).has_value()
                                         : grid.takes_link(patch_[from], patch_[to])))
                member.steps[from].push_back(static_cast<std::uint8_t>(to));
        }
    }

    // The first must pass its best so far by some steps, or get as far as the patch allows.
    constexpr int steps_to_gain = 4;
    Distance enough = !members_.empty() ? to_go[start]
                                        : std::max(std::ranges::min(to_go),
                                                   to_go[start] - crowd[index].behind_best -
                                                       steps_to_gain * crowd.step_of(index));
    // Those that are all but there must end there, or they might have to pass each other again.
    constexpr int steps_to_finish = 12;
    const std::size_t target = std::ranges::find(patch_, crowd.target_of(index)) - patch_.begin();
    if (target < size && to_go[start] - to_go[target] <= steps_to_finish * crowd.step_of(index))
        enough = std::min(enough, to_go[target]);
    member.steps_short.assign(size, out_of_reach);
    for (std::size_t place = 0; place < size; ++place) {
        if (usable[place] && to_go[place] <= enough) member.steps_short[place] = 0;
    }
    for (bool fell = true; std::exchange(fell, false);) {
        for (std::size_t from = 0; from < size; ++from) {
            for (const std::size_t to : member.steps[from]) {
                if (member.steps_short[to] + 1 >= member.steps_short[from]) continue;
                member.steps_short[from] = member.steps_short[to] + 1;
                fell = true;
            }
        }
    }
    members_.push_back(std::move(member));
}

int JointSearch::steps_short(Places places) const {
    int sum = 0;
    for (std::size_t member = 0; member < members_.size(); ++member)
        sum += members_[member].steps_short[place_of(places, member)];
    return sum;
}

bool JointSearch::has_room(Places places, std::size_t member, std::size_t place) const {
    const Rect body = members_[member].body.body_at(patch_[place]);
    for (std::size_t other = 0; other < members_.size(); ++other) {
        if (other != member &&
            !intersection(body, members_[other].body.body_at(patch_[place_of(places, other)]))
                 .empty())
            return false;
    }
    return true;
}

void JointSearch::expand(Places places) {
    constexpr int weight = 3;
    constexpr int moves_for_a_push = 6;
    const int so_far = nodes_[places].moves;
    for (std::size_t member = 0; member < members_.size(); ++member) {
        const std::size_t from = place_of(places, member);
        for (const std::size_t to : members_[member].steps[from]) {
            const int moves = so_far + (crowded_[to] ? moves_for_a_push : 1);
            const Places next = places ^ Places { from ^ to } << 8 * member;
            if (!has_room(places, member, to) ||
                !nodes_.try_emplace(next, Node{places, moves}).second)
                continue;
            open_.emplace_back(moves + weight * steps_short(next), next);
            std::ranges::push_heap(open_, std::greater<>());
        }
    }
}

void JointSearch::trace(Places places) {
    for (; places != start_; places = nodes_[places].before) {
        const Places before = nodes_[places].before;
        const std::size_t member = std::countr_zero(places ^ before) / 8;
        moves_.push_back({members_[member].index, patch_[place_of(before, member)],
                          patch_[place_of(places, member)]});
    }
    std::ranges::reverse(moves_);
}

Work JointSearch::advance(Work budget) {
    Work spent = 0;
    for (; !done_ && spent < budget; spent += 2 * std::ssize(members_)) {
        std::ranges::pop_heap(open_, std::greater<>());
        const Places places = open_.back().second;
        open_.pop_back();
        steps_short(places) == 0 ? trace(places) : expand(places);
        done_ = !moves_.empty() || open_.empty() || nodes_.size() > most_nodes;
    }
    return spent;
}

}  // namespace wayfare::pathing::detail
