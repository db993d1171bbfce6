#include "pathing/navigate/move/passages.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int longest_chain = 4096;
constexpr int widest_gate = 8;
constexpr int many_claims = 16;  // With more than this, turns are longer.

// In beats.
constexpr int shortest_turn = 20;
constexpr int longest_wait = 240;
constexpr int longest_wait_in_a_passage = 12;

/// A bit for each straight direction.
unsigned open_sides(const Tiles& tiles, Index tile) {
    unsigned sides = 0;
    for (int d = 0; d < 4; ++d) sides |= (tiles.is_clear(tile + tiles.offsets[d]) ? 1U : 0U) << d;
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
    if (tiles.moves[tile] == 255 || !tiles.is_clear(tile)) return false;
    const unsigned sides = open_sides(tiles, tile);
    if (std::popcount(sides) != 2) return false;
    // On a straight this is the tile itself, and at a bend the one inside it.
    const Index between =
        tile + tiles.offsets[std::countr_zero(sides)] + tiles.offsets[std::bit_width(sides) - 1];
    return between == tile || !tiles.is_clear(between);
}

int passage_length(const Tiles& tiles, Point tile) {
    int length = 1;
    for_each_direction(open_sides(tiles, tiles.index_of(tile)), [&](int direction) {
        length += follow_passage(tiles, tile, direction).steps;
    });
    return length;
}

/// For an agent that takes `step` into or out of the tile.
std::optional<Passages::Found> Passages::passage_at(const Tiles& tiles, Point tile, Point step) {
    if (!is_in_passage(tiles, tiles.index_of(tile))) return std::nullopt;
    const unsigned sides = open_sides(tiles, tiles.index_of(tile));
    const int first = std::countr_zero(sides);
    const int second = static_cast<int>(std::bit_width(sides)) - 1;
    const Mouth one = follow_passage(tiles, tile, first);
    const Mouth other = follow_passage(tiles, tile, second);
    const Point across = steps[first] - steps[second];
    const bool leaves_by_one = across.x * step.x + across.y * step.y > 0;
    const bool is_one_less = std::tie(one.last, one.beyond) < std::tie(other.last, other.beyond);
    return Found{
        {{is_one_less ? one.last : other.last, leaves_by_one == is_one_less ? 0 : 1}, tile},
        one.steps + other.steps + 1};
}

std::optional<Passages::Found> Passages::gate_at(const Tiles& tiles, Point tile, Point step) {
    const auto is_open = [&](Point one) { return tiles.is_clear(tiles.index_of(one)); };
    for (const Point along : {Point{1, 0}, Point{0, 1}}) {
        const int onward = along.x * step.x + along.y * step.y;
        const Point across{along.y, along.x};
        const auto width_from = [&](Point edge) {
            int width = 0;
            if (is_open(edge - across)) return 0;
            for (; width <= widest_gate && is_open(edge); edge = edge + across) ++width;
            return width;
        };
        if (onward == 0 || !is_open(tile)) continue;
        Point end = tile;
        for (int count = 1; count < widest_gate && is_open(end - across); ++count)
            end = end - across;
        const int width = width_from(end);
        if (width < 2 || width > widest_gate) continue;
        int length = 1;
        for (Point far = end + along; length < longest_chain && width_from(far) == width;
             far = far + along)
            ++length;
        for (; length < longest_chain && width_from(end - along) == width; end = end - along)
            ++length;
        return Found{{{end, onward > 0 ? 1 : 0}, tile, width}, length};
    }
    return std::nullopt;
}

bool Passages::leads_through(const Tiles& tiles, std::span<const Point> way, const Claim& claim) {
    for (std::size_t place = 1; place + 1 < way.size(); ++place) {
        if (squared_distance(way[place], claim.entrance) > claim.width * claim.width) continue;
        const auto found = (claim.width == 1 ? passage_at : gate_at)(
            tiles, way[place], span_between(way[place], way[place + 1]));
        if (found) return found->claim.direction == claim.direction;
    }
    return false;
}

/// Claims the passage that the agent is in, and returns the next one on its way.
std::optional<Passages::Found> Passages::hold(AgentIndex index, const Approach& approach) {
    const std::span<const Point> way = approach.way;
    std::optional<Found> own;
    std::optional<Found> next;
    const auto look_for = [&](auto found_at) {
        for (std::size_t place = 0;
             way.size() > 1 && place < way.size() && place <= notice && !next; ++place) {
            const std::size_t from = std::min(place, way.size() - 2);
            const auto found =
                found_at(approach.tiles, way[place], span_between(way[from], way[from + 1]));
            if (place == 0) own = found;
            if (found && (!own || found->claim.direction.end != own->claim.direction.end))
                next = found;
        }
    };
    look_for(passage_at);
    if (!own && !next && (approach.is_hindered || approach.is_patient || busy_gates_ > 0)) {
        look_for(gate_at);
        for (std::optional<Found>* gate : {&own, &next}) {
            const auto known = *gate ? all_.find((*gate)->claim.direction.end) : all_.end();
            if (!approach.is_hindered && !approach.is_patient &&
                (known == all_.end() || !known->second.is_busy_gate))
                gate->reset();
        }
    }
    if (own) {
        set_granted(lay_claim(index, inside, *own, approach.now), true);
    } else {
        give_up(index, inside);
    }
    // To wait in one gate for the next would shut them both.
    return own && own->claim.width > 1 ? std::nullopt : next;
}

/// Returns whether the agent may go in.
bool Passages::ask(AgentIndex index, const Found& found, const Approach& approach) {
    Claim& own = lay_claim(index, ahead, found, approach.now);
    Passage& passage = all_.at(own.direction.end);
    const int side = own.direction.side;
    const bool is_contested =
        std::min(passage.claims(0), passage.claims(1)) > (approach.is_patient ? 0 : 2 * own.width);
    if (own.width > 1 && is_contested && !std::exchange(passage.is_busy_gate, true)) {
        ++busy_gates_;
        passage.side = passage.holders[1] > passage.holders[0] ? 1 : 0;
        passage.is_forced = true;
    }
    own.binds = own.width == 1 || passage.is_busy_gate;
    if (!own.binds || approach.is_patient) passage.entered_at = own.since = approach.now;
    if (!own.binds) passage.turn_began = approach.now;

    const auto beats_since = [&](Time time) { return (approach.now - time) / approach.beat; };
    const int turn = shortest_turn + passage.length * 8 / 5 +
                     (passage.claims(0) + passage.claims(1) > many_claims ? shortest_turn : 0);
    const bool is_stuck =
        beats_since(std::max(passage.turn_began, passage.entered_at)) >= shortest_turn + turn;
    const int other = 1 - passage.side;
    if (passage.claims(other) == 0) passage.turn_began = approach.now;
    const bool is_over = beats_since(passage.turn_began) >= turn;
    const bool is_clear =
        passage.holders[passage.side] == 0 && (is_over || passage.askers[passage.side] == 0 ||
                                               (passage.holders[other] > 0 && !passage.is_forced));
    if (passage.claims(other) > 0 && (is_clear || is_stuck)) {
        passage.side = other;
        passage.turn_began = approach.now;
        passage.is_forced = !is_clear;
    }

    const bool has_turn = passage.side == side;
    const bool is_due = has_turn && beats_since(passage.turn_began) < turn &&
                        (passage.holders[1 - side] == 0 || passage.is_forced);
    const int patience = is_inside(index) ? longest_wait_in_a_passage : longest_wait + 8 * turn;
    set_granted(own, !own.binds || is_due || (own.is_granted && has_turn) ||
                         beats_since(own.since) >= patience);
    return own.is_granted;
}

/// A claim that the agent has on that passage and side stands.
Passages::Claim& Passages::lay_claim(AgentIndex index, Slot slot, const Found& found, Time now) {
    if (index >= claims_.size()) claims_.resize(index + 1);
    std::optional<Claim>& own = claims_[index][slot];
    if (!own || own->direction != found.claim.direction) {
        give_up(index, slot);
        all_.try_emplace(found.claim.direction.end,
                         Passage{found.length, found.claim.direction.side, now});
        own = found.claim;
        own->since = now;
        count(*own, 1);
        if (slot == inside) all_.at(own->direction.end).entered_at = now;
    }
    own->entrance = found.claim.entrance;
    return *own;
}

void Passages::set_granted(Claim& claim, bool is_granted) {
    if (std::exchange(claim.is_granted, is_granted) == is_granted) return;
    Passage& passage = all_.at(claim.direction.end);
    passage.holders[claim.direction.side] += is_granted ? 1 : -1;
    passage.askers[claim.direction.side] -= is_granted ? 1 : -1;
}

void Passages::count(const Claim& claim, int change) {
    Passage& passage = all_[claim.direction.end];
    (claim.is_granted ? passage.holders : passage.askers)[claim.direction.side] += change;
    if (passage.claims(0) + passage.claims(1) > 0) return;
    busy_gates_ -= passage.is_busy_gate ? 1 : 0;
    all_.erase(claim.direction.end);
}

void Passages::give_up(AgentIndex index, Slot slot) {
    if (claim(index, slot) == nullptr) return;
    count(*claims_[index][slot], -1);
    claims_[index][slot].reset();
}

bool Passages::is_out_of_turn(AgentIndex index) const {
    const Claim* const own = claim(index, inside);
    if (own == nullptr) return false;
    const Passage& passage = all_.at(own->direction.end);
    return passage.is_busy_gate && passage.side != own->direction.side &&
           passage.holders[passage.side] > 0;
}

void Passages::withdraw(AgentIndex index) {
    give_up(index, inside);
    give_up(index, ahead);
}

void Passages::Claim::archive(Archive& io, Time now) {
    io.points(direction.end, entrance);
    io.within(direction.side, 0, 1);
    io.within(width, 1, widest_gate);
    io(is_granted, binds);
    io.within(since, 0, now);
}

void Passages::archive(Archive& io, AgentIndex agents, Time now) {
    if (io.loading()) claims_.resize(agents);
    const auto has_claim = [&](std::size_t number) {
        return claim(static_cast<AgentIndex>(number / 2), static_cast<Slot>(number % 2)) != nullptr;
    };
    io.sparse(2 * std::size_t{agents}, has_claim, [&](std::size_t number) {
        std::optional<Claim>& slot = claims_[number / 2][number % 2];
        Claim& its = slot ? *slot : slot.emplace();
        its.archive(io, now);
        if (io.loading()) count(its, 1);
    });
    for (auto& [end, passage] : all_) {
        io.within(passage.length, 1, 2 * longest_chain + 1);
        io(passage.is_busy_gate, passage.is_forced);
        busy_gates_ += io.loading() && passage.is_busy_gate ? 1 : 0;
        io.within(passage.side, 0, 1);
        for (Time* time : {&passage.turn_began, &passage.entered_at}) io.within(*time, 0, now);
    }
}

}  // namespace wayfare::pathing::detail
