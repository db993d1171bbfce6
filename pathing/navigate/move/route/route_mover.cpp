#include "pathing/navigate/move/route/route_mover.hpp"

#include <algorithm>

#include <cmath>

#include "pathing/grid/door_times.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/navigate/plan/target.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

Work RouteMover::walk(Time until, Work budget) {
    constexpr AgentIndex batch_size = 16'384;
    const std::span<Time> dues = agents_.dues();
    batches_.resize((agents_.slots() + batch_size - 1) / batch_size);
    workers_.run(static_cast<int>(batches_.size()), [&](int number) {
        Batch& batch = batches_[number];
        batch.to_see_to.clear();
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
            if (!walk_alone(batch.due[i], until, batch.entered))
                batch.to_see_to.push_back(batch.due[i]);
        }
    });

    smoothing_budget_ = budget;
    until_ = until;
    for (const Batch& batch : batches_) {
        entered.insert(entered.end(), batch.entered.begin(), batch.entered.end());
        for (const AgentIndex index : batch.to_see_to) {
            do {
                see_to(index);
            } while (!walk_alone(index, until, entered));
        }
    }
    agents_.move_clock_to(until);
    return budget - std::exchange(smoothing_budget_, 0);
}

/// A large crowd's time goes on waiting for memory. So this asks for the walker of one that is well
/// down the line, and for what a nearer one's next step will read.
void RouteMover::fetch_ahead(std::span<const AgentIndex> line) const {
    constexpr std::size_t near = 8;
    if (line.size() <= 2 * near) return;
    const Walker& later = agents_.walker(line[2 * near]);
    prefetch(&later.leg);
    prefetch(&later.paid);
    prefetch(&later.kind);

    const Walker& soon = agents_.walker(line[near]);
    const Tiles& tiles = grid_of(soon).tiles();
    const Index tile = tiles.index_of(soon.leg.to.tile());
    prefetch(tiles.moves.data(), tile);
    for (const int row : {-1, 0, 1}) prefetch(tiles.costs.data(), tile + row * tiles.stride);
    if (const FlowDirections* directions =
            soon.field != nullptr ? soon.field->directions() : nullptr)
        directions->expect(tile);
}

/// Returns false if the agent has stopped at the end of a leg, to be seen to.
bool RouteMover::walk_alone(AgentIndex index, Time until, std::vector<Point>& tiles) {
    Walker& walker = agents_.walkers_to_move()[index];
    Time& due = agents_.dues()[index];
    const bool is_smoothed = settings_.smoothing != Smoothing::none;
    const Grid& grid = grid_of(walker);
    while (due <= until) {
        walker.finish_leg(due);
        if (walker.paid >= walker.checkpoint || walker.leg.to.is_centre_of(walker.target) ||
            (is_smoothed && !walker.route_goes_on()) ||
            (grid.has_timed_doors() && walker.door_ahead(grid)) ||
            !walker.start_next_leg(grid, tiles)) {
            return false;
        }
        due = walker.due();
    }
    return true;
}

/// Leaves an agent whose leg has ended on its next one, or standing.
void RouteMover::see_to(AgentIndex index) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);

    if (agent.travelling() && (walker.leg.to.is_centre_of(walker.target) ||
                               is_close_enough(agent.order, walker.leg.to))) {
        planner_.retarget(index);
    }
    if (agent.state == State::moving && walker.paid >= walker.checkpoint) take_checkpoint(index);

    std::optional<Time> due = go_on(index);
    if (!due && agent.state == State::moving) {
        agents_.halt(index);
        const bool way_has_ended = agent.field ? agent.field->field.goal() == walker.leg.to.tile()
                                               : !walker.route_goes_on();
        if (way_has_ended) {
            planner_.plan(index, {Priority::normal, PlanReason::new_goal, true});
        } else {
            planner_.blocked(index, walker.cursor);
        }
        // A field may have taken it on at once.
        due = go_on(index);
        if (!due && agent.state == State::moving) agents_.halt(index);
    }
    agents_.dues()[index] = due.value_or(never);
}

void RouteMover::take_checkpoint(AgentIndex index) {
    const Agent& agent = agents_[index];
    if (agent.field) return planner_.note_progress_on_field(index);
    const RouteEstimate& estimate = agent.estimate;
    agents_.note_progress(index,
                          estimate.paid_on_arrival + estimate.rise - agents_.walker(index).paid);
}

/// Returns when the agent is next due, or nothing if it cannot go on.
std::optional<Time> RouteMover::go_on(AgentIndex index) {
    const Walker& walker = agents_.walker(index);
    if (agents_[index].state != State::moving) return std::nullopt;
    if (walker.field == nullptr) return step_or_wait(index);
    if (!walker.route_goes_on()) take_piece(index);
    if (const std::optional<Time> due = step_or_wait(index)) return due;

    // A wall has closed its piece, so it goes back to the field's own steps.
    agents_.take_piece(index, nullptr);
    return step_or_wait(index);
}

std::optional<Time> RouteMover::step_or_wait(AgentIndex index) {
    Walker& walker = agents_.walkers_to_move()[index];
    const Grid& grid = grid_of(walker);
    const double speed = agents_[index].speed;
    if (const std::optional<Point> door = speed > 0 ? walker.door_ahead(grid) : std::nullopt) {
        const double wait =
            walker.wait_to_step(grid, walker.leg.to.tile(), *door, walker.since, speed);
        // It looks again in every frame, since the door may be changed.
        if (wait > 0)
            return std::min<Time>(walker.since + 1 + std::llround(wait * time_per_second),
                                  until_ + 1);
    }
    return walker.start_next_leg(grid, entered) ? std::optional(walker.due()) : std::nullopt;
}

/// With no budget to smooth a new piece, the agent takes a plain step.
void RouteMover::take_piece(AgentIndex index) {
    const Walker& walker = agents_.walker(index);
    if (settings_.smoothing == Smoothing::none || !walker.leg.to.centred()) return;
    SharedField& shared = *agents_[index].field;
    const Point tile = walker.leg.to.tile();
    auto piece = shared.pieces.find(tile);
    if (piece == shared.pieces.end()) {
        if (smoothing_budget_ <= 0) return;
        Work work = 0;
        Route route =
            smoothed_piece(grid_of(walker), shared.field, tile, settings_.smoothing, work);
        smoothing_budget_ -= work;
        constexpr std::size_t most_pieces = 16'384;
        if (shared.pieces.size() == most_pieces) shared.pieces.clear();
        piece = shared.pieces.emplace(tile, std::make_shared<const Route>(std::move(route))).first;
    }
    agents_.take_piece(index, piece->second);
}

void RouteMover::report(AgentIndex index, Point position) {
    const Agent& agent = agents_[index];
    const Walker& walker = agents_.walker(index);
    const Grid& grid = grid_of(walker);
    const Point tile = tile_at(position);
    agents_.set_reported(index, agent.speed == 0 ? std::optional(position) : std::nullopt);
    if (agents_.solid) agents_.displaced.push_back(index);
    if (agent.speed == 0 && keep_up(index, position)) return;

    const Waypoint here = Waypoint::inside(tile, position);
    const bool stands_there = agent.speed > 0 && leg_cost(grid, here, here.to_centre());
    planner_.drop_way(index);
    agents_.put(index, Leg::standing_at(stands_there && !here.centred() ? here : Waypoint{tile}));
    // One that has done what it was told may be moved away.
    if (agent.state == State::arrived && agent.order.type == Order::Type::go)
        agents_.give_order(index, {}, false);
    planner_.plan(index, {Priority::urgent, PlanReason::displaced, true});
}

/// Takes an agent that the game moves along its way, as far as it has come. Returns false if it is
/// neither on that way nor beside it.
bool RouteMover::keep_up(AgentIndex index, Point position) {
    constexpr int most_legs = 64;
    const Agent& agent = agents_[index];
    Walker& walker = agents_.walkers_to_move()[index];
    const Grid& grid = grid_of(walker);
    const Point tile = tile_at(position);
    const auto pass_waypoint = [&] {
        walker.finish_leg(agents_.now());
        see_to(index);
    };

    // How many legs lie before the one that ends in its tile, or else the last that ends beside it.
    std::optional<int> legs;
    std::vector<Point> unused;
    Walker scout = walker;
    for (int ahead = 0; ahead < most_legs; ++ahead) {
        const bool is_there = scout.leg.to.tile() == tile;
        if (is_there || grid.tiles().step_between(tile, scout.leg.to.tile())) legs = ahead;
        if (is_there || !scout.start_next_leg(grid, unused)) break;
    }
    if (scout.leg.to.tile() != tile) {
        if (walker.leg.finished()) return false;
        if (tile == walker.leg.from.tile()) return true;
    }
    if (!legs) return false;

    const auto has_passed = [&] {
        constexpr int near = units_per_tile / 4;
        const Point beyond = position - walker.leg.to.position();
        const Point along = walker.leg.span();
        return squared_distance(beyond, {}) <= near * near ||
               std::int64_t{beyond.x} * along.x + std::int64_t{beyond.y} * along.y >= 0;
    };
    for (int passed = 0; passed < 2 * most_legs; ++passed) {
        const bool is_on_way = agent.state == State::moving || !walker.leg.finished();
        const bool is_in_tile = walker.leg.to.tile() == tile;
        if (!is_on_way || (is_in_tile ? !has_passed() : passed >= *legs)) break;
        pass_waypoint();
    }
    return true;
}

}  // namespace wayfare::pathing::detail
