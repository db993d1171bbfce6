#include "pathing/stage/keeping_apart.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/door_times.hpp"
#include "pathing/grid/random.hpp"
#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int radius_per_width = units_per_tile / 3;
constexpr int lane_offset = units_per_tile / 3;
constexpr int longest_shove = units_per_tile / 8;
constexpr int travellers_reach = units_per_tile * 9 / 10;
constexpr int lone_reach = units_per_tile * 2 / 5;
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

/// Keeps a body out of walls and shut doors while it is shifted.
class Leeway {
public:
    /// The body is at `own` on its route, and may be no nearer to any wall than it is there.
    Leeway(const Grid& grid, double seconds, Point own)
        : grid_(grid), seconds_(seconds), own_(own) {
        // A wide body fits wherever it lies between tiles that it can stand on.
        half_side_ = grid.body_width() > 1 ? units_per_tile / 2 : radius_per_width;
        if (is_in_the_open(own)) return;
        const Point tile = tile_at(own);
        for_each_tile(Rect{tile.x, tile.y, 1, 1}.grown(1), [&](Point near) {
            const Point apart = Waypoint{near}.position() - own;
            const int gap = std::max(std::abs(apart.x), std::abs(apart.y)) - units_per_tile / 2;
            if (gap >= half_side_ || !is_barred(near)) return;
            half_side_ = std::max(gap, 1);
            // Only a small body that is cutting a wall's corner may be that near.
            is_pinned_ = is_pinned_ || grid.body_width() > 1 || grid.is_open(near);
        });
    }

    /// As much of a shift as it gets to by sliding along walls. So it never crosses one.
    Point allowed(Point shift) const {
        if (is_pinned_) return {};
        const int parts = std::max(std::abs(shift.x), std::abs(shift.y)) / (units_per_tile / 2) + 1;
        Point position = own_;
        Point done;
        for (int part = 1; part <= parts; ++part) {
            const Point wanted{shift.x * part / parts, shift.y * part / parts};
            const Point move = wanted - std::exchange(done, wanted);
            position = is_in_the_open(position)
                           ? position + move
                           : slid(slid(position, &Point::x, move.x), &Point::y, move.y);
        }
        return position - own_;
    }

private:
    bool is_in_the_open(Point position) const {
        const Point tile = tile_at(position);
        return !grid_.has_timed_doors() && grid_.extent().contains(tile) &&
               grid_.tiles().moves[grid_.tiles().index_of(tile)] % 256 == 255;
    }

    bool is_barred(Point tile) const {
        return !grid_.can_stand_on(tile) || is_in_shut_timed_door(grid_, tile, seconds_);
    }

    /// Moves along one axis by less than a tile, up to any wall.
    Point slid(Point position, int Point::*axis, int move) const {
        if (move == 0) return position;
        const int sign = move > 0 ? 1 : -1;
        Point first = position - Point{half_side_ - 1, half_side_ - 1};
        Point last = position + Point{half_side_ - 1, half_side_ - 1};
        first.*axis = last.*axis = position.*axis + move + sign * (half_side_ - 1);
        if (!is_barred(tile_at(first)) && !is_barred(tile_at(last))) {
            position.*axis += move;
            return position;
        }
        const int limit =
            tile_at(first).*axis * units_per_tile - sign * (units_per_tile / 2 + half_side_);
        position.*axis += sign * std::max(0, sign * (limit - position.*axis));
        return position;
    }

    const Grid& grid_;
    double seconds_;
    Point own_;
    int half_side_;
    bool is_pinned_ = false;
};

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

Location KeepingApart::location(AgentHandle handle, const AgentStatus& agent, const Grid& grid,
                                double seconds) const {
    // The game says where such an agent is.
    if (agent.driven) return agent.location;
    const Point own = fixed_point(agent.location);
    return to_location(own + Leeway(grid, seconds, own).allowed(entries_[handle.index].shift));
}

void KeepingApart::shove(const Navigator& navigator, std::span<Grid* const> grids,
                         std::int64_t tick) {
    choose(navigator, tick);
    gather(navigator, grids);
    const bool any_controlled = navigator.counts().controlled > 0;
    for (const Body& body : bodies_) {
        Point& shift = entries_[body.index].shift;
        const Contact contact = contact_of(body);
        Point shove = drift_of(body, contact.in_company);
        if (shove == Point{} && contact.push == Point{}) continue;
        bool yields = true;
        if (any_controlled) {
            const AgentStatus status =
                navigator.status({body.index, entries_[body.index].generation});
            if (status.paused) continue;
            yields = !status.holds && !status.driven;
        }
        if (yields) shove = shove + at_most(contact.push, longest_shove);
        // One that is too far out comes in little by little.
        const Point wanted = shift + shove;
        const Point offset =
            at_most(wanted, std::max(reach_of(body, wanted), length_of(shift) * 7 / 8));
        shift =
            body.moves ? offset : Leeway(*body.grid, navigator.seconds(), body.own).allowed(offset);
    }
}

/// How far a body may be shifted. One that stands spreads out only with those on its own tile, so
/// no other crowd carries it off.
int KeepingApart::reach_of(const Body& body, Point wanted) {
    if (body.moves) return travellers_reach;
    if (length_of(wanted) <= lone_reach) return lone_reach;
    if (stands_.empty()) {
        for (const Body& other : bodies_) {
            if (!other.moves) stands_.push_back(pack(tile_at(other.own)));
        }
        std::ranges::sort(stands_);
    }
    const auto others =
        static_cast<double>(std::ranges::equal_range(stands_, pack(tile_at(body.own))).size() - 1);
    return std::min(gathering_reach,
                    lone_reach + static_cast<int>(2 * body.radius * std::sqrt(others)));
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
        std::fill(
            row_is_due.begin() + std::max<std::int64_t>(top, 0),
            row_is_due.begin() + std::min<std::int64_t>(top + band_height, std::ssize(row_is_due)),
            1);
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
    stands_.clear();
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
        bodies_.push_back({position, position + entries_[index].shift, width * radius_per_width, -1,
                           index, grid, takes_link ? Point{} : ahead, next.has_value()});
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
