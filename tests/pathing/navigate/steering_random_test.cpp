// Steering agents on random buildings, under random edits and orders.

#include <memory>

#include "pathing/navigate/move/steer/headway.hpp"
#include "tests/pathing/navigate/throng.hpp"

namespace wayfare::pathing {
namespace {

using support::Dice;

/// Three kinds on one map: a plain one, a thin or fat one, and one that is two tiles wide.
struct SteeringGame {
    explicit SteeringGame(unsigned seed)
        : dice(seed),
          grid(random_map()),
          wide(grid),
          navigator(grid, {.settings = {.steer = true}}) {
        wide.set_body_width(2);
        kinds = {KindHandle{}, navigator.add_kind(grid), navigator.add_kind(wide)};
        navigator.set_body(kinds[1], {.radius = radii[1] = dice.roll(0, 1) == 0 ? 0.2 : 0.45});
        const int count =
            std::min(30, static_cast<int>(grid.extent().area() - grid.count(Cost::wall())) / 12);
        for (int i = 0; i < count; ++i) add(i == 5 && seed % 3 == 0 ? 2 : i % 4 == 0 ? 1 : 0);
    }

    Grid random_map() {
        const std::vector<Movement> rules = support::all_movements();
        Grid map = support::random_building(
            dice, 24, rules[dice.roll(0, static_cast<int>(rules.size()) - 1)]);
        tame(map);
        return map;
    }

    /// The costliest ground would take minutes to cross.
    static void tame(Grid& map) {
        map.extent().for_each_part(map.extent().all(), [&](Rect level) {
            for_each_tile(level, [&](Point tile) {
                if (const Cost cost = map.ground(tile); !cost.is_wall())
                    map.set(tile, Cost{std::clamp(cost.value(), 1.0, 3.0)});
            });
        });
        std::vector<Link> links = map.links();
        for (Link& link : links) link.cost = std::min(link.cost, 20.0);
        map.set_links(links);
    }

    const Grid& grid_of(AgentHandle agent) const {
        return navigator.kind(agent) == kinds[2] ? wide : grid;
    }

    void add(std::size_t kind) {
        const Point at = support::random_place(dice, kind == 2 ? wide : grid);
        if (const auto agent = navigator.try_add({at, dice.roll(2, 4) * 4.0, kinds[kind]}))
            order(agents.emplace_back(*agent));
    }

    void order(AgentHandle agent) {
        const Grid& its = grid_of(agent);
        const int choice = dice.roll(0, 5);
        if (choice == 0) return navigator.send(agent, support::random_goal(dice, its));
        navigator.send(agent, choice == 1 ? navigator.goal(agents.front()).anchor()
                                          : support::random_place(dice, its));
    }

    void stir() {
        const AgentHandle agent = agents[dice.roll(0, static_cast<int>(agents.size()) - 1)];
        const int choice = dice.roll(0, 29);
        if (choice == 0) {
            Dice same = dice;
            support::random_alteration(dice, grid);
            support::random_alteration(same, wide);
            tame(grid);
            tame(wide);
        }
        if (choice == 1) order(agent);
        if (choice == 2) navigator.set_speed(agent, dice.roll(2, 4) * 4);
        if (choice == 3)
            navigator.report(agent, centre_of(support::random_place(dice, grid_of(agent))));
        if (choice == 4 && agent != agents.front()) navigator.follow(agent, agents.front(), 2);
        if (choice == 5 && agents.size() > 2) {
            navigator.remove(agent);
            std::erase(agents, agent);
            add(0);
        }
    }

    /// One that takes a ramp, or cuts a corner, passes through what is a wall to it.
    bool may_be_crossing(const AgentStatus& status) const {
        const auto is_near = [&](Point end) {
            return std::hypot(end.x - status.location.x, end.y - status.location.y) < 0.8;
        };
        return grid.movement().diagonals > Diagonals::strict ||
               std::ranges::any_of(grid.links(), [&](const Link& link) {
                   return is_near(link.from) || is_near(link.to);
               });
    }

    /// Runs a frame, and checks that nobody has moved into another, into a wall or against an
    /// arrow.
    void frame(Work budget) {
        navigator.advance({0, 0});
        std::vector<AgentStatus> before;
        before.reserve(agents.size());
        for (const AgentHandle agent : agents) before.push_back(navigator.status(agent));
        navigator.advance({1.0 / 60, budget});
        std::vector<std::pair<Location, double>> discs;
        for (std::size_t i = 0; i < agents.size(); ++i) {
            SCOPED_TRACE(testing::Message()
                         << "agent " << agents[i].index << " at " << navigator.seconds());
            const AgentStatus status = navigator.status(agents[i]);
            if (status.walled_in || before[i].walled_in) continue;
            const Location at = status.location;
            const Location from = before[i].location;
            const Grid& its = grid_of(agents[i]);
            const double radius = radii[status.kind.index];
            const double clearance = radius - (its.body_width() - 1) / 2.0;
            if (!may_be_crossing(status) && !may_be_crossing(before[i]) &&
                std::hypot(at.x - from.x, at.y - from.y) < 0.5) {
                ASSERT_GE(room_at(its, at), std::min(clearance, room_at(its, from)) - 0.01);
                ASSERT_FALSE(its.body_width() == 1 &&
                             goes_against(its.one_way(status.tile), from, status))
                    << from.x << "," << from.y << " to " << at.x << "," << at.y;
            }
            const double shift = (its.body_width() - 1) / 2.0;
            for (const auto& [other, its_radius] : discs)
                ASSERT_GE(std::hypot(at.x + shift - other.x, at.y + shift - other.y),
                          radius + its_radius - 0.05);
            discs.emplace_back(Location{at.x + shift, at.y + shift}, radius);
        }
    }

    /// One that has been pushed past the middle of its tile may go back to there.
    static bool goes_against(OneWay arrow, Location from, const AgentStatus& status) {
        const std::array<Point, 5> ways{{{}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
        const Point way = ways[static_cast<std::size_t>(arrow)];
        const auto along = [&](Location place) {
            return (place.x - status.tile.x) * way.x + (place.y - status.tile.y) * way.y;
        };
        const bool comes_from_the_side =
            std::hypot(from.x - status.tile.x, from.y - status.tile.y) > 0.5 && along(from) < 0.5;
        return !comes_from_the_side && along(status.location) < std::min(along(from), 0.0) - 0.006;
    }

    static double room_at(const Grid& map, Location at) {
        double room = 1;
        const Point here{static_cast<int>(std::floor(at.x + 0.5)),
                         static_cast<int>(std::floor(at.y + 0.5))};
        for_each_tile(Rect{here.x, here.y, 1, 1}.grown(1), [&](Point tile) {
            if (!map.is_open(tile))
                room = std::min(room, std::hypot(std::max(std::abs(at.x - tile.x) - 0.5, 0.0),
                                                 std::max(std::abs(at.y - tile.y) - 0.5, 0.0)));
        });
        return room;
    }

    Dice dice;
    Grid grid;
    Grid wide;
    Navigator navigator;
    std::array<KindHandle, 3> kinds;
    std::array<double, 3> radii{0.35, 0.35, 0.85};
    std::vector<AgentHandle> agents;
};

/// Plays a random game to its end, and counts it if that is a jam.
void play(unsigned seed, unsigned& jams) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    SteeringGame game(seed);
    if (game.agents.size() < 3) return;
    const Work budget = seed % 4 == 0 ? 300 : 80'000;
    for (int frame = 0; frame < 150; ++frame) {
        game.stir();
        ASSERT_NO_FATAL_FAILURE(game.frame(budget));
    }
    const auto is_over = [&] {
        const AgentCounts counts = game.navigator.counts();
        return counts.moving + counts.waiting == 0 || counts.jammed > 0;
    };
    while (!is_over() && game.navigator.seconds() < 120)
        ASSERT_NO_FATAL_FAILURE(game.frame(budget));
    EXPECT_TRUE(is_over());
    jams += game.navigator.counts().jammed > 0 ? 1 : 0;
}

TEST(Steering, KeepsApartAndEndsAtRestOrInAJamWhateverHappens) {
    const unsigned seeds = support::rounds_of(24);
    unsigned jams = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) play(seed, jams);
    EXPECT_LE(jams, (seeds + 11) / 12);
}

// As Clang rolls the dice, tile steps in this game take a link that is over within one step.
TEST(Steering, TakesALinkWhileItGoesTileByTile) {
    unsigned jams = 0;
    play(627, jams);
    EXPECT_EQ(jams, 0U);
}

TEST(Headway, EndsInAJamUnlessTheAgentGetsNearerThanEver) {
    detail::Agent agent;
    detail::Headway headway;
    // A round trip of 30 tiles, with a new route each time.
    const auto go_round = [&](int laps) {
        for (int beat = 0; beat < 30 * laps; ++beat) {
            if (headway.count(1)) headway.note(agent, 40 - beat % 30);
        }
    };
    go_round(3);
    EXPECT_FALSE(headway.needs_tile_steps());
    go_round(7);
    EXPECT_TRUE(headway.needs_tile_steps());
    EXPECT_FALSE(headway.is_jammed());
    go_round(10);
    EXPECT_TRUE(headway.has_given_up());

    headway.note(agent, 9);
    EXPECT_FALSE(headway.needs_tile_steps());
    // A way that has become much longer is no lack of headway.
    headway.notice_edit();
    for (int to_go = 900; to_go > 0; --to_go) {
        if (headway.count(1)) headway.note(agent, to_go);
        ASSERT_FALSE(headway.needs_tile_steps());
    }
}

TEST(Headway, IsSharedByNeighboursOnlyWhileOneOfThemGetsOn) {
    std::array<detail::Headway, 2> pair;
    for (int step = 0; step < 400; ++step) {
        for (const std::size_t one : {0, 1}) {
            if (pair[one].count(0.3)) pair[one].share(pair[1 - one]);
        }
    }
    EXPECT_TRUE(pair[0].needs_tile_steps() && pair[1].needs_tile_steps());
    pair[0].share({});
    EXPECT_FALSE(pair[0].needs_tile_steps());
}

}  // namespace
}  // namespace wayfare::pathing
