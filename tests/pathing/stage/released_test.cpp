// Packs and snapshots that releases have written. Their files are never changed or removed.
//
// The `orders` files hold one small level, with every sort of order. A new version of the formats
// adds a pair of them, which these tests then read as they do the others.

#include <gmock/gmock.h>

#include "pathing/grid/stored_grid.hpp"
#include "pathing/pathing.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/released.hpp"

namespace wayfare::pathing {
namespace {

std::string orders_file(int version, const std::string& extension) {
    return support::released_file("orders-" + std::to_string(version) + extension);
}

Stage restored_from(const std::string& bytes) {
    Stage stage({.kinds = {{.grid = std::make_shared<Grid>(1, 1)}}});
    EXPECT_EQ(stage.restore(bytes), std::nullopt);
    return stage;
}

void expect_the_level_of_orders(const Stage& stage, int version) {
    const NavigatorSettings settings{.search = {Algorithm::astar, Heuristic::euclidean, 1.5},
                                     .field_memory = 1 << 20,
                                     .solid = true};
    EXPECT_EQ(stage.navigator().settings(), settings);
    EXPECT_EQ(stage.settings().budget, 5000);
    EXPECT_EQ(stage.kind(1).name, "cart");
    EXPECT_EQ(stage.kind(1).speed, 6);
    EXPECT_EQ(stage.kind(1).grid->body_width(), 2);

    const Grid& grid = *stage.kind(0).grid;
    EXPECT_EQ(grid.extent(), (Extent{16, 12, 2}));
    EXPECT_EQ(grid.movement(), Movement{.turn_cost = 0.5});
    EXPECT_EQ(grid.count(Cost{1}), 36);
    EXPECT_EQ(grid.cost({3, 3}), Cost{6.5});
    EXPECT_EQ(grid.one_way({4, 11}), OneWay::east);
    const Link stairs{{1, 1}, Place{1, 1, 1}, 3, false, version >= 2 ? "stairs" : ""};
    const Door gate{{8, 9, 1, 3}, true, Timetable{2, 0.5, 0.25}, 0, version >= 2 ? "gate" : ""};
    EXPECT_THAT(grid.links(), testing::ElementsAre(stairs));
    EXPECT_THAT(grid.doors(), testing::ElementsAre(gate));

    const bool has_stage = version >= 2;
    EXPECT_EQ(grid.blocks_sight({8, 0}), !has_stage);
    EXPECT_EQ(stage.settings().crowds, has_stage);
    EXPECT_EQ(stage.settings().congestion, has_stage ? 1.5 : 0);
    ASSERT_EQ(stage.spawners().size(), has_stage ? 1U : 0U);
    if (has_stage) {
        EXPECT_EQ(stage.spawners().front().to, Goal::area({12, 6, 2, 2}).in_sight(3));
    }
}

void expect_the_orders_to_be_carried_out(Stage& stage) {
    const std::vector<AgentHandle> agents = stage.agents();
    std::vector<std::size_t> stops;
    for (int frame = 0; frame < 200; ++frame) {
        stage.advance(0.05);
        if (const std::size_t stop = stage.status(agents[3]).stop;
            stops.empty() || stops.back() != stop)
            stops.push_back(stop);
    }
    EXPECT_EQ(stage.status(agents[0]).tile, Point(Place{4, 4, 1}));
    EXPECT_EQ(stage.status(agents[1]).arrival, Arrival{Outcome::nearest});
    EXPECT_EQ(stage.navigator().goal(agents[2]).range(), 2);
    EXPECT_EQ(stage.status(agents[2]).goal, Point(Place{4, 4, 1}));
    EXPECT_EQ(stage.status(agents[2]).speed, 9);
    stops.resize(4);
    EXPECT_THAT(stops, testing::ElementsAre(1, 2, 0, 1));
}

TEST(ReleasedPacks, OfEveryVersionAreReadWhole) {
    for (int version = 1; version <= detail::newest_version; ++version) {
        SCOPED_TRACE(version);
        Stage stage(read_pack(orders_file(version, ".pack")).pack.value());
        expect_the_level_of_orders(stage, version);
        expect_the_orders_to_be_carried_out(stage);
    }
}

TEST(ReleasedSnapshots, OfEveryVersionAreReadWhole) {
    for (int version = 1; version <= detail::newest_version; ++version) {
        SCOPED_TRACE(version);
        Stage stage = restored_from(orders_file(version, ".snapshot"));
        expect_the_level_of_orders(stage, version);
        EXPECT_EQ(stage.navigator().seconds(), 0.25);
        const AgentHandle to_either = stage.agents().at(4);
        EXPECT_EQ(stage.status(to_either).tile, (Point{15, 1}));
        EXPECT_NEAR(stage.status(to_either).cost_paid, 3, 0.01);
        expect_the_orders_to_be_carried_out(stage);
        EXPECT_EQ(stage.status(to_either).arrival, (Arrival{Outcome::reached, 1}));
    }
}

TEST(ReleasedSnapshots, OfALargeLevelAreReadWholeAndTheirAgentsWalkOn) {
    Stage stage = restored_from(support::released_file("castle.snapshot"));
    EXPECT_EQ(stage.kind(0).grid->extent(), (Extent{52, 40, 3}));
    EXPECT_EQ(stage.navigator().seconds(), 0.05);
    for (int second = 0; second < 120; ++second) stage.advance(1);
    EXPECT_EQ(stage.navigator().counts().arrived, 60);
}

// If this fails, the layout has changed. Take that back, or make it a new version.
TEST(TheNewestPack, IsWrittenJustAsItsKeptFileIs) {
    const std::string pack = orders_file(detail::newest_version, ".pack");
    EXPECT_TRUE(write_pack(read_pack(pack).pack.value()) == pack);
}

// If this fails while the tests above pass, the plans' layout has changed. Raise
// Snapshot::plans_revision, and then replace tests/released/newest-plans.snapshot, alone of those
// files, with a snapshot of any busy stage.
TEST(TheNewestPlans, AreWrittenJustAsTheirKeptFileIs) {
    const std::string snapshot = support::released_file("newest-plans.snapshot");
    EXPECT_TRUE(restored_from(snapshot).snapshot() == snapshot);
}

}  // namespace
}  // namespace wayfare::pathing
