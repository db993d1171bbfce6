#include "engine/world/orders.hpp"

#include <algorithm>

#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

bool has_goal(const Order& order) {
    return order.type == OrderType::go || order.type == OrderType::wander;
}

/// The goal with each part changed, less those that become empty; nothing if all do.
template <typename Change>
std::optional<pathing::Goal> with_parts(const pathing::Goal& goal, Change change) {
    std::vector<Point> tiles;
    Rect last;
    for (const Rect part : goal.parts()) {
        if (change(part).empty()) continue;
        last = change(part);
        tiles.push_back({last.x, last.y});
    }
    if (tiles.empty()) return std::nullopt;
    const pathing::Goal changed =
        tiles.size() == 1 ? pathing::Goal::area(last) : pathing::Goal::any_of(tiles);
    return goal.needs_sight() ? changed.in_sight(goal.range()) : changed.within(goal.range());
}

}  // namespace

std::optional<pathing::Goal> clipped(const pathing::Goal& goal, Extent map) {
    return with_parts(goal, [&](Rect part) {
        return level_of(part) < map.levels ? intersection(part, map.bounds(level_of(part)))
                                           : Rect{};
    });
}

std::vector<Order> clipped(std::vector<Order> orders, Extent map) {
    std::vector<Order> kept;
    for (Order& order : orders) {
        const std::optional<pathing::Goal> goal = clipped(order.goal, map);
        const auto lost =
            std::erase_if(order.places, [&](Point tile) { return !map.contains(tile); });
        if (!goal || (lost > 0 && order.type == OrderType::patrol)) continue;
        order.goal = *goal;
        kept.push_back(std::move(order));
    }
    return kept;
}

std::vector<Order> cropped(std::vector<Order> orders, Rect area) {
    for (Order& order : orders) {
        const auto if_it_stays = [&](Rect part) {
            return intersection(on_level(part, 0), area).empty() ? Rect{} : part;
        };
        order.goal = with_parts(order.goal, if_it_stays).value_or(order.goal);
    }
    return with_places(std::move(orders), [&](Point place) {
        return clamped(place, on_level(area, level_of(place))) - Point{area.x, area.y};
    });
}

std::vector<Order> with_places(std::vector<Order> orders,
                               const std::function<Point(Point)>& moved) {
    for (Order& order : orders) {
        std::ranges::transform(order.places, order.places.begin(), moved);
        if (!has_goal(order)) continue;
        order.goal = *with_parts(order.goal, [&](Rect part) {
            return block_between(moved({part.x, part.y}),
                                 moved({part.right() - 1, part.bottom() - 1}));
        });
    }
    return orders;
}

}  // namespace wayfare
