#include "bindings/python/crowd.hpp"

#include <map>
#include <set>

namespace wayfare::python {
namespace {

std::optional<Point> optional_pair_of(const py::object& given) {
    if (given.is_none()) return std::nullopt;
    const std::vector<int> pair = converted(given, whole_of);
    if (pair.size() != 2) throw py::value_error("a facing or an offset is (x, y)");
    return Point{pair[0], pair[1]};
}

py::object python_pair(std::optional<Point> pair) {
    return pair ? py::make_tuple(pair->x, pair->y) : py::object(py::none());
}

std::uint64_t next_crowd_number() {
    static std::uint64_t last = 0;
    return ++last;
}

}  // namespace

Crowd::Crowd(Pack pack, int threads, const std::vector<SharedGrid>& known)
    : stage(std::move(pack), threads), number_(next_crowd_number()) {
    list_grids(known);
}

const SharedGrid& Crowd::grid(int kind) const {
    stage.kind(kind);
    return grids_[kind];
}

void Crowd::list_grids(const std::vector<SharedGrid>& added) {
    grids_.insert(grids_.end(), added.begin(), added.end());
    std::map<Grid*, SharedGrid> known;
    for (const SharedGrid& shared : grids_) known.emplace(shared.grid.get(), shared);
    grids_.clear();
    for (int kind = 0; kind < stage.kind_count(); ++kind) {
        const std::shared_ptr<Grid>& its = stage.kind(kind).grid;
        grids_.push_back(known.emplace(its.get(), SharedGrid{its}).first->second);
    }
}

std::vector<GridLock> Crowd::lock_grids() const {
    std::set<const Grid*> seen;
    std::vector<GridLock> locks;
    for (const SharedGrid& shared : grids_) {
        if (seen.insert(shared.grid.get()).second) locks.push_back({shared.edits});
    }
    return locks;
}

std::vector<GridLock> Crowd::lock_live_grids() const {
    const auto may_be_broken = [](const SharedGrid& shared) { return shared->has_timed_doors(); };
    if (stage.settings().congestion == 0 && std::ranges::none_of(grids_, may_be_broken)) return {};
    return lock_grids();
}

bool Crowd::contains(Agent agent) const {
    return agent.owner == number_ && stage.navigator().contains(agent.handle);
}

AgentHandle Crowd::own(Agent agent) const {
    if (agent.owner != number_) throw py::value_error("that agent is another navigator's");
    if (!contains(agent))
        throw py::value_error("this navigator has no such agent, or it has been removed");
    return agent.handle;
}

std::vector<AgentHandle> Crowd::own_all(py::handle agents) const {
    if (agents.is_none()) return stage.agents();
    if (py::isinstance<Agent>(agents)) return {own(agents.cast<Agent>())};
    const auto given = converted(agents, [](py::handle agent) {
        if (!py::isinstance<Agent>(agent))
            throw py::type_error(py::str("{!r} is not an agent").format(agent));
        return agent.cast<Agent>();
    });
    // A generator may have removed one that it gave earlier.
    std::vector<AgentHandle> all(given.size());
    std::ranges::transform(given, all.begin(), [&](Agent agent) { return own(agent); });
    return all;
}

std::vector<AgentHandle> Crowd::own_each(py::handle agents, std::size_t count) const {
    std::vector<AgentHandle> all = own_all(agents);
    if (all.size() != count) throw py::value_error("there must be one value for each agent");
    return all;
}

py::list Crowd::python_agents(const std::vector<AgentHandle>& handles) const {
    return list_of(handles, [&](AgentHandle handle) { return python_agent(handle); });
}

Order Crowd::order_of(py::handle given) const {
    if (!py::isinstance(given, python_class("Order")))
        throw py::type_error("that is not an order: make one with Order.go() or the like");
    Order order{.type = named<OrderType>(py::str(given.attr("type")), "type of order"),
                .nearest = py::bool_(given.attr("nearest")),
                .agents = own_all(py::tuple(given.attr("agents"))),
                .places = tiles_on(map(), given.attr("places")),
                .next_stop = static_cast<std::size_t>(whole_of(given.attr("next_stop"))),
                .distance = py::float_(given.attr("distance")),
                .sight = py::bool_(given.attr("sight"))};
    if (detail::has_goal(order)) order.goal = goal_on(map(), given.attr("goal"));
    if (const py::object group = given.attr("group"); !group.is_none()) {
        order.group = {named<Formation::Shape>(py::str(group.attr("shape")), "shape"),
                       optional_pair_of(group.attr("facing")), whole_of(group.attr("abreast")),
                       optional_pair_of(group.attr("offset"))};
    }
    return order;
}

py::object Crowd::python_order(const Order& order) const {
    py::object group = py::none();
    if (order.group) {
        group =
            python_class("Formation")(name_of(order.group->shape), python_pair(order.group->facing),
                                      order.group->abreast, python_pair(order.group->offset));
    }
    return python_class("Order")(
        name_of(order.type), detail::has_goal(order) ? python_goal(order.goal) : py::none(),
        order.nearest, group, py::tuple(python_agents(order.agents)),
        py::tuple(list_of(order.places, [&](Point tile) { return tuple_of(map(), tile); })),
        order.next_stop, order.distance, order.sight);
}

}  // namespace wayfare::python
