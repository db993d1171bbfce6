#pragma once

// Random settings and commands, and the checks that hold after every tick whatever those were.

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <map>
#include <numeric>
#include <set>

#include "engine/sim/bridge.hpp"
#include "tests/engine/sim/scenes.hpp"

namespace wayfare::support {

/// Calls `trial` with so many seeds, until one fails, and returns how many that was.
/// WAYFARE_SEEDS and WAYFARE_FIRST_SEED choose a longer run.
inline unsigned for_each_seed(unsigned usual_count, const std::function<void(unsigned)>& trial) {
    const auto number = [](const char* name, unsigned usual) {
        const char* const text = std::getenv(name);
        return text != nullptr ? static_cast<unsigned>(std::stoul(text)) : usual;
    };
    const unsigned first = number("WAYFARE_FIRST_SEED", 0);
    const unsigned count = number("WAYFARE_SEEDS", rounds_of(usual_count));
    for (unsigned seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        trial(seed);
    }
    return count;
}

inline Settings random_settings(Dice& dice) {
    const auto any = [&]<typename Enum>(Enum& value) {
        value = static_cast<Enum>(dice.roll(0, int{pathing::Names<Enum>::all.size()} - 1));
    };
    const std::vector<pathing::Movement> movements = all_movements();
    while (true) {
        Settings settings;
        if (dice.roll(0, 2) > 0) any(settings.search.algorithm);
        if (dice.roll(0, 2) == 0) any(settings.search.heuristic);
        if (dice.roll(0, 7) == 0) any(settings.search.weighting);
        if (dice.roll(0, 2) == 0) settings.search.weight = dice.roll(0, 10) / 2.0;
        if (dice.roll(0, 1) == 0) settings.movement = movements[dice.roll(0, 10)];
        if (dice.roll(0, 1) == 0) any(settings.smoothing);
        if (dice.roll(0, 7) == 0) settings.movement.turn_cost = dice.roll(1, 6) / 2.0;
        if (dice.roll(0, 7) == 0) settings.movement.wall_clearance = 1;
        settings.budget = std::array{60, 500, 20'000}[dice.roll(0, 2)];
        if (!refusal(settings)) return settings;
    }
}

inline command::Set set_to(const Settings& settings) {
    command::Set set;
    for (const char* name :
         {"algorithm", "heuristic", "weight", "weighting", "diagonals", "diagonal_length",
          "neighbours", "smoothing", "turn_cost", "wall_clearance"})
        set.values[&setting_called(name)] = setting_called(name).get(settings);
    return set;
}

/// Another body for one of the kinds.
inline command::SetKind random_body_change(Dice& dice, const Simulation& simulation) {
    Kind kind = simulation.kinds()[dice.roll(0, 1) == 0 ? 0 : simulation.kinds().size() - 1];
    kind.body = random_body(dice);
    return {kind.name, kind};
}

/// A spawner on level 0, which may have an area, other exits and a total.
inline command::SetSpawner random_spawner(Dice& dice, const Simulation& simulation,
                                          const std::string& name) {
    const Rect map = simulation.world().map.bounds();
    Spawner spawner{name, random_tile(dice, map), random_tile(dice, map), 40, 2};
    spawner.leave = dice.roll(0, 1) == 0;
    Dice extras(spawner.at.y * map.width + spawner.at.x);
    if (extras.roll(0, 1) == 0) spawner.set_start(intersection(spawner.start().grown(2), map));
    while (extras.roll(0, 1) == 0) spawner.other_exits.push_back(random_tile(extras, map));
    if (extras.roll(0, 1) == 0) spawner.total = extras.roll(0, 9);
    spawner.speed_spread = extras.roll(0, 1) / 4.0;
    return {name, spawner};
}

/// Changes to levels, arrows, links and doors. Some may be refused.
inline std::vector<Command> random_building_work(Dice& dice, const Simulation& simulation) {
    const World& world = simulation.world();
    const int level = dice.roll(0, world.map.levels() - 1);
    const Rect area = random_area(dice, world.map.bounds());
    const Point from = random_place(dice, *simulation.grid());
    const Point to = random_place(dice, *simulation.grid());
    const std::string name = std::to_string(dice.roll(0, 7));
    const std::vector<std::string> some_kinds(dice.roll(0, 3) / 3, simulation.kinds().back().name);
    switch (dice.roll(0, 11)) {
        case 0:
            return {world.map.levels() < 3 ? Command(command::AddLevel{}) : command::RemoveLevel{}};
        case 1:
            return bridge(world, from, on_level(to, level_of(from)), dice.roll(1, 3));
        case 2:
        case 3:
            return {command::Paint{.rects = {area.grown(3)}, .terrain = "road", .level = level}};
        case 4:
        case 5:
            return {command::Paint{
                .rects = {area}, .level = level, .one_way = static_cast<OneWay>(dice.roll(0, 4))}};
        case 6:
            return {command::RemoveLink{name}, command::RemoveDoor{name}};
        case 7:
            return {command::SetDoor{name, {name, area, level, dice.roll(0, 1) == 0}}};
        case 8:
            return {command::SetDoor{name,
                                     {name, area, level, true,
                                      Timetable{dice.roll(1, 30), dice.roll(1, 30)}, some_kinds}}};
        case 9:
            return {command::SetDoor{
                name, {name, area, level, false, Timetable{dice.roll(1, 30), dice.roll(1, 30)}}}};
        default:
            return {command::SetLink{
                name, {name, from, to, dice.roll(0, 8) / 2.0, dice.roll(0, 2) == 0, some_kinds}}};
    }
}

/// Whether that is all that an agent was told.
inline bool goes_to_a_tile(const Simulation& simulation, AgentId id) {
    const std::vector<Order> orders = simulation.orders_of(id);
    return orders == std::vector{Order::go(orders.front().goal.anchor())};
}

/// An order of any sort for agents from number `first` on, or a change of who is there or of what
/// they believe.
inline Command random_order(Dice& dice, const Simulation& simulation, AgentId first) {
    const auto tile = [&] {
        const TileMap& map = simulation.world().map;
        return random_tile(dice, map.bounds(map.levels() > 1 ? dice.roll(0, map.levels() - 1) : 0));
    };
    const AgentId last = simulation.agent(simulation.agent_count() - 1).id;
    const std::vector<AgentId> some{first + dice.roll(0, 5), std::max(first, last)};
    const AgentId other = dice.roll(0, int(last));
    switch (dice.roll(0, 15)) {
        case 15: {
            std::vector<AgentId> squad(6);
            std::iota(squad.begin(), squad.end(), some[0]);
            const pathing::Formation formation{
                static_cast<pathing::Formation::Shape>(dice.roll(0, 3))};
            const Point goal = tile();
            return command::Give{squad, Order::go_together(goal, formation, true),
                                 dice.roll(0, 2) == 0};
        }
        case 14:
            return command::Give{some, Order::go(tile()), true};
        case 13:
            return command::Give{some, Order::flee({naming(other)}, 6, {tile()})};
        case 12:
            return command::Give{some, Order::wander(pathing::Goal(tile()).within(3))};
        case 11:
            return command::Paint{.rects = {random_area(dice, simulation.world().map.bounds())},
                                  .toll = dice.roll(0, 3) * 4};
        case 10: {
            Kind kind = simulation.kinds().back();
            kind.breaks["wall"] = *(kind.opens_doors = Cost(dice.roll(1, 9)));
            return command::SetKind{kind.name, kind};
        }
        case 9:
            return command::Give{some, Order::hold()};
        case 8:
            return command::Give{some};
        case 7: {
            const pathing::Goal goal = random_goal(dice, *simulation.grid());
            return command::Give{dice.roll(0, 3) == 0 ? std::nullopt : std::optional(some),
                                 Order::go(goal)};
        }
        case 0:
            return command::Give{some, Order::go(tile(), dice.roll(0, 1) == 0)};
        case 1:
            return command::Give{some, Order::follow(naming(other), dice.roll(0, 6) / 2.0)};
        case 2:
            return command::Give{some, Order::patrol({tile(), tile(), tile()})};
        case 3:
            return command::Roam{some, static_cast<Roaming>(dice.roll(0, 2))};
        case 4:
            return command::Remove{{{some[0]}}};
        case 5:
            return command::Replan{};
        default:
            return command::Spawn{.to = tile(), .speed = 90, .nearest = dice.roll(0, 1) == 0};
    }
}

/// Watches that no part of a body is in a wall, and that no agent gets through one.
class BodyWatch {
public:
    /// Only on a map that stays flat can it tell which way an agent came.
    bool checks_ways = true;

    /// Call it after each tick.
    void check(const Simulation& simulation) {
        std::map<KindId, Openings> open;
        for (std::size_t i = 0; i < simulation.agent_count(); ++i) {
            const AgentView agent = simulation.agent(i);
            const pathing::Grid& grid = *simulation.grid(agent.kind);
            if (!open.contains(agent.kind)) open[agent.kind] = openings_of(grid);
            if (!grid.can_stand_on(agent.tile)) {
                ASSERT_EQ(agent.state, AgentState::stranded)
                    << "agent " << agent.id << " is buried";
                tiles_.erase(agent.id);
                continue;
            }
            const double to_middle = grid.body_width() == 2 ? 0.5 : 0;
            const auto fits = [&](Location middle) {
                return simulation.settings().steer
                           ? disc_fits(grid, middle, simulation.kinds()[agent.kind].radius())
                           : square_fits(grid, middle);
            };
            ASSERT_TRUE(fits({agent.at.x + to_middle, agent.at.y + to_middle}))
                << "agent " << agent.id << " at " << agent.at.x << "," << agent.at.y;
            ASSERT_TRUE(fits(agent.drawn_at)) << "agent " << agent.id << " as drawn";
            const auto [before, is_first] = tiles_.try_emplace(agent.id, agent.tile);
            ASSERT_TRUE(!checks_ways || joined(grid, open_[agent.kind], before->second, agent.tile))
                << "agent " << agent.id << " went from " << before->second << " to " << agent.tile;
            before->second = agent.tile;
        }
        open_ = std::move(open);
    }

private:
    using Openings = std::vector<char>;  // Row by row.

    static Openings openings_of(const pathing::Grid& grid) {
        Openings open;
        open.reserve(grid.bounds().area());
        for_each_tile(grid.bounds(),
                      [&](Point tile) { open.push_back(grid.is_open(tile) ? 1 : 0); });
        return open;
    }

    static bool disc_fits(const pathing::Grid& grid, Location middle, double radius) {
        constexpr double rounding = 0.02;
        // Rules that let a step cut a corner let a body brush it.
        if (grid.movement().diagonals > pathing::Diagonals::strict)
            radius = (grid.body_width() - 1) / 2.0;
        bool fits = true;
        const Rect under{static_cast<int>(std::lround(middle.x)),
                         static_cast<int>(std::lround(middle.y)), 1, 1};
        for_each_tile(under.grown(2), [&](Point tile) {
            const double gap = std::hypot(std::max(std::abs(middle.x - tile.x) - 0.5, 0.0),
                                          std::max(std::abs(middle.y - tile.y) - 0.5, 0.0));
            fits = fits && (gap >= radius - rounding || !grid.ground(tile).is_wall());
        });
        return fits;
    }

    static bool square_fits(const pathing::Grid& grid, Location middle) {
        constexpr double rounding = 0.002;
        const double half = grid.body_width() == 1 ? 0 : grid.body_width() / 2.0 - rounding;
        const auto tile_of = [](double place) { return static_cast<int>(std::floor(place + 0.5)); };
        for (int y = tile_of(middle.y - half); y <= tile_of(middle.y + half); ++y) {
            for (int x = tile_of(middle.x - half); x <= tile_of(middle.x + half); ++x) {
                if (grid.ground({x, y}).is_wall()) return false;
            }
        }
        return true;
    }

    /// Whether tiles that are open, or were a tick ago, lead from one tile to another.
    static bool joined(const pathing::Grid& grid, const Openings& were_open, Point from, Point to) {
        if (from == to || grid.connected(from, to)) return true;
        std::set<Point> seen{from};
        for (std::vector<Point> edge{from}; !edge.empty();) {
            const Rect around = Rect{edge.back().x, edge.back().y, 1, 1}.grown(1);
            edge.pop_back();
            for_each_tile(intersection(around, grid.bounds()), [&](Point next) {
                if ((grid.is_open(next) || were_open[next.y * grid.width() + next.x] != 0) &&
                    seen.insert(next).second)
                    edge.push_back(next);
            });
        }
        return seen.contains(to);
    }

    std::map<KindId, Openings> open_;
    std::map<AgentId, Point> tiles_;
};

}  // namespace wayfare::support
