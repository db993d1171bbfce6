#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/sim/kind.hpp"
#include "pathing/schedule/names.hpp"
#include "pathing/search/goal.hpp"

namespace wayfare {

/// Agents are numbered from 0 in order of spawning. A number never goes to another agent.
using AgentId = std::uint32_t;

inline constexpr int max_agents = 1'000'000;
inline constexpr std::size_t max_stops = 256;  ///< Of a patrol, and of the tiles of one goal.

/// Where an agent goes next when it arrives.
enum class Roaming { no, anywhere, towns };

/// What an agent was told beyond a plain goal. It follows, patrols, stands or has a goal.
struct Order {
    bool nearest = false;
    std::optional<AgentId> target{};  ///< Whom it follows.
    double within = 1;
    std::vector<Point> stops{};           ///< Those of its patrol.
    bool leave = false;                   ///< Whether its goal takes it off the map.
    std::optional<pathing::Goal> goal{};  ///< If that is more than one tile.
    bool stopped = false;                 ///< Whether it was told to stop.
    bool holds = false;                   ///< Whether it was told to hold its ground.

    friend bool operator==(const Order&, const Order&) = default;
};

/// An order that a whole crowd may have, kept once and compared by its value.
class SharedOrder {
public:
    SharedOrder() = default;
    explicit SharedOrder(Order order)
        : order_(order == Order{} ? nullptr : std::make_shared<const Order>(std::move(order))) {}

    /// Whether it says anything.
    explicit operator bool() const { return order_ != nullptr; }
    const Order& operator*() const {
        static const Order plain;
        return order_ ? *order_ : plain;
    }
    const Order* operator->() const { return &**this; }

    friend bool operator==(const SharedOrder& a, const SharedOrder& b) {
        return a.order_ == b.order_ || *a == *b;
    }

private:
    std::shared_ptr<const Order> order_;
};

/// What is kept of an agent. Its route is planned afresh.
struct SavedAgent {
    KindId kind = 0;
    Location at;  ///< A whole number of 1/1024 tiles.
    Point goal;
    Roaming roam = Roaming::no;
    std::optional<double> speed{};  ///< Without it, its kind's.
    double cost_paid = 0;
    SharedOrder order{};
    int stop = 0;            ///< The one of its patrol that it is bound for.
    bool walled_in = false;  ///< Whether a wall was built over it, and it found no way out.

    friend bool operator==(const SavedAgent&, const SavedAgent&) = default;
};

/// A saved agent of a running simulation. Whom it follows is a number of that simulation too.
struct NumberedAgent : SavedAgent {
    AgentId id = 0;
};

}  // namespace wayfare

template <>
struct wayfare::pathing::Names<wayfare::Roaming> {
    static constexpr auto all = std::to_array<std::string_view>({"no", "anywhere", "towns"});
};
