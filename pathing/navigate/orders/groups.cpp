#include "pathing/navigate/orders/groups.hpp"

#include <algorithm>
#include <cmath>

#include "pathing/grid/walk.hpp"
#include "pathing/navigate/agents/sorting.hpp"
#include "pathing/navigate/archiving.hpp"
#include "pathing/navigate/orders/formations.hpp"

namespace wayfare::pathing::detail {
namespace {

int reach_of(const Group& group) {
    int reach = 0;
    for (const Group::Member& member : group.members)
        reach = std::max({reach, std::abs(member.offset.x), std::abs(member.offset.y)});
    return reach;
}

/// Nothing if a wall has closed it.
std::optional<Distance> cost_of(const Grid& grid, std::span<const Point> route) {
    if (!grid.is_open(route.front())) return std::nullopt;
    const Walk walk = walk_steps(grid, route);
    return walk.places == route.size() ? std::optional(walk.cost) : std::nullopt;
}

}  // namespace

void Groups::form() {
    sort_once_each(newcomers_);
    std::map<Order, std::vector<AgentIndex>> by_order;
    for (const AgentHandle agent : std::exchange(newcomers_, {})) {
        const Duty* const duty = all_.agents.contains(agent) ? all_.duty_of(agent.index) : nullptr;
        if (duty == nullptr || !duty->order().group) continue;
        Order order = duty->order();
        order.group->offset.reset();
        by_order[order].push_back(agent.index);
    }
    for (const auto& [order, agents] : by_order) form_group(agents);

    drop_leavers();
    for (Group& group : groups_) {
        if (!group.scout && group.route.empty() && !finishes_a_step(group)) send_scout(group);
    }
}

/// Agents that go tile by tile keep their shape best if they all set off at the same moment.
bool Groups::finishes_a_step(const Group& group) const {
    return std::ranges::any_of(group.members, [&](const Member& member) {
        const Agent& agent = all_.agents[member.agent.index];
        const Walker& walker = all_.agents.walker(member.agent.index);
        return walker.mover == MoverType::tile_by_tile && !agent.paused() &&
               !walker.leg.finished() && walker.rate > 0 && agent.trip.goal == walker.tile() &&
               agent.trip.goes_on && all_.agents.now() < group.scouts_since + 2 * time_per_second;
    });
}

void Groups::form_group(std::span<const AgentIndex> agents) {
    const Order order = all_.duties[agents.front()].order();
    std::vector<Footprint> footprints;
    for (const AgentIndex index : agents)
        footprints.push_back({&all_.agents.grid_of(index), all_.agents.walker(index).tile(),
                              all_.duties[index].order().group->offset});
    choose_offsets(footprints, *order.group, order.goal.anchor());
    all_.spent += 4 * std::ssize(agents);

    Group group{.number = formed_ = std::max(1U, formed_ + 1), .scouts_since = all_.agents.now()};
    const Point middle = footprints.front().tile - *footprints.front().offset;
    bool is_in_shape = true;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        Duty& duty = all_.duties[agents[i]];
        duty.group = group.number;
        duty.orders.front().group->offset = footprints[i].offset;
        group.members.push_back({all_.agents.handle_of(agents[i]), *footprints[i].offset});
        is_in_shape = is_in_shape && footprints[i].tile - *footprints[i].offset == middle;
    }
    group.reach = reach_of(group);

    // A group that had arrived in a saved game stays as it is.
    const std::uint16_t kind = all_.agents.walker(agents.front()).kind;
    const Grid& grid = all_.kinds[kind]->grid;
    const std::optional<Target> target =
        is_in_shape && grid.is_open(middle)
            ? all_.kinds[kind]->targets.choose(order.goal, order.nearest, middle, middle)
            : std::nullopt;
    if (target && target->tile == middle) {
        take_route(group, {middle},
                   {target->falls_short ? Outcome::nearest : Outcome::reached,
                    order.goal.part_at(grid, middle).value_or(0)},
                   kind);
    }
    groups_.push_back(std::move(group));
}

/// The scout is one that can get there, and of the widest kind. At first it is at the middle of the
/// group, and later at the back.
void Groups::send_scout(Group& group) {
    Agents& agents = all_.agents;
    const Order& order = order_of(group);
    const auto rank = [&](const Member& member) {
        const AgentIndex index = member.agent.index;
        const Point tile = agents.walker(index).tile();
        Kind& kind = *all_.kinds[agents.walker(index).kind];
        const bool is_led = member.mode == Mode::led;
        return std::tuple(agents[index].state == State::buried,
                          !kind.targets.choose(order.goal, false, tile), agents[index].pace() == 0,
                          member.mode == Mode::alone, -kind.grid.body_width(),
                          !is_led && member.mode != Mode::waits,
                          is_led ? member.led_to.station / (2 * GroupRoute::stride) : 0,
                          squared_distance(member.offset, {}));
    };
    std::vector<decltype(rank(group.members.front()))> ranks;
    std::ranges::transform(group.members, std::back_inserter(ranks), rank);
    Member& scout = group.members[std::ranges::min_element(ranks) - ranks.begin()];
    all_.spent += std::ssize(ranks);

    group.scout = scout.agent;
    group.scouts_since = agents.now();
    scout.mode = Mode::waits;
    // It must not run ahead of the others meanwhile.
    double slowest = agents[scout.agent.index].speed;
    for (const Member& member : group.members) {
        if (const double pace = agents[member.agent.index].pace(); pace > 0)
            slowest = std::min(slowest, pace);
    }
    if (slowest > 0)
        agents.set_throttle(scout.agent.index,
                            std::max(slowest / agents[scout.agent.index].speed, least_throttle));
    all_.send(
        scout.agent.index,
        {.type = Trip::Type::go, .nearest = order.nearest, .goal = order.goal, .goes_on = true});
}

void Groups::await_route(Group& group) {
    constexpr Time patience = time_per_second / 2;
    Agents& agents = all_.agents;
    const AgentIndex scout = group.scout->index;
    const Agent& agent = agents[scout];
    const Walker& walker = agents.walker(scout);
    if (agent.shown_state() == AgentState::stranded) {
        // The others find that out for themselves. When a way opens, the scout sets off again.
        group.route.clear();
        group.scouts_since = agents.now();
        const Order& order = order_of(group);
        for (Member& member : group.members) {
            if (member.agent == group.scout) continue;
            member.mode = Mode::waits;
            agents.set_throttle(member.agent.index, 1);
            all_.send(member.agent.index,
                      {.type = Trip::Type::go, .nearest = order.nearest, .goal = order.goal});
        }
        return;
    }
    if (agent.state == State::waiting) return;
    // It may have only the start of a route, or be about to get a better one.
    const std::vector<Point> way = agents.way_ahead(scout, agents.grid_of(scout).extent().area());
    const bool is_whole = agent.state == State::arrived || way.back() == Point(walker.target) ||
                          agent.trip.goal.contains(agents.grid_of(scout), way.back());
    if (!is_whole || (agent.request && agents.now() < group.scouts_since + patience)) return;
    all_.spent += Route::price(static_cast<int>(way.size()));

    const Grid& grid = agents.grid_of(scout);
    const std::optional<Distance> cost = cost_of(grid, way);
    if (!cost) return;
    const Goal goal = agent.trip.goal;
    const Arrival arrival{agent.falls_short ? Outcome::nearest : Outcome::reached,
                          goal.part_at(grid, way.back()).value_or(0)};
    if (!group.route.empty()) {
        // The scout's route lies to one side of the group's, so only a clear gain is worth taking.
        const std::span<const Point> rest = std::span(group.route).subspan(hindmost_of(group));
        const Distance slack =
            *cost / 20 + (group.reach + GroupRoute::stride) * *cost / std::ssize(way);
        const std::optional<Distance> old = cost_of(all_.kinds[group.kind]->grid, rest);
        if (old && *old <= *cost + slack && arrival == group.arrival) {
            group.planned_at = agents.now();
            group.may_gain = false;
            group.scout.reset();
            return join(group,
                        *std::ranges::find(group.members, agents.handle_of(scout), &Member::agent),
                        true);
        }
    }
    // Gates that open and shut in turn could send a group to and fro for ever. An agent by itself
    // has a StallGuard.
    constexpr int most_setbacks = 4;
    group.setbacks = *cost < group.least_cost ? 0 : group.setbacks + 1;
    group.least_cost = std::min(group.least_cost, *cost);
    group.is_broken_up = group.setbacks > most_setbacks;
    take_route(group, way, arrival, walker.kind);
}

void Groups::take_route(Group& group, std::vector<Point> route, Arrival arrival,
                        std::uint16_t kind) {
    const Grid& grid = all_.kinds[kind]->grid;
    group.route = std::move(route);
    group.arrival = arrival;
    group.kind = kind;
    group.checked_on = grid.version();
    group.planned_at = all_.agents.now();
    group.may_gain = false;
    group.scout.reset();
    group.next_look = 0;
    choose_places(group);
    for (Member& member : group.members) {
        member.led_to = {};
        member.best = member.exchanges = 0;
        group.is_broken_up ? send_alone(group, member, Mode::alone) : join(group, member, true);
    }
}

/// At a goal of many tiles, WorkingPlaces does that.
void Groups::choose_places(Group& group) {
    Agents& agents = all_.agents;
    const Goal& goal = order_of(group).goal;
    for (Member& member : group.members) member.place.reset();
    if (group.arrival.outcome == Outcome::reached &&
        (goal.range() > 0 || goal.parts().front().area() > 1))
        return;

    const Point middle = group.route.back();
    const Rect around = Rect{middle.x, middle.y, 1, 1}.grown(2 * group.reach + 8);
    std::set<Point> taken;
    const auto take = [&](AgentIndex index, Point tile) {
        if (around.contains(tile))
            for_each_tile(agents.grid_of(index).body_at(tile),
                          [&](Point one) { taken.insert(one); });
    };
    for (const AgentHandle other : agents.finder().in_area(around)) {
        const Duty* const duty = all_.duty_of(other.index);
        if (all_.has_arrived(other.index) && (duty == nullptr || duty->group != group.number))
            take(other.index, agents.walker(other.index).tile());
    }
    for (const Group& other : groups_) {
        for (const Member& member : other.members) {
            const Duty* const duty =
                agents.contains(member.agent) ? all_.duty_of(member.agent.index) : nullptr;
            if (member.place && duty != nullptr && duty->group == other.number)
                take(member.agent.index, *member.place);
        }
    }

    std::vector<Footprint> footprints;
    footprints.reserve(group.members.size());
    for (const Member& member : group.members)
        footprints.push_back({&agents.grid_of(member.agent.index), {}, member.offset});
    const auto places = places_round(middle, footprints, std::move(taken), all_.flood, all_.spent);
    for (std::size_t i = 0; i < places.size(); ++i) group.members[i].place = places[i];
}

/// The first tile of the route that any member may still need.
int Groups::hindmost_of(const Group& group) const {
    auto hindmost = static_cast<double>(group.route.size() - 1);
    for (const Member& member : group.members) {
        if (member.mode == Mode::led) hindmost = std::min(hindmost, member.best);
    }
    return static_cast<int>(std::max(hindmost, 0.0));
}

void Groups::watch_route(Group& group) {
    constexpr Time between_reviews = 2 * time_per_second;
    Kind* const kind = group.kind < all_.kinds.size() ? all_.kinds[group.kind].get() : nullptr;
    bool is_closed = kind == nullptr || kind->grid.reset_since(group.checked_on);
    if (!is_closed && group.checked_on != kind->grid.version()) {
        const std::span<const Point> rest = std::span(group.route).subspan(hindmost_of(group));
        const std::optional<Distance> cost = cost_of(kind->grid, rest);
        all_.spent += Route::price(static_cast<int>(rest.size()));
        is_closed = !cost;
        const bool is_there = rest.size() <= 2 * GroupRoute::stride;
        group.may_gain =
            group.arrival.outcome == Outcome::nearest
                ? kind->targets.choose(order_of(group).goal, false, rest.back()).has_value()
                : !is_there;
        group.checked_on = kind->grid.version();
    }
    if (is_closed) group.route.clear();
    if (!group.scout &&
        (is_closed || (group.may_gain && all_.agents.now() >= group.planned_at + between_reviews)))
        send_scout(group);
}

/// One that has fallen short of its goal lasts, to go on when a way opens.
bool Groups::is_over(const Group& group) {
    return !group.scout && !group.route.empty() &&
           (group.arrival.outcome == Outcome::reached || group.is_broken_up) &&
           std::ranges::all_of(group.members, [&](const Member& member) {
               return all_.has_arrived(member.agent.index);
           });
}

/// Each order then says where its agent stands.
void Groups::finish(const Group& group) {
    for (const Member& member : group.members) {
        Duty& duty = all_.duties[member.agent.index];
        duty.group = 0;
        all_.agents.set_throttle(member.agent.index, 1);
        if (member.place) duty.orders.front().group->offset = *member.place - group.route.back();
    }
}

/// Those that have been removed, or have another order.
void Groups::drop_leavers() {
    std::erase_if(groups_, [&](Group& group) {
        std::erase_if(group.members, [&](const Member& member) {
            const Duty* const duty =
                all_.agents.contains(member.agent) ? all_.duty_of(member.agent.index) : nullptr;
            return duty == nullptr || duty->group != group.number;
        });
        return group.members.empty();
    });
}

void Groups::carry_on(Time duration) {
    for (Group& group : groups_) {
        if (group.scout && std::ranges::count(group.members, *group.scout, &Member::agent) == 0)
            send_scout(group);
        if (!group.route.empty() && !group.is_broken_up) watch_route(group);
        if (group.scout) await_route(group);
        if (!group.route.empty() && !group.is_broken_up && all_.agents.now() >= group.next_look)
            march(group, duration);
    }
    std::erase_if(groups_, [&](const Group& group) {
        if (!is_over(group)) return false;
        finish(group);
        return true;
    });
}

void Groups::archive(Archive& io) {
    const Time now = all_.agents.now();
    const Extent map = with_all_levels(all_.kinds.front()->known_map());
    io(newcomers_, formed_);
    io.each(groups_, [&](Group& group) {
        io(group.number, group.kind, group.may_gain, group.scout, group.is_broken_up);
        io.tiles(group.route, map);
        const int last = std::max(0, static_cast<int>(group.route.size()) - 1);
        io.each(group.members, [&](Member& member) {
            io(member.agent);
            io.within(member.offset.x, -2 * Grid::max_side, 2 * Grid::max_side);
            io.within(member.offset.y, -2 * Grid::max_side, 2 * Grid::max_side);
            if (io.pass(member.place.has_value()))
                io.tile(member.place ? *member.place : member.place.emplace(), map);
            io.choice(member.mode, Mode::placed);
            io.within(member.exchanges, 0, Member::most_exchanges);
            // These are of no use until it has a route again.
            if (group.route.empty()) return;
            io.within(member.led_to.station, 0, last);
            io.within(member.led_to.anchor, 0, last);
            io.within(member.best, -0x1p30, last);
            io.within(member.best_at, 0, now);
        });
        io.within(group.reach, 0, 2 * Grid::max_side);
        io.choice(group.arrival.outcome, Outcome::stopped);
        io(group.arrival.goal_index, group.least_cost, group.next_look);
        io.within(group.setbacks, 0, 1 << 20);
        io.within(group.planned_at, 0, now);
        io.within(group.scouts_since, 0, now);
        io.require(group.number != 0);
        if (io.pass(group.kind < all_.kinds.size() && all_.kinds[group.kind]) &&
            io.require(group.kind < all_.kinds.size() && all_.kinds[group.kind]) &&
            !group.route.empty())
            io.versions(all_.kinds[group.kind]->grid, group.checked_on);
    });
}

}  // namespace wayfare::pathing::detail
