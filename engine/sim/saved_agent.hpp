#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/sim/kind.hpp"
#include "engine/world/orders.hpp"
#include "pathing/schedule/names.hpp"

namespace wayfare {

/// Agents are numbered from 0 in order of spawning. A number never goes to another agent.
using AgentId = std::uint32_t;

inline constexpr int max_agents = 1'000'000;
inline constexpr std::size_t max_stops = 256;  ///< Of a patrol, and of the tiles of one goal.

/// Where an agent goes next when it arrives.
enum class Roaming { no, anywhere, towns };

/// How the simulator's orders name an agent: by its number, as a pack's do by its index.
inline pathing::AgentHandle naming(AgentId id) {
    return {.index = id};
}

/// All that an agent was told.
struct Orders {
    /// The present one first. If there is only an order to go to one tile, that tile is left out,
    /// and is the SavedAgent::goal. So agents with goals of their own can share the rest.
    std::vector<Order> all{Order::go(Point{})};
    bool leave = false;  ///< Whether its last goal takes it off the map.

    bool is_one_tile() const {
        return all.size() == 1 && all[0].type == OrderType::go && !all[0].group &&
               all[0].goal.is_tile();
    }

    friend auto operator<=>(const Orders&, const Orders&) = default;
};

/// Orders that a whole crowd may have, kept once and compared by their value.
class SharedOrders {
public:
    SharedOrders() = default;
    explicit SharedOrders(Orders orders);

    /// Whether they say more than to go to a tile.
    explicit operator bool() const { return orders_ != nullptr; }
    const Orders& operator*() const;
    const Orders* operator->() const { return &**this; }

    friend bool operator==(const SharedOrders& a, const SharedOrders& b) {
        return a.orders_ == b.orders_ || *a == *b;
    }

private:
    std::shared_ptr<const Orders> orders_;
};

/// What is kept of an agent. Its route is planned afresh.
struct SavedAgent {
    KindId kind = 0;
    Location at;  ///< A whole number of 1/1024 tiles.
    Point goal;   ///< That of its present order to go, or else its own tile.
    Roaming roam = Roaming::no;
    std::optional<double> speed{};  ///< Without it, its kind's.
    double cost_paid = 0;
    SharedOrders orders{};
    bool walled_in = false;     ///< Whether a wall was built over it, and it found no way out.
    bool from_spawner = false;  ///< Whether a spawner sent it, and it has had no other order.

    /// Its orders, with nothing left out.
    std::vector<Order> all_orders() const;

    friend bool operator==(const SavedAgent&, const SavedAgent&) = default;
};

/// Gives saved agents their orders, so that equal orders are shared.
class OrderPool {
public:
    /// With no orders, the agent stops.
    void give(SavedAgent& agent, std::vector<Order> orders, bool leave);
    /// Has an agent's orders name others by new numbers. One that has none has been removed.
    void renumber(SavedAgent& agent,
                  const std::function<std::optional<AgentId>(AgentId)>& number_of);

private:
    std::map<Orders, SharedOrders> known_;
};

/// A saved agent of a running simulation. Its orders name others by that simulation's numbers.
struct NumberedAgent : SavedAgent {
    AgentId id = 0;
};

/// A scene's agents, each with its index as its number.
std::vector<NumberedAgent> numbered(const std::vector<SavedAgent>& agents);
/// Agents as a scene holds them: numbered afresh in this order, and naming only each other.
std::vector<SavedAgent> renumbered(const std::vector<NumberedAgent>& agents);

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::Roaming> {
    static constexpr auto all = std::to_array<std::string_view>({"no", "anywhere", "towns"});
};
