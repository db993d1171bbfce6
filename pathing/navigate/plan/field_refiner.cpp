#include "pathing/navigate/plan/field_refiner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pathing/grid/door_times.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/navigate/agents/corridor.hpp"
#include "pathing/navigate/plan/joining.hpp"
#include "pathing/search/turning_search.hpp"

namespace wayfare::pathing::detail {
namespace {

/// A field's cost to go, as the estimate of a search.
struct FieldEstimate {
    const FlowDirections& flow;
    /// For a tile that the field has not reached, which is at least as far out as the agent.
    Distance beyond;

    Distance operator()(Point /*tile*/, Index index) const {
        return (flow.state(index) & FlowDirections::known) != 0 ? flow.label(index) : beyond;
    }
    static bool overestimates() { return false; }
    static Work price() { return 0; }
};

/// For a tile that the field knows a way from.
Distance cost_to_go(const FlowField& field, const Grid& grid, Point tile) {
    return FieldEstimate{*field.directions(), no_distance}(tile, grid.tiles().index_of(tile));
}

std::vector<Point> way_from(const FlowField& field, Point tile, int most_steps) {
    return Corridor(nullptr, &field).tiles_from({tile}, most_steps);
}

}  // namespace

Work FieldRefiner::refill(Work allowance) {
    allowance_ = allowance;
    return std::exchange(spent_, 0);
}

/// Nothing if it gives up, as it does before it would hold up a frame for long.
template <typename IsEnd>
std::optional<std::vector<Point>> FieldRefiner::search(const FlowField& field, const Grid& grid,
                                                       Point tile, const Departure& departure,
                                                       IsEnd is_end) {
    constexpr Work most_work = 40'000;
    FieldEstimate estimate{*field.directions(), cost_to_go(field, grid, tile)};
    TurningSearch<FieldEstimate> turning(grid, workspace_, estimate);
    turning.begin(tile, departure, Ranking(), nullptr);
    Allowance allowance{most_work, unlimited};
    std::vector<Point> path;
    const Progress progress = turning.resume(
        allowance, [&](PackedPoint end) { return is_end(unpack(end)); }, path);
    spent_ += most_work - allowance.work;
    return progress == Progress::arrived ? std::optional(std::move(path)) : std::nullopt;
}

std::shared_ptr<const Route> FieldRefiner::stretch(SharedField& shared, const Grid& grid,
                                                   Point tile, int heading, Smoothing smoothing) {
    constexpr int least_steps = 24;
    constexpr int block_side = 32;
    constexpr std::size_t most_kept = 16'384;
    // A smoothed line pays for no turn.
    const std::pair key(tile, smoothing == Smoothing::none ? heading : -1);
    if (const auto kept = shared.stretches.find(key); kept != shared.stretches.end())
        return kept->second;
    if (!has_work_left() || !shared.field.next(tile)) return nullptr;

    std::vector<Point> path = way_from(shared.field, tile, least_steps);
    const auto block_of = [](Point one) { return Point{one.x / block_side, one.y / block_side}; };
    for (const Point block = block_of(path.back()); block_of(path.back()) == block;) {
        const std::optional<Point> next = shared.field.next(path.back());
        if (!next) break;
        path.push_back(*next);
    }
    if (smoothing == Smoothing::none) {
        const Distance enough = cost_to_go(shared.field, grid, path.back());
        const auto is_end = [&](Point end) {
            return end != tile && cost_to_go(shared.field, grid, end) <= enough;
        };
        path = search(shared.field, grid, tile, {heading}, is_end).value_or(path);
    }
    Route route = shape(grid, {tile}, key.second, path, smoothing, spent_);
    if (shared.stretches.size() == most_kept) shared.stretches.clear();
    return shared.stretches[key] = std::make_shared<const Route>(std::move(route));
}

FieldRefiner::DoorLook FieldRefiner::look_at_doors(const FlowField& field, const Grid& grid,
                                                   Point tile, const Departure& departure,
                                                   int most_steps) {
    const auto is_door = [&](Point one) { return is_in_timed_door(grid, one); };
    const auto to_go = [&](Point one) { return cost_to_go(field, grid, one); };
    const auto ahead = [&](Point from) {
        std::vector<Point> way = way_from(field, from, most_steps);
        spent_ += Route::price(static_cast<int>(way.size()));
        return way;
    };
    std::vector<Point> way = ahead(tile);
    // Whether a door can be crossed in time shows only at its far side.
    while (is_door(way.back()) && field.next(way.back())) way.push_back(*field.next(way.back()));
    const auto seen_to = [&](std::size_t step) { return to_go(tile) - to_go(way[step]); };
    const auto door = std::ranges::find_if(way.begin() + 1, way.end(), is_door);
    if (door == way.end()) return {seen_to(way.size() / 2)};

    const auto halfway = static_cast<std::size_t>(door - way.begin()) / 2;
    const auto with_waits = [&](std::span<const Point> path) {
        return cost_after(departure, grid, path) + to_go(path.back());
    };
    const Distance by_field = with_waits(way);
    const Distance waits =
        by_field - to_go(way.back()) - cost_after({departure.heading}, grid, way);
    if (waits < cheapest_step(grid)) return {seen_to(door - way.begin())};

    // A way is known in full once it is past that door, and has no other before it.
    const auto is_end = [&](Point end) {
        return to_go(end) <= to_go(*door) && !enters_timed_door(grid, ahead(end));
    };
    std::optional<std::vector<Point>> path = search(field, grid, tile, departure, is_end);
    if (!path) {
        // It may find a way from nearer the door. A long wait is worth a whole search.
        constexpr double long_wait = 5;
        const double wait = to_cost(waits) / departure.speed;
        if (halfway > 2) return {seen_to(halfway)};
        return {.seen = seen_to(door - way.begin()), .needs_search = wait > long_wait};
    }
    if (with_waits(*path) + cheapest_step(grid) > by_field) return {seen_to(door - way.begin())};
    return {to_go(tile) - to_go(path->back()), std::move(*path)};
}

}  // namespace wayfare::pathing::detail
