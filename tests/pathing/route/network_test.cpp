#include "pathing/route/network.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using support::text_grid;
using Pins = std::vector<Point>;

/// The cost of the cheapest network, from the costs between all pairs of tiles, with no pruning.
double reference_network_cost(const Grid& grid, const Pins& pins) {
    const auto tiles = static_cast<int>(grid.bounds().area());
    std::vector<std::vector<double>> between(tiles, std::vector(tiles, support::no_route));
    for (int tile = 0; tile < tiles; ++tile) {
        const Point at{tile % grid.width(), tile / grid.width()};
        if (grid.is_open(at)) between[tile] = support::reference_costs(grid, at);
    }
    std::vector<std::vector<double>> trees(1U << pins.size(),
                                           std::vector(tiles, support::no_route));
    for (std::size_t pin = 0; pin < pins.size(); ++pin) {
        trees[1U << pin] = between[pins[pin].y * grid.width() + pins[pin].x];
    }
    for (unsigned set = 1; set < trees.size(); ++set) {
        for (int fork = 0; fork < tiles; ++fork) {
            double cost = support::no_route;
            for (unsigned part = (set - 1) & set; part != 0; part = (part - 1) & set) {
                cost = std::min(cost, trees[part][fork] + trees[set ^ part][fork]);
            }
            for (int tile = 0; tile < tiles; ++tile) {
                trees[set][tile] = std::min(trees[set][tile], cost + between[fork][tile]);
            }
        }
    }
    return std::ranges::min(trees.back());
}

void expect_tree_that_joins(const Grid& grid, const Network& network, const Pins& pins) {
    std::set<Point> joined{pins.front()};
    for (std::size_t before = 0; before != joined.size();) {
        before = joined.size();
        for (const auto& [from, to] : network.edges) {
            if (joined.contains(from) || joined.contains(to)) joined.insert({from, to});
        }
    }
    double cost = 0;
    for (const auto& [from, to] : network.edges) cost += support::reference_step(grid, from, to);
    EXPECT_NEAR(network.cost, cost, network.cost * 1e-5);
    EXPECT_EQ(network.edges.size() + 1, joined.size());
    for (const Point pin : pins) EXPECT_TRUE(joined.contains(pin)) << pin;
}

Pins random_pins(support::Dice& dice, const Grid& grid, int count) {
    Pins pins;
    for (int tries = 0; tries < 100 && std::ssize(pins) < count; ++tries) {
        const Point pin = support::random_tile(dice, grid.bounds());
        if (grid.connected(pins.empty() ? pin : pins.front(), pin)) pins.push_back(pin);
    }
    return pins;
}

TEST(Network, ForksWhereThereIsNoPoint) {
    const Network network = connect(Grid(9, 9), Pins{{0, 0}, {8, 0}, {4, 8}});
    EXPECT_EQ(network.status, Status::found);
    EXPECT_NEAR(network.cost, 15.3137, 1e-4);
    EXPECT_EQ(network.bound, 1);
}

TEST(Network, SaysWhyPointsCannotBeJoined) {
    const Grid grid = text_grid("11#1");
    EXPECT_EQ(connect(grid, Pins{{2, 0}, {0, 0}}).status, Status::start_blocked);
    EXPECT_EQ(connect(grid, Pins{{0, 0}, {3, 0}, {9, 9}}).status, Status::goal_blocked);
    const Network apart = connect(grid, Pins{{0, 0}, {1, 0}, {3, 0}});
    EXPECT_EQ(apart.status, Status::unreachable);
    EXPECT_EQ(apart.work, 0);
}

TEST(Network, OfOnePointOrNoneIsEmpty) {
    for (const Pins& pins : {Pins{}, Pins{{1, 0}}, Pins{{1, 0}, {1, 0}}}) {
        const Network network = connect(text_grid("111"), pins);
        EXPECT_EQ(network.status, Status::found);
        EXPECT_TRUE(network.edges.empty());
    }
}

TEST(Network, IsExactOnlyUpToItsLimitOfTiles) {
    const Pins pins{{0, 0}, {8, 0}, {4, 8}};
    EXPECT_EQ(connect(Grid(512, 512), pins).bound, 1);
    EXPECT_DOUBLE_EQ(connect(Grid(513, 512), pins).bound, 4.0 / 3);
}

TEST(Network, KeepsItsBoundOnRandomMaps) {
    support::Dice dice(5);
    for (const Movement movement : support::all_movements()) {
        for (int round = 0; round < static_cast<int>(support::rounds_of(21)); ++round) {
            const Grid grid = support::random_grid(dice, 11, movement);
            const Pins pins = random_pins(dice, grid, 2 + round % 7);
            if (pins.empty()) continue;
            const Network network = connect(grid, pins);
            ASSERT_EQ(network.status, Status::found);
            expect_tree_that_joins(grid, network, pins);
            ASSERT_LT(network.bound, pins.size() <= 6 ? 1.0001 : 2);
            ASSERT_LE(network.cost, reference_network_cost(grid, pins) * network.bound * 1.00001);
        }
    }
}

TEST(NetworkSearch, OffersAnEarlyAnswerAndEndsTheSameInSlices) {
    const Grid grid(9, 9);
    const Pins pins{{0, 0}, {8, 0}, {4, 8}};
    NetworkSearch search(grid);
    search.start(pins);
    while (search.result().status != Status::found) search.advance(1);
    EXPECT_FALSE(search.done());
    EXPECT_GT(search.result().bound, 1);
    expect_tree_that_joins(grid, search.result(), pins);

    while (!search.done()) search.advance(1);
    EXPECT_EQ(search.result().edges, connect(grid, pins).edges);
    EXPECT_EQ(search.result().work, connect(grid, pins).work);
}

TEST(NetworkSearch, EndsUnderEditsAndIsRightWhenStartedAgain) {
    support::Dice dice(6);
    for (int round = 0; round < 60; ++round) {
        Grid grid = support::random_grid(dice, 16);
        const Pins pins = random_pins(dice, grid, 5);
        NetworkSearch search(grid);
        search.start(pins);
        for (int slice = 0; !search.done(); ++slice) {
            ASSERT_LT(slice, 10'000);
            search.advance(200);
            support::random_edit(dice, grid);
        }
        search.start(pins);
        search.advance();
        ASSERT_EQ(search.result().edges, connect(grid, pins).edges);
    }
}

}  // namespace
}  // namespace wayfare::pathing
