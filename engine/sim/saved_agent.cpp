#include "engine/sim/saved_agent.hpp"

#include <algorithm>

namespace wayfare {
namespace {

const Orders& plain_orders() {
    static const Orders plain;
    return plain;
}

}  // namespace

SharedOrders::SharedOrders(Orders orders)
    : orders_(orders == plain_orders() ? nullptr
                                       : std::make_shared<const Orders>(std::move(orders))) {}

const Orders& SharedOrders::operator*() const {
    return orders_ ? *orders_ : plain_orders();
}

std::vector<Order> SavedAgent::all_orders() const {
    std::vector<Order> all = orders->all;
    if (orders->is_one_tile()) all.front().goal = goal;
    return all;
}

void OrderPool::give(SavedAgent& agent, std::vector<Order> orders, bool leave) {
    if (orders.empty()) orders.emplace_back();
    Orders given{std::move(orders), leave};
    Order& first = given.all.front();
    if (first.type == OrderType::go) agent.goal = first.goal.anchor();
    if (given.is_one_tile()) first.goal = {};
    const auto [known, is_new] = known_.try_emplace(std::move(given));
    if (is_new) known->second = SharedOrders(known->first);
    agent.orders = known->second;
}

void OrderPool::renumber(SavedAgent& agent,
                         const std::function<std::optional<AgentId>(AgentId)>& number_of) {
    if (std::ranges::all_of(agent.orders->all, [](const Order& one) { return one.agents.empty(); }))
        return;
    std::vector<Order> orders = agent.all_orders();
    for (Order& order : orders) {
        for (const pathing::AgentHandle other : std::exchange(order.agents, {})) {
            if (const auto number = number_of(other.index)) order.agents.push_back(naming(*number));
        }
        if (order.type == OrderType::follow && order.agents.empty()) order = {};
    }
    give(agent, std::move(orders), agent.orders->leave);
}

std::vector<NumberedAgent> numbered(const std::vector<SavedAgent>& agents) {
    std::vector<NumberedAgent> all;
    all.reserve(agents.size());
    for (AgentId id = 0; const SavedAgent& agent : agents) all.push_back({agent, id++});
    return all;
}

std::vector<SavedAgent> renumbered(const std::vector<NumberedAgent>& agents) {
    // Few crowds name anybody, so this is filled only when it is first asked.
    std::map<AgentId, AgentId> numbers;
    const std::function number_of = [&](AgentId id) -> std::optional<AgentId> {
        for (auto index = static_cast<AgentId>(numbers.size()); index < agents.size(); ++index)
            numbers.emplace(agents[index].id, index);
        const auto found = numbers.find(id);
        return found != numbers.end() ? std::optional(found->second) : std::nullopt;
    };
    std::vector<SavedAgent> saved(agents.begin(), agents.end());
    OrderPool pool;
    for (SavedAgent& agent : saved) pool.renumber(agent, number_of);
    return saved;
}

}  // namespace wayfare
