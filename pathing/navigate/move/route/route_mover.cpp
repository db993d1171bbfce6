#include "pathing/navigate/move/route/route_mover.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

void RouteMover::begin_frame(Time until, Work /*budget*/) {
    until_ = until;
    has_walked_ = agents_.moved_by(MoverType::along_route) == 0;
}

void RouteMover::go_on() {
    if (std::exchange(has_walked_, true)) return;
    constexpr AgentIndex batch_size = 16'384;
    const std::span<const Time> dues = walkers_.dues;
    batches_.resize((agents_.slots() + batch_size - 1) / batch_size);
    workers_.run(static_cast<int>(batches_.size()), [&, until = until_](int number) {
        Batch& batch = batches_[number];
        batch.reports.clear();
        batch.entered.clear();
        // Picking them out first, with no branch, lets the processor fetch several at once.
        const AgentIndex first = number * batch_size;
        const AgentIndex end = std::min(first + batch_size, agents_.slots());
        batch.due.resize(end - first);
        std::size_t count = 0;
        for (AgentIndex index = first; index < end; ++index) {
            batch.due[count] = index;
            count += dues[index] <= until ? 1 : 0;
        }
        for (std::size_t i = 0; i < count; ++i) {
            fetch_ahead(std::span(batch.due).subspan(i, count - i));
            if (walkers_[batch.due[i]].mover != MoverType::along_route) continue;
            if (const auto stop = walk(batch.due[i], batch.entered)) batch.reports.push_back(*stop);
        }
    });
    for (const Batch& batch : batches_) {
        walkers_.entered.insert(walkers_.entered.end(), batch.entered.begin(), batch.entered.end());
        for (const MoveReport& stop : batch.reports) report(stop);
    }
}

/// A large crowd's time goes on waiting for memory. So this asks for the walker of one that is well
/// down the line, and for what a nearer one's next step will read.
void RouteMover::fetch_ahead(std::span<const AgentIndex> line) const {
    constexpr std::size_t near = 8;
    if (line.size() <= 2 * near) return;
    const Walker& later = walkers_[line[2 * near]];
    prefetch(&later.leg);
    prefetch(&later.paid);
    prefetch(&later.kind);

    const Walker& soon = walkers_[line[near]];
    const Tiles& tiles = walkers_.grid_of(line[near]).tiles();
    const Index tile = tiles.index_of(soon.tile());
    prefetch(tiles.moves.data(), tile);
    for (const int row : {-1, 0, 1}) prefetch(tiles.costs.data(), tile + row * tiles.stride);
    const FlowField* const field = soon.corridor.field();
    if (const FlowDirections* directions = field != nullptr ? field->directions() : nullptr)
        directions->expect(tile);
}

/// Walks an agent to the end of the frame, or to where it must be reported.
std::optional<MoveReport> RouteMover::walk(AgentIndex index, std::vector<Point>& entered) {
    Walker& walker = walkers_[index];
    for (const Time& due = walkers_.dues[index]; due <= until_;) {
        walker.finish_leg(due);
        // Whatever else stops it is found out after the planner has had its say.
        if (walker.is_at_milestone() || !step_or_wait(index, entered))
            return MoveReport{index, MoveReport::Type::milestone};
    }
    return std::nullopt;
}

void RouteMover::resume(const MoveReport& answered) {
    const AgentIndex index = answered.agent;
    if (agents_[index].state != State::moving) {
        walkers_.dues[index] = never;
    } else if (!step_or_wait(index, walkers_.entered)) {
        // If the answer does not lead on either, it tries again in the next frame.
        walkers_.dues[index] = until_ + 1;
        const auto type =
            wait_at_door(index) > 0 ? MoveReport::Type::shut_out : MoveReport::Type::blocked;
        if (answered.type != type) report({index, type});
    } else if (const auto stop = walk(index, walkers_.entered)) {
        report(*stop);
    }
}

/// The seconds until a timed door lets it take its next leg.
double RouteMover::wait_at_door(AgentIndex index) const {
    const Walker& walker = walkers_[index];
    const Grid& grid = walkers_.grid_of(index);
    const std::optional<Point> door = walker.rate > 0 ? walker.door_ahead(grid) : std::nullopt;
    return door
               ? walker.wait_to_step(grid, walker.tile(), *door, walker.since, agents_[index].speed)
               : 0;
}

/// Starts the next leg, or has the agent wait at a timed door. Returns false if it can do neither.
bool RouteMover::step_or_wait(AgentIndex index, std::vector<Point>& entered) {
    Walker& walker = walkers_[index];
    const Grid& grid = walkers_.grid_of(index);
    if (walker.rate == 0 && !agents_[index].driven()) [[unlikely]] {
        // It is paused, and a door may be shut by the time that it goes on.
        walkers_.dues[index] = never;
        return true;
    }
    if (const double wait = grid.has_timed_doors() ? wait_at_door(index) : 0; wait > 0)
        [[unlikely]] {
        // It looks again in every frame, since the door may be changed.
        walkers_.dues[index] =
            std::min<Time>(walker.since + 1 + std::llround(wait * time_per_second), until_ + 1);
        return wait < endless_wait;
    }
    if (!walker.start_next_leg(grid, entered)) return false;
    walkers_.dues[index] = walker.due();
    return true;
}

void RouteMover::describe(AgentIndex index, AgentStatus& status) const {
    const Walker& walker = walkers_[index];
    status.at_door = agents_[index].state == State::moving && walker.leg.finished() &&
                     walker.door_ahead(walkers_.grid_of(index));
}

Mover::WayBack RouteMover::way_back(AgentIndex index) const {
    return {{walkers_[index].tile()}, walkers_[index].corridor.cursor()};
}

RouteMover::Tracking RouteMover::track(AgentIndex index, Point position) const {
    constexpr int most_legs = 64;
    const Walker& walker = walkers_[index];
    const Leg& leg = walker.leg;
    const Point tile = tile_at(position);
    const auto place = walker.corridor.find(walkers_.grid_of(index), leg.to, tile, most_legs);
    if (!place || !place->is_on) {
        if (leg.finished()) return Tracking::off_corridor;
        if (tile == leg.from.tile()) return Tracking::on_leg;
        if (!place) return Tracking::off_corridor;
    }
    if (agents_[index].state != State::moving && leg.finished()) return Tracking::on_leg;

    constexpr int near = units_per_tile / 4;
    const Point beyond = position - leg.to.position();
    const Point along = leg.span();
    const bool is_at_its_end =
        squared_distance(beyond, {}) <= near * near ||
        std::int64_t{beyond.x} * along.x + std::int64_t{beyond.y} * along.y >= 0;
    return place->ahead > 0 || (place->is_on && is_at_its_end) ? Tracking::past_leg
                                                               : Tracking::on_leg;
}

void RouteMover::pass_waypoint(AgentIndex index) {
    until_ = walkers_.now;
    walkers_[index].finish_leg(until_);
    report({index, MoveReport::Type::milestone});
}

}  // namespace wayfare::pathing::detail
