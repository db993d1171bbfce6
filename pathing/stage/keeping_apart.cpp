#include "pathing/stage/keeping_apart.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/random.hpp"
#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int radius_per_width = units_per_tile / 3;
constexpr int lane_offset = units_per_tile / 3;
constexpr int longest_shove = units_per_tile / 8;
constexpr int travellers_reach = units_per_tile * 9 / 10;
constexpr int gathering_reach = units_per_tile * 24;

Point fixed_point(Location place) {
    return {static_cast<int>(place.x * units_per_tile), static_cast<int>(place.y * units_per_tile)};
}

std::int16_t row_of(Point tile) {
    return static_cast<std::int16_t>(tile.y % level_pitch);
}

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
bool may_lean(const Grid& grid, Point from, Point to) {
    if (from == to) return true;
    const bool adjacent = std::abs(to.x - from.x) <= 1 && std::abs(to.y - from.y) <= 1;
    if (!adjacent) return grid.connected(from, to);
    return grid.is_open(to) && (grid.is_open({from.x, to.y}) || grid.is_open({to.x, from.y}));
}

/// Whether a body at `position` is clear of walls. A wide one there covers all that it would from
/// the tiles round that place.
bool is_clear(const Grid& grid, Point position) {
    if (grid.body_width() == 1) return true;
    const Point first{position.x >> 10, position.y >> 10};
    const Point last{(position.x + units_per_tile - 1) >> 10,
                     (position.y + units_per_tile - 1) >> 10};
    return grid.is_open(first) && grid.is_open(last) && grid.is_open({first.x, last.y}) &&
           grid.is_open({last.x, first.y});
}

bool may_stand(const Grid& grid, Point from, Point position) {
    return may_lean(grid, from, tile_at(position)) && is_clear(grid, position);
}

}  // namespace

void KeepingApart::enrol(AgentHandle agent, Point tile) {
    entries_.resize(std::max<std::size_t>(entries_.size(), agent.index + 1));
    rows_.resize(entries_.size());
    entries_[agent.index] = {agent.generation, {}};
    rows_[agent.index] = row_of(tile);
}

void KeepingApart::clear_shifts() {
    for (Entry& entry : entries_) entry.shift = {};
}

bool KeepingApart::archive(Archive& io, AgentHandle agent) {
    Point& shift = entries_[agent.index].shift;
    std::int16_t& row = rows_[agent.index];
    io(shift, row);
    return row >= 0 && row < Grid::max_side && Rect{}.grown(2 * gathering_reach).contains(shift);
}

Location KeepingApart::location(AgentHandle handle, const AgentStatus& agent,
                                const Grid& grid) const {
    // The game says where such an agent is.
    if (agent.driven) return agent.location;
    const Point own = fixed_point(agent.location);
    const Point position = own + entries_[handle.index].shift;

    // Slide along the wall if that is enough, or else stay within the tile.
    constexpr int room = units_per_tile * 2 / 5;
    const Point centre = fixed_point(centre_of(agent.tile));
    const Point within = grid.body_width() > 1
                             ? own
                             : Point{std::clamp(position.x, centre.x - room, centre.x + room),
                                     std::clamp(position.y, centre.y - room, centre.y + room)};
    for (const Point place :
         {position, Point{position.x, within.y}, Point{within.x, position.y}, within}) {
        if (may_stand(grid, agent.tile, place))
            return {place.x / double{units_per_tile}, place.y / double{units_per_tile}};
    }
    return agent.location;
}

void KeepingApart::shove(const Navigator& navigator, std::span<Grid* const> grids,
                         std::int64_t tick) {
    choose(navigator, tick);
    gather(navigator, grids);
    for (const Body& body : bodies_) {
        Point& shift = entries_[body.index].shift;
        const Contact contact = contact_of(body);
        const Point shove =
            at_most(contact.push, longest_shove) + drift_of(body, contact.in_company);
        if (shove == Point{}) continue;
        // One that sets off from the edge of a gathering comes in to its route little by little.
        const int reach =
            body.moves ? std::max(travellers_reach, length_of(shift) * 7 / 8) : gathering_reach;
        const Point offset = at_most(shift + shove, reach);
        const Point moved = body.position - shift + offset;
        const Grid& grid = *body.grid;
        if (body.moves || may_stand(grid, tile_at(body.position), moved)) {
            shift = offset;
        } else if (!may_stand(grid, tile_at(body.position), body.position)) {
            shift = with_length(shift, length_of(shift) / 2);
        }
    }
}

/// The offset that an agent drifts towards.
Point KeepingApart::drift_of(const Body& body, bool in_company) const {
    const Point offset = entries_[body.index].shift;
    if (!body.moves) return with_length({-offset.x, -offset.y}, std::min(2, length_of(offset)));
    const Point lane =
        in_company ? with_length({-body.heading.y, body.heading.x}, lane_offset) : Point{};
    return {(lane.x - offset.x) / 6, (lane.y - offset.y) / 6};
}

void KeepingApart::choose(const Navigator& navigator, std::int64_t tick) {
    constexpr std::int64_t most_a_tick = 2500;
    constexpr int band_height = 16;
    const std::int64_t turns = std::max(0, navigator.counts().total - 1) / most_a_tick + 1;
    // The bands shift, so that no two agents are parted by an edge for long.
    const std::int64_t shift = tick / turns * 7 % band_height;
    std::array<std::uint8_t, Grid::max_side> row_is_due{};
    for (auto top = tick % turns * band_height - shift; top < std::ssize(row_is_due);
         top += turns * band_height) {
        std::fill(row_is_due.begin() + std::max<std::int64_t>(top, 0),
                  row_is_due.begin() + std::min(top + band_height, std::ssize(row_is_due)), 1);
    }

    chosen_.resize(rows_.size());
    std::size_t count = 0;
    for (std::uint32_t index = 0; index < rows_.size(); ++index) {
        chosen_[count] = index;
        count += row_is_due[rows_[index]];
    }
    chosen_.resize(count);
    // In a loop this short, the processor fetches many agents at once for the next.
    std::erase_if(chosen_, [&](std::uint32_t index) {
        return !navigator.contains(AgentHandle{index, entries_[index].generation});
    });
    // Where thousands stand in one band, only so many of them are shoved at a time.
    if (const std::int64_t excess = std::ssize(chosen_) - 2 * most_a_tick; excess > 0) {
        chosen_.erase(chosen_.begin(),
                      chosen_.begin() + static_cast<std::int64_t>(scramble(tick) % (excess + 1)));
        chosen_.resize(2 * most_a_tick);
    }
}

void KeepingApart::gather(const Navigator& navigator, std::span<Grid* const> grids) {
    bodies_.clear();
    int widest = 1;
    for (const std::uint32_t index : chosen_) {
        const AgentHandle agent{index, entries_[index].generation};
        const Point position = fixed_point(navigator.location(agent));
        const std::optional<Location> next = navigator.next_waypoint(agent);
        rows_[index] = row_of(tile_at(position));
        constexpr std::int64_t longest_step = std::int64_t{3} * units_per_tile;
        const Point ahead = next ? fixed_point(*next) - position : Point{};
        const bool takes_link = squared_length(ahead) > longest_step * longest_step;
        const Grid* const grid = grids[navigator.kind(agent).index];
        const int width = grid->body_width();
        widest = std::max(widest, width);
        bodies_.push_back({position + entries_[index].shift, width * radius_per_width, -1, index,
                           grid, takes_link ? Point{} : ahead, next.has_value()});
    }

    // Bodies that touch lie within half a cell of each other.
    cell_shift_ = widest == 1 ? 11 : widest <= 3 ? 12 : 15;
    first_in_bucket_.assign(std::bit_ceil(4 * bodies_.size() + 1), -1);
    for (int i = 0; i < std::ssize(bodies_); ++i) {
        const Point position = bodies_[i].position;
        int& first =
            first_in_bucket_[bucket_of({position.x >> cell_shift_, position.y >> cell_shift_})];
        bodies_[i].next_in_cell = std::exchange(first, i);
    }
}

std::size_t KeepingApart::bucket_of(Point cell) const {
    return (static_cast<std::uint32_t>(cell.y) * 40'503U + static_cast<std::uint32_t>(cell.x)) &
           (first_in_bucket_.size() - 1);
}

KeepingApart::Contact KeepingApart::contact_of(const Body& body) const {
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
                const std::uint64_t lot = scramble(body.index);
                apart = {static_cast<int>(lot % 129) - 64, static_cast<int>(lot / 129 % 129) - 64};
            }
            contact.push = contact.push + with_length(apart, overlap / 4);
            ++pushes;
        }
    });
    return contact;
}

}  // namespace wayfare::pathing::detail
