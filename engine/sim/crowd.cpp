#include "engine/sim/crowd.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace wayfare {
namespace {

constexpr int radius_per_width = units_per_tile / 3;
constexpr int lane_offset = units_per_tile / 3;
constexpr int longest_shove = units_per_tile / 8;
constexpr int travellers_reach = units_per_tile * 9 / 10;
constexpr int gathering_reach = units_per_tile * 24;

std::int64_t squared_length(Point span) {
    return std::int64_t{span.x} * span.x + std::int64_t{span.y} * span.y;
}

int length_of(Point span) {
    return static_cast<int>(std::sqrt(static_cast<double>(squared_length(span))));
}

Point with_length(Point span, int length) {
    const int present = std::max(1, length_of(span));
    return {span.x * length / present, span.y * length / present};
}

Point at_most(Point span, int length) {
    return squared_length(span) > std::int64_t{length} * length ? with_length(span, length) : span;
}

/// Whether a body may be shown in tile `to` when it belongs in `from`.
bool may_lean(const pathing::Grid& grid, Point from, Point to) {
    if (from == to) return true;
    const bool adjacent = std::abs(to.x - from.x) <= 1 && std::abs(to.y - from.y) <= 1;
    if (!adjacent) return grid.connected(from, to);
    return grid.is_open(to) && (grid.is_open({from.x, to.y}) || grid.is_open({to.x, from.y}));
}

/// The offset that an agent drifts towards.
Point drift_of(const Agent& agent, bool in_company) {
    const Point offset = agent.jostle;
    if (agent.state != AgentState::moving)
        return with_length({-offset.x, -offset.y}, std::min(2, length_of(offset)));
    const Point heading = agent.leg.to.position() - agent.leg.from.position();
    const Point lane = in_company ? with_length({-heading.y, heading.x}, lane_offset) : Point{};
    return {(lane.x - offset.x) / 6, (lane.y - offset.y) / 6};
}

}  // namespace

Point jostled_position(const pathing::Grid& grid, const Agent& agent) {
    const Point position = agent.leg.position() + agent.jostle;
    const Point tile = agent.leg.tile();
    if (may_lean(grid, tile, tile_at(position))) return position;

    // Slide along the wall if that is enough, or else stay within the tile.
    constexpr int room = units_per_tile * 2 / 5;
    const Point centre = Waypoint{tile}.position();
    const Point within{std::clamp(position.x, centre.x - room, centre.x + room),
                       std::clamp(position.y, centre.y - room, centre.y + room)};
    for (const Point slid : {Point{position.x, within.y}, Point{within.x, position.y}}) {
        if (may_lean(grid, tile, tile_at(slid))) return slid;
    }
    return within;
}

void Crowd::jostle(Population& population, const Habitats& habitats,
                   const std::vector<Kind>& kinds) {
    gather(population, kinds);
    for (const Body& body : bodies_) {
        Agent& agent = *body.agent;
        const Contact contact = contact_of(body);
        const Point shove =
            at_most(contact.push, longest_shove) + drift_of(agent, contact.in_company);
        if (shove == Point{}) continue;
        // One that sets off from the edge of a gathering comes in to its route little by little.
        const int reach = agent.state == AgentState::moving
                              ? std::max(travellers_reach, length_of(agent.jostle) * 7 / 8)
                              : gathering_reach;
        const Point offset = at_most(agent.jostle + shove, reach);
        const Point moved = body.position - agent.jostle + offset;
        if (agent.state == AgentState::moving ||
            may_lean(habitats[agent.kind]->grid, tile_at(body.position), tile_at(moved))) {
            agent.jostle = offset;
        }
    }
}

void Crowd::gather(Population& population, const std::vector<Kind>& kinds) {
    constexpr std::int64_t most_a_tick = 2500;
    constexpr int band_height = 16;
    const std::int64_t turns = (std::ssize(population.agents) - 1) / most_a_tick + 1;
    // The bands shift, so that no two agents are parted by an edge for long.
    const std::int64_t shift = population.now / turns * 7 % band_height;
    std::vector<char> band_is_due(pathing::Grid::max_side / band_height + 2);
    for (auto band = population.now % turns; band < std::ssize(band_is_due); band += turns)
        band_is_due[band] = 1;

    bodies_.clear();
    int widest = 1;
    for (Agent& agent : population.agents) {
        if (band_is_due[(agent.leg.to.place.y + shift) / band_height] == 0) continue;
        const int width = kinds[agent.kind].width;
        widest = std::max(widest, width);
        bodies_.push_back(
            {agent.leg.position() + agent.jostle, width * radius_per_width, -1, &agent});
    }
    // Where thousands stand in one band, only so many of them are jostled at a time.
    if (const std::int64_t excess = std::ssize(bodies_) - 2 * most_a_tick; excess > 0) {
        bodies_.erase(
            bodies_.begin(),
            bodies_.begin() + static_cast<std::int64_t>(scramble(population.now) % (excess + 1)));
        bodies_.resize(2 * most_a_tick);
    }

    // Bodies that touch lie within half a cell of each other.
    cell_shift_ = widest == 1 ? 11 : 12;
    first_in_bucket_.assign(std::bit_ceil(4 * bodies_.size() + 1), -1);
    for (int i = 0; i < std::ssize(bodies_); ++i) {
        const Point position = bodies_[i].position;
        int& first =
            first_in_bucket_[bucket_of({position.x >> cell_shift_, position.y >> cell_shift_})];
        bodies_[i].next_in_cell = std::exchange(first, i);
    }
}

std::size_t Crowd::bucket_of(Point cell) const {
    return (static_cast<std::uint32_t>(cell.y) * 40'503U + static_cast<std::uint32_t>(cell.x)) &
           (first_in_bucket_.size() - 1);
}

Crowd::Contact Crowd::contact_of(const Body& body) const {
    constexpr int most_looked_at = 14;
    constexpr int most_pushes = 4;
    const int half = 1 << (cell_shift_ - 1);
    const Point corner{(body.position.x - half) >> cell_shift_,
                       (body.position.y - half) >> cell_shift_};
    Contact contact;
    for_each_tile({corner.x, corner.y, 2, 2}, [&](Point cell) {
        int index = first_in_bucket_[bucket_of(cell)];
        for (int seen = 0, pushes = 0; index >= 0 && seen < most_looked_at && pushes < most_pushes;
             ++seen) {
            const Body& other = bodies_[std::exchange(index, bodies_[index].next_in_cell)];
            Point apart = body.position - other.position;
            const std::int64_t touching = body.radius + other.radius;
            if (&other == &body || squared_length(apart) > 16 * touching * touching) continue;
            contact.in_company = true;
            if (squared_length(apart) >= touching * touching) continue;
            const int overlap = static_cast<int>(touching) - length_of(apart);
            if (apart == Point{}) {
                const std::uint64_t lot = scramble(body.agent->id);
                apart = {static_cast<int>(lot % 129) - 64, static_cast<int>(lot / 129 % 129) - 64};
            }
            contact.push = contact.push + with_length(apart, overlap / 4);
            ++pushes;
        }
    });
    return contact;
}

}  // namespace wayfare
