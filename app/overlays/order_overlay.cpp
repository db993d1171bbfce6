#include "app/overlays/order_overlay.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace wayfare {
namespace {

constexpr Rgb waypoint_colour = 0x1c7ed6;
constexpr Rgb patrol_colour = 0x5f3dc4;

void draw_range(const MapPainter& painter, const pathing::Goal& goal, Ink ink) {
    for (const Rect part : goal.parts()) {
        if (part.area() > 1 || goal.range() == 0) {
            painter.outline(part.grown(static_cast<int>(goal.range())), 1.5F, ink);
        } else {
            painter.ring(centre_of(Point{part.x, part.y}),
                         static_cast<float>(goal.range() + 0.5) * painter.tile_size(), 1.5F, ink);
        }
    }
}

}  // namespace

void draw_orders(const MapPainter& painter, std::optional<Location> start,
                 std::span<const Order> orders) {
    const Ink faint{colours::white, 0.7};
    std::vector<std::pair<Point, Rgb>> stops;
    const auto lead_to = [&](Point tile) {
        if (start) painter.line(*start, centre_of(tile), 1.5F, faint);
        start = centre_of(tile);
    };
    for (const Order& order : orders) {
        if (order.type == OrderType::go) {
            lead_to(order.goal.anchor());
            stops.emplace_back(order.goal.anchor(), waypoint_colour);
        } else if (order.type == OrderType::patrol) {
            for (const Point stop : order.places) {
                lead_to(stop);
                stops.emplace_back(stop, patrol_colour);
            }
            lead_to(order.places.front());
        } else {
            if (order.type == OrderType::wander) {
                lead_to(order.goal.anchor());
                draw_range(painter, order.goal, faint);
            }
            for (const Point place : order.places)
                draw_range(painter, pathing::Goal(place).within(order.distance), colours::bad);
        }
    }
    for (std::size_t i = stops.size(); i-- > 0;)
        painter.badge(centre_of(stops[i].first), std::to_string(i + 1), stops[i].second);
}

void draw_selected_orders(const MapPainter& painter, const Simulation& simulation,
                          std::span<const AgentId> selection) {
    constexpr std::size_t most_looked_at = 24;
    const std::size_t step = (selection.size() + most_looked_at - 1) / most_looked_at;
    std::vector<std::vector<Order>> drawn;
    for (std::size_t i = 0; i < selection.size(); i += step) {
        std::vector<Order> orders = simulation.orders_of(selection[i]);
        // The route shows where a single trip leads.
        if (orders.empty() || (orders.size() == 1 && orders.front().type == OrderType::go))
            continue;
        for (Order& order : orders) {
            order.group.reset();
            order.next_stop = 0;
        }
        // One that is farther on has only the end of the others' list.
        const auto ends_alike = [&](const std::vector<Order>& other) {
            const auto [own, others] =
                std::mismatch(orders.rbegin(), orders.rend(), other.rbegin(), other.rend());
            return own == orders.rend() || others == other.rend();
        };
        const auto alike = std::ranges::find_if(drawn, ends_alike);
        if (alike == drawn.end()) {
            drawn.push_back(std::move(orders));
        } else if (orders.size() > alike->size()) {
            *alike = std::move(orders);
        }
    }
    for (const std::vector<Order>& orders : drawn) draw_orders(painter, std::nullopt, orders);
}

}  // namespace wayfare
