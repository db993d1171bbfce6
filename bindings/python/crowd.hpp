#pragma once

#include "bindings/python/binding.hpp"

namespace wayfare::python {

/// An agent that knows its navigator, so that it is never taken for another's.
struct Agent {
    std::uint64_t owner;
    AgentHandle handle;

    friend bool operator==(const Agent&, const Agent&) = default;
};

/// It keeps its mutex alive, as restoring a snapshot may drop a grid.
struct GridLock {
    std::shared_ptr<std::shared_mutex> mutex;
    std::unique_lock<std::shared_mutex> lock{*mutex};
};

/// Python's Navigator. It keeps the interpreter's lock, so no other thread meets it half way
/// through a call.
class Crowd {
public:
    /// `known` are those of its grids that Python has already.
    Crowd(Pack pack, int threads, const std::vector<SharedGrid>& known = {});

    Stage stage;
    Work work = 0;  ///< That of the last frame.

    const Grid& map() const { return *stage.kind(0).grid; }
    const SharedGrid& grid(int kind) const;
    /// Call it when the kinds have changed.
    void list_grids(const std::vector<SharedGrid>& added = {});

    /// Waits for any searches on other threads, so that the grids may be changed.
    std::vector<GridLock> lock_grids() const;
    /// The same, but only if a frame or a new agent might change them.
    std::vector<GridLock> lock_live_grids() const;

    bool contains(Agent agent) const;
    AgentHandle own(Agent agent) const;
    /// It takes one agent, several, or None for all.
    std::vector<AgentHandle> own_all(py::handle agents) const;
    /// The same, where there must be so many.
    std::vector<AgentHandle> own_each(py::handle agents, std::size_t count) const;
    Agent python_agent(AgentHandle handle) const { return {number_, handle}; }
    py::list python_agents(const std::vector<AgentHandle>& handles) const;

    Order order_of(py::handle order) const;
    py::object python_order(const Order& order) const;

private:
    std::vector<SharedGrid> grids_;
    std::uint64_t number_;
};

void bind_agents(py::class_<Crowd>& type);
void bind_orders(py::class_<Crowd>& type);
void bind_stage(py::class_<Crowd>& type);

}  // namespace wayfare::python
