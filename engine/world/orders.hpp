#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/world/geometry.hpp"
#include "pathing/navigate/order.hpp"

// What becomes of goals and orders when their map changes.
namespace wayfare {

using pathing::Order;
using pathing::OrderType;

/// What is left of a goal on a map, if anything.
std::optional<pathing::Goal> clipped(const pathing::Goal& goal, Extent map);
/// The same for orders. A patrol that has lost a stop is left out.
std::vector<Order> clipped(std::vector<Order> orders, Extent map);

/// Orders on a map that is `area` of theirs. Goals and stops that fall off go to the nearest edge,
/// but one of several goals is dropped if another stays.
std::vector<Order> cropped(std::vector<Order> orders, Rect area);

/// Orders with each of their places moved.
std::vector<Order> with_places(std::vector<Order> orders, const std::function<Point(Point)>& moved);

}  // namespace wayfare
