#include "pathing/navigate/plan/target.hpp"

#include <algorithm>

namespace wayfare::pathing::detail {
namespace {

const Goals& goals_for(Kind& kind, Query query) {
    const auto& known = kind.known_goals;
    if (!known || known->version != kind.grid.version() || known->query.to != query.to ||
        known->query.nearest != query.nearest || known->query.other_goals != query.other_goals ||
        !kind.grid.connected(known->query.from, query.from) ||
        !kind.grid.connected(query.from, known->query.from)) {
        Goals goals = goals_in_reach(kind.grid, query);
        kind.known_goals = {kind.grid.version(), std::move(query), std::move(goals)};
    }
    return kind.known_goals->goals;
}

}  // namespace

std::optional<Target> target_for(Kind& kind, const Order& order, Point from,
                                 std::optional<Point> usual) {
    if (!order.has_other_goals() && kind.grid.connected(from, order.goal))
        return Target{order.goal};
    const Goals& goals = goals_for(kind, order.query_from(from));
    if (goals.tiles.empty()) return std::nullopt;
    const auto rank = [&](Point tile) {
        return std::pair(tile != from && tile != usual, squared_tiles_apart(from, tile));
    };
    return Target{std::ranges::min(goals.tiles, {}, rank), goals.status == Status::partial};
}

std::optional<std::uint32_t> stop_in_reach(Kind& kind, const Order& order, Point from) {
    for (std::size_t later = 0; later < order.places.size(); ++later) {
        const auto stop = static_cast<std::uint32_t>((order.stop + later) % order.places.size());
        const auto target = target_for(kind, {.goal = order.places[stop]}, from, std::nullopt);
        if (target && (later == 0 || target->tile != from)) return stop;
    }
    return std::nullopt;
}

bool is_close_enough(const Order& order, const Waypoint& place) {
    if (order.type != Order::Type::follow) return false;
    const double within = order.within * units_per_tile;
    return static_cast<double>(squared_distance(
               place.position(), Waypoint{order.goal}.position())) <= within * within;
}

}  // namespace wayfare::pathing::detail
