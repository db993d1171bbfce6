// How the members of a group are led along its route, and kept together.

#include <algorithm>
#include <cmath>

#include "pathing/grid/door_times.hpp"
#include "pathing/navigate/agents/sorting.hpp"
#include "pathing/navigate/orders/groups.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int stride = GroupRoute::stride;
constexpr int longest_way = 1024;
// In tiles along the route.
constexpr double longest_lead = 3;  // Beyond that, a member stops until the rest are there.
constexpr double straggling = 5;    // Behind the middle of the group.

/// The stretches of a route where agents that stand would shut the way for those behind.
class Narrows {
public:
    Narrows(const Grid& grid, std::span<const Point> route)
        : grid_(grid), route_(route), known_(route.size(), unknown) {}

    bool any_between(double first, double last) {
        const int end = std::min(static_cast<int>(last) + 1, static_cast<int>(known_.size()));
        for (int i = std::max(0, static_cast<int>(first)); i < end; ++i) {
            if (known_[i] == unknown) known_[i] = is_narrow(i) ? narrow : wide;
            if (known_[i] == narrow) return true;
        }
        return false;
    }

private:
    enum Width : std::uint8_t { unknown, narrow, wide };

    bool is_narrow(int i) const {
        constexpr int wide_enough = 5;
        const Footing footing = Footing::beside(grid_, route_, i);
        const auto room_along = [&](Point step) {
            int room = 1;
            for (const Point way : {step, Point{} - step}) {
                for (Point tile = route_[i] + way;
                     room < wide_enough && grid_.can_stand_on(tile) && footing.allows(grid_, tile);
                     tile = tile + way)
                    ++room;
            }
            return room;
        };
        return std::min(room_along({1, 0}), room_along({0, 1})) < wide_enough ||
               (i > 0 && grid_.takes_link(route_[i - 1], route_[i])) ||
               (grid_.is_open(route_[i]) && is_in_timed_door(grid_, route_[i]));
    }

    const Grid& grid_;
    std::span<const Point> route_;
    std::vector<Width> known_;
};

/// In tiles a second, on the ground that it is on.
double full_pace(const Agents& agents, AgentIndex index) {
    const Cost cost = agents.grid_of(index).walking_cost(agents.walker(index).tile());
    return agents[index].speed / (cost.is_wall() ? 1 : cost.value());
}

struct Marcher {
    double progress;
    double pace;  ///< Its full_pace().
    double speed;
};

/// How far along the route those that keep in step are, and how fast they are to go.
struct Step {
    double middle = 0;
    double hindmost = 0x1p30;
    double pace = 0x1p30;   ///< In tiles a second.
    double speed = 0x1p30;  ///< That of the slowest.
};

/// The group slows down for a straggler, but waits for one that `queues` on its way to the middle.
template <typename Queues>
Step step_of(std::vector<Marcher> marchers, Queues queues) {
    if (marchers.empty()) return {};
    std::ranges::stable_sort(marchers, {}, &Marcher::progress);
    const Marcher& middle = marchers[marchers.size() / 2];
    const auto first = std::ranges::find_if(marchers, [&](const Marcher& one) {
        return one.progress >= middle.progress - straggling ||
               queues(one.progress, middle.progress);
    });
    // A straggler's speed counts, but not the ground that it is on.
    const double slowest = std::ranges::min(marchers, {}, &Marcher::speed).speed;
    const double pace =
        std::min(std::ranges::min_element(first, marchers.end(), {}, &Marcher::pace)->pace,
                 slowest * middle.pace / middle.speed);
    return {middle.progress, first->progress, first == marchers.begin() ? pace : 0.6 * pace,
            slowest};
}

}  // namespace

GroupRoute Groups::route_for(const Group& group, const Member& member) const {
    return {group.route, group.reach, all_.agents.grid_of(member.agent.index),
            all_.agents.obstacles, member.offset};
}

void Groups::join(Group& group, Member& member, bool looks_round_corners) {
    const AgentIndex index = member.agent.index;
    GroupRoute route = route_for(group, member);
    std::vector<Point> way{all_.agents.walker(index).tile()};
    // Once the frame's floods have been long, the rest leave it to the planner.
    constexpr Work most_work = 10'000;
    const bool floods = looks_round_corners && all_.spent < most_work;
    const bool is_there = route.last() == 0 || way.front() == member.place;
    const auto progress = is_there ? GroupRoute::Progress{route.last(), route.last()}
                                   : route.join(way, floods ? &all_.flood : nullptr);
    all_.spent += route.work();
    member.best_at = all_.agents.now();
    if (!progress || all_.agents[index].state == State::buried) {
        if (member.mode != Mode::alone || looks_round_corners)
            send_alone(group, member, Mode::alone);
        return;
    }
    member.mode = Mode::led;
    member.led_to = *progress;
    member.best = progress->station - static_cast<double>(way.size());
    lead_on(group, member, std::move(way), progress->station + stride);
}

/// Leads a member to the station at `station` or just beyond. `way` is what it has left.
void Groups::lead_on(Group& group, Member& member, std::vector<Point> way, int station) {
    GroupRoute route = route_for(group, member);
    const auto is_near_end = [&] { return member.led_to.station + stride >= route.last(); };
    bool has_way = true;
    bool has_place = false;
    while (has_way && !has_place) {
        has_place = member.place && is_near_end() && route.finish(way, *member.place);
        if (has_place || member.led_to.station >= std::min(station, route.last())) break;
        has_way = route.extend(way, member.led_to);
    }
    if (!has_way) return send_alone(group, member, Mode::alone);
    if (has_place) {
        member.mode = Mode::placed;
        member.led_to.station = route.last();
        return all_.lead(member.agent.index, {.is_in_group = true, .arrival = group.arrival}, way);
    }
    // The planner finds the last few steps round a corner, or into a goal of many tiles.
    const int stops_before = member.place ? 0 : group.reach;
    if (member.led_to.station + stops_before >= route.last()) {
        member.led_to.station = route.last();
        return send_alone(group, member, Mode::placed);
    }
    all_.lead(member.agent.index, {.goes_on = true, .is_in_group = true}, way);
}

void Groups::send_alone(const Group& group, Member& member, Mode mode) {
    const AgentIndex index = member.agent.index;
    const Order& order = order_of(group);
    member.mode = mode;
    member.best_at = all_.agents.now();
    all_.agents.set_throttle(index, 1);
    if (member.place &&
        all_.agents.grid_of(index).connected(all_.agents.walker(index).tile(), *member.place))
        return all_.send(index, {.type = Trip::Type::go,
                                 .nearest = true,
                                 .goal = *member.place,
                                 .arrival = group.arrival});
    all_.send(index, {.type = Trip::Type::go,
                      .nearest = order.nearest,
                      .goal = order.goal,
                      .spreads = !order.goal.is_tile()});
    places_.enrol(index);
}

/// How far along the route it is: the station that it is led to, less the steps that it has left.
std::optional<double> Groups::progress_of(const Member& member) const {
    const Agents& agents = all_.agents;
    const AgentIndex index = member.agent.index;
    const Agent& agent = agents[index];
    if (member.mode == Mode::waits || member.mode == Mode::alone || agent.pace() == 0 ||
        (agent.state != State::moving && !agent.trip.goes_on))
        return std::nullopt;
    const bool has_diagonals =
        agents.grid_of(index).tiles().movement.diagonal_rule() != Diagonals::never;
    const std::vector<Point> way = agents.way_ahead(index, longest_way);
    Location from = to_location(agents.place(index).position());
    double left = 0;
    // A smoothed way passes more tiles than it takes steps, so only some tiles are counted.
    for (std::size_t done = 0; done == 0 || done + 1 < way.size();) {
        const std::size_t next = std::min(done + stride, way.size() - 1);
        const Location to = centre_of(way[next]);
        const double across = std::abs(to.x - from.x);
        const double down = std::abs(to.y - from.y);
        left += std::min(has_diagonals ? std::max(across, down) : across + down, 3.0 * stride);
        from = to;
        done = std::max<std::size_t>(next, 1);
    }
    return member.led_to.station - left;
}

/// Solid agents come out of a queue in any order. Rather than push past each other to their own
/// places, two of a kind take each other's.
void Groups::exchange_places(Group& group) {
    constexpr std::size_t most_compared = 32;
    constexpr int near = 3;
    const Agents& agents = all_.agents;
    std::vector<std::pair<Point, Member*>> led;
    for (Member& member : group.members) {
        const Agent& agent = agents[member.agent.index];
        if ((member.mode == Mode::led || member.mode == Mode::placed) && agent.pace() > 0 &&
            member.place && member.exchanges < Member::most_exchanges)
            led.emplace_back(agents.walker(member.agent.index).tile(), &member);
    }
    std::ranges::sort(led);
    std::vector<Member*> moved;
    for (std::size_t i = 0; i < led.size(); ++i) {
        const auto [tile, one] = led[i];
        for (std::size_t j = i + 1; j < std::min(led.size(), i + most_compared); ++j) {
            const auto [other_tile, other] = led[j];
            const Point apart = other_tile - tile;
            const Point wanted = other->offset - one->offset;
            if (squared_distance(apart, {}) > near * near ||
                apart.x * wanted.x + apart.y * wanted.y >= 0 ||
                agents.walker(one->agent.index).kind != agents.walker(other->agent.index).kind)
                continue;
            std::swap(one->offset, other->offset);
            std::swap(one->place, other->place);
            moved.insert(moved.end(), {one, other});
        }
    }
    sort_once_each(moved);
    for (Member* const member : moved) {
        all_.duties[member->agent.index].orders.front().group->offset = member->offset;
        if (member->mode == Mode::placed) ++member->exchanges;
        // Joining leads it on, so one that waits for the rest takes up its place when they set off.
        if (member->mode == Mode::placed || agents[member->agent.index].state == State::moving)
            join(group, *member, true);
    }
}

/// Among houses, those that came first can shut the way to a member's place. If it is among them,
/// it makes do with the tile that it is on.
void Groups::settle(const Group& group, Member& member) {
    const AgentIndex index = member.agent.index;
    const Point tile = all_.agents.walker(index).tile();
    const std::int64_t near = 2 * group.reach + stride;
    if (member.mode != Mode::placed || !member.place ||
        squared_tiles_apart(tile, group.route.back()) > near * near ||
        is_in_timed_door(all_.agents.grid_of(index), tile))
        return;
    member.place = tile;
    member.exchanges = Member::most_exchanges;
    send_alone(group, member, Mode::placed);
}

void Groups::march(Group& group, Time duration) {
    Agents& agents = all_.agents;
    const Time now = agents.now();
    Narrows narrows(all_.kinds[group.kind]->grid, group.route);
    const bool are_solid = agents.walkers().solid_mover != MoverType::along_route;
    if (are_solid) exchange_places(group);

    // Nobody waits for a member that has got no farther for a while.
    std::vector<std::optional<double>> progress;
    std::vector<Marcher> counted;
    for (Member& member : group.members) {
        const AgentIndex index = member.agent.index;
        const Agent& agent = agents[index];
        if (member.mode == Mode::alone && agent.state == State::moving &&
            now > member.best_at + time_per_second && !agent.estimate.goes_round)
            join(group, member, false);
        if (member.mode == Mode::led &&
            (agent.shown_state() == AgentState::stranded || agent.estimate.goes_round))
            send_alone(group, member, Mode::alone);
        const std::optional<double> own = progress.emplace_back(progress_of(member));
        if (!own) continue;
        if (*own > member.best + 0.5 || agent.state == State::arrived) {
            member.best = std::max(member.best, *own);
            member.best_at = now;
        }
        const double patience = 2 + 8 / full_pace(agents, index);
        const double held_up = seconds_of(now - member.best_at);
        if (are_solid && held_up > 2 * patience && !agent.paused()) settle(group, member);
        if (held_up > patience) continue;
        counted.push_back({*own, full_pace(agents, index), agent.speed});
    }
    const Step step = step_of(std::move(counted), [&](double own, double ahead) {
        return are_solid && narrows.any_between(own - group.reach, ahead);
    });
    const auto [middle, hindmost, pace, speed] = step;
    group.next_look = now + time_of(std::min(0.1, 1 / pace));
    const double tiles_a_look = std::min(pace * seconds_of(duration), 64.0);
    const double gain = 0.6 / std::max(1.0, tiles_a_look);

    for (std::size_t i = 0; i < group.members.size(); ++i) {
        Member& member = group.members[i];
        const AgentIndex index = member.agent.index;
        if (!progress[i]) {
            if (member.mode != Mode::waits) agents.set_throttle(index, 1);
            // One that the game moves is led on as it goes.
            if (member.mode == Mode::led && agents[index].state == State::arrived)
                lead_on(group, member, {agents.walker(index).tile()},
                        member.led_to.station + 2 * stride);
            continue;
        }
        const double own = *progress[i];
        const double lead = own - std::min(hindmost, own + straggling);
        const double look = stride + 2 + 2 * tiles_a_look;
        const bool is_in_the_way =
            narrows.any_between(own - group.reach - 2, own + group.reach + look);
        if (member.mode == Mode::led && member.led_to.station < own + look &&
            (lead < (agents[index].state == State::moving ? longest_lead : 1) || is_in_the_way) &&
            !agents[index].request) {
            // A way that ended in a passage would have the others take it for a place to stop.
            auto station = static_cast<int>(own + look) + stride / 2;
            while (station < own + 64 &&
                   narrows.any_between(station - group.reach - 2, station + group.reach))
                station += stride;
            lead_on(group, member, agents.way_ahead(index, longest_way), station);
        }

        const Grid& grid = agents.grid_of(index);
        const bool nears_door =
            grid.has_timed_doors() &&
            std::ranges::any_of(agents.way_ahead(index, stride),
                                [&](Point tile) { return is_in_timed_door(grid, tile); });
        // A solid agent that slowed down would hold up the very ones that it waits for. They get on
        // best at exactly one pace.
        const double behind = std::max(0.0, middle - own - (are_solid ? 1.5 : 0.3));
        const double ahead = are_solid || is_in_the_way ? 0 : std::max(0.0, lead - 0.6);
        const double share = std::max(1 + gain * (behind - ahead), 0.25);
        // Where they file along, one that is pushed on to the verge must not set the pace for all.
        const double throttle = are_solid && is_in_the_way
                                    ? speed / agents[index].speed
                                    : pace * share / full_pace(agents, index);
        agents.set_throttle(index, nears_door || member.mode == Mode::alone
                                       ? 1
                                       : std::clamp(throttle, least_throttle, 1.0));
    }
}

}  // namespace wayfare::pathing::detail
