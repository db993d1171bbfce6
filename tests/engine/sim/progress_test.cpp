// Progress, bodies and no cliff: invariants 8 to 10 of docs/architecture.md.

#include <gtest/gtest.h>

#include "engine/world/generate.hpp"
#include "tests/engine/sim/turmoil.hpp"

namespace wayfare {
namespace {

using namespace support;

/// Travellers on a small map that never stops changing, with one way always open to them.
class Ordeal {
public:
    explicit Ordeal(unsigned seed)
        : dice_(seed),
          ground_(random_ground()),
          simulation_(scene_of(ground_, random_settings(dice_)), 1),
          all_shut_(ground_) {
        const Kind kind{
            .name = "traveller", .speed = 30.0 * dice_.roll(1, 8), .width = random_width()};
        simulation_.apply(command::SetKind{kind.name, kind});
        if (dice_.roll(0, 9) == 0) simulation_.apply(command::Set{{"congestion", 2}});
        all_shut_.set_movement({.neighbours = pathing::Neighbours::four});
        all_shut_.set_body_width(kind.width);
        for (int i = dice_.roll(0, 5); i > 0; --i) add_door();
        for (int& rate : rates_) rate = std::array{0, 0, 1, 3, 20}[dice_.roll(0, 4)];
        add_travellers();
    }

    /// Returns how many travellers arrived.
    int run() {
        constexpr int most_ticks_with_a_way = 4000;
        std::vector<int> ticks_with_a_way(travellers_.size());
        std::set<AgentId> arrived;
        BodyWatch bodies;
        for (int tick = 0; arrived.size() < travellers_.size() && tick < 2 * most_ticks_with_a_way;
             ++tick) {
            disturb(tick);
            simulation_.tick();
            bodies.check(simulation_);
            for (const AgentId id : travellers_) {
                const AgentView agent = *simulation_.find_agent(id);
                if (agent.state == AgentState::arrived) arrived.insert(id);
                if (arrived.contains(id) || !all_shut_.connected(agent.tile, goal_)) continue;
                EXPECT_LT(++ticks_with_a_way[id], most_ticks_with_a_way) << "agent " << id;
            }
            if (testing::Test::HasFailure()) break;
        }
        return static_cast<int>(arrived.size());
    }

private:
    struct Door {
        Rect area;
        int half_period;
        int phase;
    };

    int random_width() { return std::max(1, dice_.roll(-2, 3)); }

    /// Long walls make for short cuts and long ways round.
    pathing::Grid random_ground() {
        // One roll to a statement, so that a seed gives the same map under any compiler.
        const Cost ground(dice_.roll(1, 3));
        const int height = dice_.roll(6, 22);
        pathing::Grid grid(dice_.roll(6, 22), height, ground);
        for (int i = dice_.roll(0, 6); i > 0; --i) {
            const Cost cost(dice_.roll(1, 6));
            grid.fill(random_area(dice_, grid.bounds()), cost);
        }
        for (int i = dice_.roll(0, 3); i > 0; --i) {
            const Point at = random_tile(dice_, grid.bounds());
            const Rect wall = dice_.roll(0, 1) == 0 ? Rect{at.x, 0, 1, grid.height() - 3}
                                                    : Rect{0, at.y, grid.width() - 3, 1};
            grid.fill(wall, Cost::wall());
            walls_.push_back(wall);
        }
        return grid;
    }

    void add_door() {
        const bool in_wall = !walls_.empty() && dice_.roll(0, 3) > 0;
        const Point at = random_tile(
            dice_, in_wall ? walls_[dice_.roll(0, int(walls_.size()) - 1)] : ground_.bounds());
        const int side = all_shut_.body_width();
        const int half_period =
            doors_.empty() || dice_.roll(0, 1) == 0 ? dice_.roll(1, 25) : doors_[0].half_period;
        doors_.push_back({{at.x, at.y, side, side}, half_period, half_period * dice_.roll(0, 1)});
        all_shut_.fill(doors_.back().area, Cost::wall());
    }

    void add_travellers() {
        const Rect bounds = ground_.bounds();
        for (int guess = 0; guess < 100; ++guess) {
            const Point from = random_tile(dice_, bounds);
            goal_ = random_tile(dice_, bounds);
            if (from == goal_ || !all_shut_.connected(from, goal_)) continue;
            // Enough of them share a field.
            const int count = dice_.roll(0, 3) == 0 ? 17 : 2;
            simulation_.apply(command::Spawn{
                .count = count, .at = from, .scatter = 3, .to = goal_, .kind = "traveller"});
            for (int i = 0; i < count; ++i) travellers_.push_back(i);
            simulation_.apply(command::Spawn{.count = 3, .roam = Roaming::anywhere, .speed = 90});
            return;
        }
    }

    void disturb(int tick) {
        for (const Door& door : doors_) {
            if ((tick + door.phase) % door.half_period != 0) continue;
            const bool shuts = (tick + door.phase) / door.half_period % 2 == 1;
            simulation_.apply(paint_of(door.area, shuts ? Cost::wall() : Cost{1}));
        }
        const auto due = [&](int which) { return rates_[which] > 0 && tick % rates_[which] == 0; };
        if (due(0)) paint_costs();
        if (due(1)) try_to_apply(command::Set{{"weight", dice_.roll(0, 10) / 2.0}});
        if (due(2)) simulation_.apply(command::Give{travellers_, Order::go(goal_)});
        if (due(3)) simulation_.apply(command::Replan{travellers_});
        if (due(4) && simulation_.agent_count() < 30)
            simulation_.apply(random_order(dice_, simulation_, AgentId(travellers_.size())));
        if (due(5)) {
            // New rules of movement do restart a search, so they come seldom.
            const Settings wanted = random_settings(dice_);
            command::Set set = set_to(wanted);
            if (tick % 100 != 0)
                set = {{"algorithm", wanted.search.algorithm},
                       {"heuristic", wanted.search.heuristic},
                       {"smoothing", wanted.smoothing}};
            set.values[&setting_called("budget")] = std::array{60, 500, 20'000}[dice_.roll(0, 2)];
            set.values[&setting_called("guide_memory")] = dice_.roll(0, 9) == 0 ? 0 : 128;
            try_to_apply(set);
        }
    }

    void paint_costs() {
        command::Paint paint{.cost = Cost(dice_.roll(1, 6))};
        for_each_tile(random_area(dice_, ground_.bounds()), [&](Point tile) {
            if (!all_shut_.ground(tile).is_wall()) paint.rects.push_back({tile.x, tile.y, 1, 1});
        });
        simulation_.apply(paint);
    }

    void try_to_apply(const command::Set& set) {
        if (!refusal(changed(simulation_.settings(), set))) simulation_.apply(set);
    }

    Dice dice_;
    std::vector<Rect> walls_;
    pathing::Grid ground_;
    Simulation simulation_;
    pathing::Grid all_shut_;
    std::vector<Door> doors_;
    std::array<int, 6> rates_{};  // Ticks between disturbances of each sort; 0 for never.
    std::vector<AgentId> travellers_;
    Point goal_;
};

TEST(Progress, IsMadeWhateverKeepsChangingAndNoBodyEntersAWall) {
    unsigned arrivals = 0;
    const unsigned seeds =
        for_each_seed(300, [&](unsigned seed) { arrivals += Ordeal(seed).run(); });
    EXPECT_GE(arrivals, 4 * (seeds / 100 * 100));
}

TEST(Progress, IsMadeByAgentsThatAreToldToReplanAsOftenAsTheirDoorShuts) {
    EXPECT_EQ(Ordeal(763).run(), 2);
}

TEST(Progress, IsMadeByACrowdThatItsFieldKeepsTurningRoundInMidStep) {
    EXPECT_EQ(Ordeal(32'538).run(), 17);
}

TEST(Progress, IsMadeOnALeaderThatNeverStops) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        pathing::Grid grid(30, 30, Cost{2});
        grid.fill({5, 15, 20, 1}, Cost::wall());
        Simulation simulation(scene_of(grid, random_settings(dice)), 1);
        simulation.apply(command::Set{{"budget", 500}});
        simulation.apply(command::Spawn{.at = Point{29, 0}, .speed = 6});
        simulation.apply(command::Give{{{0}}, Order::patrol({{29, 29}, {29, 0}})});
        simulation.apply(command::Spawn{.at = Point{0, 20}, .speed = 12});
        const bool by_order = seed % 2 == 0;
        if (by_order) simulation.apply(command::Give{{{1}}, Order::follow(naming(0))});
        const auto gap = [&] {
            const Location a = simulation.agent(0).at;
            const Location b = simulation.agent(1).at;
            return std::hypot(a.x - b.x, a.y - b.y);
        };
        while (gap() > 1.6 && simulation.ticks() < 1500) {
            if (!by_order)
                simulation.apply(command::Give{{{1}}, Order::go(simulation.agent(0).tile)});
            simulation.tick();
        }
        EXPECT_LE(gap(), 1.6);
    }
}

TEST(NoCliff, IsMetAtAnyWeightHeuristicOrSmoothing) {
    const World world = generate(Landscape::countryside, 192, 192, 1);
    for (const bool to_one_goal : {false, true}) {
        const auto work_with = [&](const command::Set& set) {
            Simulation simulation(Scene{world}, 1);
            simulation.apply(set);
            simulation.apply(command::Set{{"crowds", false}});
            while (!simulation.guides()->ready()) simulation.tick();
            command::Spawn spawn{.count = 150};
            if (to_one_goal) spawn.to = world.towns.at(0);
            simulation.apply(spawn);
            pathing::Work work = 0;
            for (int tick = 0; tick < 200; ++tick) {
                simulation.tick();
                work += simulation.statistics().last_tick.work;
            }
            EXPECT_EQ(simulation.statistics().last_tick.agents.waiting, 0);
            return work;
        };
        const pathing::Work limit = 10 * work_with({});
        for (const double weight : {0.0, 0.5, 1.01, 5.0})
            EXPECT_LT(work_with({{"weight", weight}}), limit) << weight;
        for (const auto heuristic : {pathing::Heuristic::zero, pathing::Heuristic::manhattan})
            EXPECT_LT(work_with({{"heuristic", heuristic}}), limit) << name_of(heuristic);
        EXPECT_LT(work_with({{"smoothing", pathing::Smoothing::bspline}}), limit);
    }
}

}  // namespace
}  // namespace wayfare
