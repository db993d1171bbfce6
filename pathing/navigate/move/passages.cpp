#include "pathing/navigate/move/passages.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int longest_chain = 4096;

// In beats.
constexpr int shortest_turn = 20;
constexpr int longest_wait = 80;
constexpr int longest_wait_in_a_passage = 12;

/// A bit for each straight direction.
unsigned open_sides(const Tiles& tiles, Index tile) {
    unsigned sides = 0;
    for (int d = 0; d < 4; ++d) sides |= (tiles.costs[tile + tiles.offsets[d]] != 0 ? 1U : 0U) << d;
    return sides;
}

/// Where a passage ends in one direction.
struct Mouth {
    Point last;
    Point beyond;
    int steps = 0;
};

Mouth follow_passage(const Tiles& tiles, Point tile, int direction) {
    Mouth mouth{tile, tile + steps[direction]};
    while (mouth.steps < longest_chain && is_in_passage(tiles, tiles.index_of(mouth.beyond))) {
        const unsigned onward =
            open_sides(tiles, tiles.index_of(mouth.beyond)) & ~(1U << (direction ^ 1));
        direction = std::countr_zero(onward);
        mouth = {mouth.beyond, mouth.beyond + steps[direction], mouth.steps + 1};
    }
    return mouth;
}

}  // namespace

bool is_in_passage(const Tiles& tiles, Index tile) {
    if (tiles.moves[tile] == 255 || tiles.costs[tile] == 0) return false;
    const unsigned sides = open_sides(tiles, tile);
    if (std::popcount(sides) != 2) return false;
    // On a straight this is the tile itself, and at a bend the one inside it.
    const Index between =
        tile + tiles.offsets[std::countr_zero(sides)] + tiles.offsets[std::bit_width(sides) - 1];
    return between == tile || tiles.costs[between] == 0;
}

/// Claims the passage that the agent is in. Returns where the next one begins on its way.
std::size_t Passages::hold(AgentIndex index, const Grid& grid, std::span<const Point> way,
                           Time now) {
    const Tiles& tiles = grid.tiles();
    const auto is_narrow = [&](Point tile) { return is_in_passage(tiles, tiles.index_of(tile)); };
    std::size_t next = 0;
    while (next < way.size() && is_narrow(way[next])) ++next;
    if (next == 0 || way.size() == 1) {
        give_up(index, inside);
    } else {
        lay_claim(index, inside, grid, way[0], span_between(way[0], way[1]), now);
    }
    const std::size_t end = std::min(way.size(), notice + 1);
    while (next < end && !is_narrow(way[next])) ++next;
    return next < end ? next : way.size();
}

/// `way` starts just before the passage. Returns whether the agent may go in.
bool Passages::ask(AgentIndex index, const Grid& grid, std::span<const Point> way, Time now,
                   Time beat) {
    const Point step = way.size() > 2 ? span_between(way[1], way[2]) : span_between(way[0], way[1]);
    lay_claim(index, ahead, grid, way[1], step, now);
    Claim& own = *claims_[index][ahead];
    if (own.is_granted) return true;

    Passage& passage = all_.at(own.end);
    const auto beats_since = [&](Time time) { return (now - time) / beat; };
    const int other = 1 - passage.side;
    if (passage.askers[other] + passage.holders[other] == 0) passage.turn_began = now;
    bool is_over = beats_since(passage.turn_began) >= shortest_turn + passage.length * 8 / 5;
    if (passage.holders[passage.side] == 0 &&
        (passage.holders[other] > 0 ||
         (passage.askers[other] > 0 && (is_over || passage.askers[passage.side] == 0)))) {
        passage.side = other;
        passage.turn_began = now;
        is_over = false;
    }

    const bool is_due = passage.side == own.side && passage.holders[1 - own.side] == 0 && !is_over;
    const int patience =
        is_inside(index) ? longest_wait_in_a_passage : longest_wait + 4 * passage.length;
    if (!is_due && beats_since(own.since) < patience) return false;
    --passage.askers[own.side];
    ++passage.holders[own.side];
    return own.is_granted = true;
}

/// The agent is to take `step` at `tile`. A claim that it has on that passage and side stands.
void Passages::lay_claim(AgentIndex index, Slot slot, const Grid& grid, Point tile, Point step,
                         Time now) {
    const Tiles& tiles = grid.tiles();
    const unsigned sides = open_sides(tiles, tiles.index_of(tile));
    const int first = std::countr_zero(sides);
    const int second = std::bit_width(sides) - 1;
    const Mouth one = follow_passage(tiles, tile, first);
    const Mouth other = follow_passage(tiles, tile, second);
    const Point across = steps[first] - steps[second];
    const bool leaves_by_one = across.x * step.x + across.y * step.y > 0;
    const bool is_one_less = std::tie(one.last, one.beyond) < std::tie(other.last, other.beyond);
    const Claim laid{is_one_less ? one.last : other.last, tile,
                     leaves_by_one == is_one_less ? 0 : 1, slot == inside, now};

    if (const Claim* const had = claim(index, slot);
        had != nullptr && had->end == laid.end && had->side == laid.side)
        return;
    give_up(index, slot);
    all_.try_emplace(laid.end, Passage{one.steps + other.steps + 1, laid.side, now});
    count(laid, 1);
    if (index >= claims_.size()) claims_.resize(index + 1);
    claims_[index][slot] = laid;
}

void Passages::count(const Claim& claim, int change) {
    Passage& passage = all_[claim.end];
    (claim.is_granted ? passage.holders : passage.askers)[claim.side] += change;
    if (passage.holders == std::array{0, 0} && passage.askers == std::array{0, 0})
        all_.erase(claim.end);
}

void Passages::give_up(AgentIndex index, Slot slot) {
    if (claim(index, slot) == nullptr) return;
    count(*claims_[index][slot], -1);
    claims_[index][slot].reset();
}

void Passages::withdraw(AgentIndex index) {
    give_up(index, inside);
    give_up(index, ahead);
}

void Passages::archive(Archive& io, AgentIndex agents, Time now) {
    if (io.loading()) claims_.resize(agents);
    const auto has_claim = [&](std::size_t number) {
        return claim(static_cast<AgentIndex>(number / 2), static_cast<Slot>(number % 2)) != nullptr;
    };
    io.sparse(2 * std::size_t{agents}, has_claim, [&](std::size_t number) {
        std::optional<Claim>& slot = claims_[number / 2][number % 2];
        Claim& its = slot ? *slot : slot.emplace();
        io.points(its.end, its.entrance);
        io.within(its.side, 0, 1);
        io(its.is_granted);
        io.within(its.since, 0, now);
        if (io.loading()) count(its, 1);
    });
    for (auto& [end, passage] : all_) {
        io.within(passage.length, 1, 2 * longest_chain + 1);
        io.within(passage.side, 0, 1);
        io.within(passage.turn_began, 0, now);
    }
}

}  // namespace wayfare::pathing::detail
