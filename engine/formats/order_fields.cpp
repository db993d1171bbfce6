// Orders as JSON.

#include <optional>
#include <vector>

#include "engine/formats/fields.hpp"

namespace wayfare::fields {
namespace {

constexpr double usual_flight = 10;
constexpr double usual_range_of_a_home = 5;

struct GroupFields : pathing::Formation {};

void describe(auto& io, GroupFields& group) {
    io.flag("shape", group.shape);
    io.optional("facing", group.facing);
    io.flag("abreast", group.abreast);
    io.optional("offset", group.offset);
}

/// `true` is short for a group that keeps its shape.
void describe_group(Reader& io, std::optional<pathing::Formation>& group) {
    GroupFields fields;
    bool is_group = io.has_object("group");
    is_group ? io.required("group", fields) : io.optional("group", is_group);
    if (is_group) group = fields;
}

void describe_group(Writer& io, const std::optional<pathing::Formation>& group) {
    if (group == pathing::Formation{}) return io.required("group", true);
    if (group) io.required("group", GroupFields{*group});
}

void describe_leader(auto& io, Order& order) {
    AgentId target = order.agents.empty() ? 0 : order.agents.front().index;
    io.required("target", target);
    order.agents = {naming(target)};
    io.optional("within", order.distance);
}

void describe_threats(auto& io, Order& order) {
    std::vector<AgentId> from(order.agents.size());
    std::ranges::transform(order.agents, from.begin(), &pathing::AgentHandle::index);
    io.flag("from", from);
    order.agents.resize(from.size());
    std::ranges::transform(from, order.agents.begin(), naming);
    io.flag("from_places", order.places);
    if (order.type == OrderType::flee || !from.empty() || !order.places.empty())
        io.optional("distance", order.distance);
}

void describe_by_type(auto& io, Order& order) {
    if (order.type == OrderType::go || order.type == OrderType::wander)
        fields::describe(io, order.goal);
    if (order.type == OrderType::go) {
        io.flag("nearest", order.nearest);
        describe_group(io, order.group);
    } else if (order.type == OrderType::follow) {
        describe_leader(io, order);
        io.flag("sight", order.sight);
    } else if (order.type == OrderType::patrol) {
        io.required("stops", order.places);
        io.flag("bound_for", order.next_stop);
    } else if (order.type >= OrderType::flee) {
        describe_threats(io, order);
    }
}

}  // namespace

void describe_details(Reader& io, Order& order) {
    const bool has_threats = io.has("from") || io.has("from_places");
    if (order.type == OrderType::follow) order.distance = 1;
    if (order.type >= OrderType::flee && has_threats) order.distance = usual_flight;
    describe_by_type(io, order);
    if (order.type == OrderType::flee && !has_threats)
        io.fail(R"("from" is missing: give that, or "from_places")");
    if (order.type == OrderType::wander && order.goal.is_tile() && !io.has("within"))
        order.goal = order.goal.within(usual_range_of_a_home);
}

void describe_details(Writer& io, const Order& order) {
    Order copy = order;
    describe_by_type(io, copy);
    // What is left out would be read as something else.
    if (order.type == OrderType::wander && order.goal.is_tile()) io.required("within", 0);
    if (order.type == OrderType::flee && order.places.empty() && order.agents.empty())
        io.required("from", std::vector<AgentId>{});
}

void describe(Reader& io, Order& order) {
    const std::optional<int> type = io.choice("do", order_names);
    if (!type) io.fail(R"(an order needs "do", such as "send" or "patrol")");
    order.type = static_cast<OrderType>(*type);
    describe_details(io, order);
}

void describe(Writer& io, const Order& order) {
    io.required("do", std::string(order_names[static_cast<std::size_t>(order.type)]));
    describe_details(io, order);
}

bool has_short_form(const Orders& orders) {
    if (orders.all.size() != 1) return false;
    const Order& order = orders.all.front();
    return orders.is_one_tile() || order.type == OrderType::patrol ||
           (order.type == OrderType::follow && !order.sight);
}

void describe(Reader& io, Orders& orders) {
    Order trip = Order::go(Point{});
    Order following = Order::follow({});
    std::optional<AgentId> target;
    std::vector<Point> stops;
    io.flag("nearest", trip.nearest);
    io.flag("leave", orders.leave);
    io.optional("target", target);
    io.optional("within", following.distance);
    io.optional("stops", stops);
    following.agents = {naming(target.value_or(0))};
    orders.all = {target ? following : stops.empty() ? trip : Order::patrol(stops)};
    io.optional("orders", orders.all);
    if (orders.is_one_tile() && orders.all.front().goal != Point{})
        io.fail(
            R"(a lone order to go to a tile takes no "orders": the agent's own goal says where)");
}

void describe(Writer& io, const Orders& orders) {
    io.flag("leave", orders.leave);
    if (!has_short_form(orders)) return io.required("orders", orders.all);
    Order order = orders.all.front();
    io.flag("nearest", order.nearest);
    io.flag("stops", order.places);
    if (order.type == OrderType::follow) describe_leader(io, order);
}

}  // namespace wayfare::fields
