#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/sim/kind.hpp"
#include "engine/sim/settings.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// What an agent was told beyond a plain goal. It follows, patrols or has a goal.
struct Order {
    bool nearest = false;
    std::optional<AgentId> target{};  ///< Whom it follows.
    double within = 1;
    std::vector<Point> stops{};  ///< Those of its patrol.
    bool leave = false;          ///< Whether its goal takes it off the map.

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
    int stop = 0;  ///< The one of its patrol that it is bound for.

    friend bool operator==(const SavedAgent&, const SavedAgent&) = default;
};

/// What a person placed on a map to study it. None of it acts on the simulation.
struct Annotations {
    std::optional<Point> start{};  ///< The markers.
    std::optional<Point> goal{};
    std::vector<Point> pins{};  ///< The points to join with a network.
    std::string hint{};         ///< A sentence on what to try.

    friend bool operator==(const Annotations&, const Annotations&) = default;
};

/// All that a `.wayfare` file holds, and all that a simulation starts from.
struct Scene {
    World world;
    Settings settings{};
    std::vector<Kind> kinds = standard_kinds();  ///< From 1 to max_kinds.
    std::vector<SavedAgent> agents{};            ///< Numbered from 0 in this order.
    Annotations annotations{};

    friend bool operator==(const Scene&, const Scene&) = default;
};

/// Why a simulation cannot start from this scene, or nothing if it can.
std::optional<std::string> refusal(const Scene& scene);

}  // namespace wayfare
