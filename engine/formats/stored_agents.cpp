#include "engine/formats/stored_agents.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "engine/formats/little_endian.hpp"

namespace wayfare {
namespace fields {

/// Orders, and the agents that have them.
struct GivenOrder {
    Orders orders;
    std::vector<AgentId> agents{};
    std::vector<std::size_t> bound_for{};  ///< For a patrol, each agent's next stop.
};

void describe(auto& io, GivenOrder& given) {
    io.required("agents", given.agents);
    describe(io, given.orders);
    io.flag("bound_for", given.bound_for);
}

}  // namespace fields
namespace {

/// Each is stored as a list of the agents that have it.
constexpr std::array<std::pair<const char*, bool SavedAgent::*>, 2> agent_flags{
    {{"walled_in", &SavedAgent::walled_in}, {"from_spawner", &SavedAgent::from_spawner}}};

std::vector<fields::GivenOrder> orders_of(const Scene& scene) {
    std::vector<fields::GivenOrder> orders;
    std::map<const Orders*, std::size_t> places;
    for (AgentId id = 0; id < scene.agents.size(); ++id) {
        const SavedAgent& agent = scene.agents[id];
        if (!agent.orders) continue;
        const auto [place, is_new] = places.try_emplace(&*agent.orders, orders.size());
        if (is_new) orders.push_back({*agent.orders});
        orders[place->second].agents.push_back(id);
        if (const Order& first = agent.orders->all.front();
            first.type == OrderType::patrol && fields::has_short_form(*agent.orders))
            orders[place->second].bound_for.push_back(first.next_stop);
    }
    return orders;
}

void hand_out(const Source& header, const fields::GivenOrder& given, Scene& scene) {
    const SharedOrders shared(given.orders);
    const bool patrols =
        fields::has_short_form(given.orders) && shared->all.front().type == OrderType::patrol;
    OrderPool pool;
    for (std::size_t i = 0; i < given.agents.size(); ++i) {
        if (given.agents[i] >= scene.agents.size())
            header.fail(
                fmt::format("an order is for agent {}, which is not there", given.agents[i]));
        SavedAgent& agent = scene.agents[given.agents[i]];
        agent.orders = shared;
        if (patrols && i < given.bound_for.size())
            pool.give(agent, {Order::patrol(shared->all.front().places, given.bound_for[i])},
                      shared->leave);
    }
}

}  // namespace

void append_agent(std::string& bytes, const SavedAgent& agent) {
    append_little_endian(bytes, agent.kind);
    append_little_endian(bytes, static_cast<std::uint8_t>(agent.roam));
    append_little_endian<std::int32_t>(bytes, agent.goal.x);
    append_little_endian<std::int32_t>(bytes, agent.goal.y);
    for (const double number : {agent.at.x, agent.at.y, agent.speed.value_or(0), agent.cost_paid}) {
        append_little_endian(bytes, std::bit_cast<std::uint64_t>(number));
    }
}

SavedAgent take_agent(const Source& source, std::string_view& bytes) {
    const auto take_real = [&] {
        const auto number = std::bit_cast<double>(take_little_endian<std::uint64_t>(bytes));
        if (!std::isfinite(number)) source.fail("an agent has a place or speed that is no number");
        return number;
    };
    SavedAgent agent;
    agent.kind = take_little_endian<KindId>(bytes);
    const auto roam = take_little_endian<std::uint8_t>(bytes);
    if (roam >= pathing::Names<Roaming>::all.size()) source.fail("an agent roams in no known way");
    agent.roam = static_cast<Roaming>(roam);
    agent.goal = {take_little_endian<std::int32_t>(bytes), take_little_endian<std::int32_t>(bytes)};
    agent.at = {take_real(), take_real()};
    if (const double speed = take_real(); speed != 0) agent.speed = speed;
    agent.cost_paid = take_real();
    return agent;
}

void write_agent_keys(fields::Writer& header, const Scene& scene) {
    if (const auto orders = orders_of(scene); !orders.empty()) header.required("orders", orders);
    for (const auto& [key, flag] : agent_flags) {
        std::vector<AgentId> ids;
        for (AgentId id = 0; id < scene.agents.size(); ++id) {
            if (scene.agents[id].*flag) ids.push_back(id);
        }
        header.flag(key, ids);
    }
}

void read_agent_keys(const Source& source, fields::Reader& header, Scene& scene) {
    std::vector<fields::GivenOrder> orders;
    header.optional("orders", orders);
    for (const fields::GivenOrder& given : orders) hand_out(source, given, scene);
    for (const auto& [key, flag] : agent_flags) {
        std::vector<AgentId> ids;
        header.optional(key, ids);
        for (const AgentId id : ids) {
            if (id < scene.agents.size()) scene.agents[id].*flag = true;
        }
    }
}

}  // namespace wayfare
