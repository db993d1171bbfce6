#include "pathing/guide/guide_view.hpp"
#include "pathing/guide/sectors/sector_guide.hpp"
#include "tests/pathing/guide/guided_trips.hpp"

namespace wayfare::pathing {
namespace {

using support::Dice;

constexpr double any_cost = support::no_route;

void prepare_sectors(Guides& guides) {
    guides.require(with_sectors);
    guides.advance();
}

const detail::SectorGuide& sector_guide(const Guides& guides) {
    return *detail::find_guide<detail::SectorGuide>(&guides);
}

void expect_same_table(const detail::LandmarkTable& table, const detail::LandmarkTable& other) {
    ASSERT_EQ(table.rows(), other.rows());
    ASSERT_EQ(table.columns(), other.columns());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        ASSERT_TRUE(std::equal(table.row(row), table.row(row) + table.columns(), other.row(row)))
            << "row " << row;
    }
}

std::vector<int> portals_on(std::string_view side) {
    std::vector<std::uint16_t> costs;
    for (const char tile : side) costs.push_back(tile == '#' ? 0 : (tile - '0') * 100);
    return detail::place_portals(costs, std::vector<std::uint8_t>(costs.size()), 4);
}

TEST(Portals, StandInEveryGapAndOnEveryRoad) {
    EXPECT_EQ(portals_on("###1#####111#"), (std::vector{3, 10}));
    EXPECT_EQ(portals_on("3331333"), std::vector{3});
    EXPECT_EQ(portals_on("1333331"), (std::vector{0, 6}));
    EXPECT_EQ(std::ssize(portals_on("1#1#1#1#1#1#1#1#1#1#1#1#1#1#1#1#1")),
              detail::most_portals_on_a_side);
    EXPECT_TRUE(portals_on("###").empty());
}

TEST(Portals, AreFewOnGroundOfEveryCost) {
    EXPECT_LE(portals_on("191919191919191919191919191919191").size(), 9U);
}

void expect_sectors_as_if_built_afresh(const Guides& guides) {
    Guides afresh(guides.grid());
    prepare_sectors(afresh);
    const detail::Sectors& sectors = sector_guide(guides).sectors();
    for (int i = 0; i < sectors.count(); ++i) {
        ASSERT_TRUE(sectors[i] == sector_guide(afresh).sectors()[i]) << "sector " << i;
    }
    expect_same_table(sector_guide(guides).landmarks().table(),
                      sector_guide(afresh).landmarks().table());
}

TEST(Sectors, GiveARouteThroughoutARepairAndEndAsIfBuiltAfresh) {
    const std::vector<Movement> movements = support::all_movements();
    int over_portals = 0;
    for (unsigned seed = 0; seed < support::rounds_of(30) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = support::random_grid(dice, 130, movements[seed % movements.size()]);
        Guides guides(grid);
        prepare_sectors(guides);
        const auto search = make_search(guides, with_sectors);
        for (int moment = 1; moment <= 16; ++moment) {
            if (dice.roll(0, 1) == 0) support::random_edit(dice, grid);
            const Point from = support::random_tile(dice, grid.bounds());
            const Point to = support::random_tile(dice, grid.bounds());
            search->start({from, to});
            while (!search->done()) {
                guides.advance(dice.roll(0, 3) == 0 ? dice.roll(1, 300) : 0);
                search->advance(dice.roll(1, 100));
            }
            expect_route_within(any_cost, grid, from, to, search->result());
            over_portals += search->result().algorithm == Algorithm::sectors &&
                            search->result().status == Status::found;
        }
        guides.advance();
        expect_sectors_as_if_built_afresh(guides);
    }
    EXPECT_GT(over_portals, static_cast<int>(support::rounds_of(20)));
}

TEST(Sectors, EndAsIfBuiltAfreshOnLevelsWithArrowsLinksAndDoors) {
    for (unsigned seed = 0; seed < support::rounds_of(20) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = support::random_building(dice, 130);
        Guides guides(grid);
        prepare_sectors(guides);
        for (int moment = 0; moment < 16; ++moment) {
            support::random_alteration(dice, grid);
            guides.advance(dice.roll(0, 3000));
        }
        guides.advance();
        expect_sectors_as_if_built_afresh(guides);
    }
}

TEST(Sectors, LoseNoConnectionAmongScatteredWalls) {
    for (const Movement movement : support::all_movements()) {
        Dice dice(3);
        Grid grid(130, 70);
        grid.set_movement(movement);
        const bool squeezes = movement.diagonal_rule() == Diagonals::always;
        for (int i = 0; i < (squeezes ? 7500 : 4400); ++i) {
            grid.set(support::random_tile(dice, grid.bounds()), Cost::wall());
        }
        Guides guides(grid);
        prepare_sectors(guides);
        const auto search = make_search(guides, with_sectors);
        for (int trip = 0; trip < 60; ++trip) {
            const Point from = support::random_tile(dice, {0, 0, 30, 70});
            const Point to = support::random_tile(dice, {100, 0, 30, 70});
            if (!grid.connected(from, to)) continue;
            const Result result = run_search(*search, from, to);
            ASSERT_EQ(result.algorithm, Algorithm::sectors);
            ASSERT_NE(support::reference_price(grid, result.path), support::no_route);
        }
    }
}

TEST(Sectors, StayNearTheBestOnTripsOfEveryLength) {
    const Grid grid = countryside(250, 4);
    Guides guides(grid);
    prepare_sectors(guides);
    const auto search = make_search(guides, with_sectors);
    const auto exact = make_search(grid);
    Dice dice(4);
    double total_excess = 0;
    int trips = 0;
    while (trips < 200) {
        const Point from = support::random_tile(dice, grid.bounds());
        const Point to = support::random_tile(dice, Rect{from.x, from.y, 1, 1}.grown(5 + trips));
        if (from == to || !grid.connected(from, to)) continue;
        const double excess =
            run_search(*search, from, to).cost / run_search(*exact, from, to).cost - 1;
        EXPECT_LE(excess, 0.10) << from << " to " << to;
        total_excess += excess;
        ++trips;
    }
    EXPECT_LE(total_excess / trips, 0.02);
}

TEST(Sectors, StayInUseUnderABrushThatLeavesNoWorkForLandmarks) {
    Grid grid(200, 200, Cost{3});
    Guides guides(grid);
    prepare_sectors(guides);
    const auto search = make_search(guides, with_sectors);
    detail::Workers workers(1);
    for (int tick = 0; tick < 30; ++tick) {
        grid.fill({50 + 3 * tick, 140 - 3 * tick, 4, 4}, tick < 20 ? Cost::wall() : Cost{1});
        guides.advance_pressing(unlimited, workers);
        const Result result = run_search(*search, {10, 10}, {190, 190});
        ASSERT_EQ(result.algorithm, Algorithm::sectors);
        ASSERT_LT(result.work, 3000);
        if (tick % 10 == 9) expect_route_within(1.1, grid, {10, 10}, {190, 190}, result);
    }
}

TEST(Sectors, PatchARouteWhoseSectorsWereRebuiltUnderItsSearch) {
    for (int seed = 1; seed <= 12; ++seed) {
        Grid grid = countryside(200, seed);
        const Point from{5, 5};
        const Point to{194, 194};
        for (const Point end : {from, to}) grid.fill(Rect{end.x, end.y, 1, 1}.grown(5), Cost{1});
        if (!grid.connected(from, to)) continue;
        Guides guides(grid);
        prepare_sectors(guides);
        const auto search = make_search(guides, with_sectors);
        const Result undisturbed = run_search(*search, from, to);

        // Before each slice, a wall or a swamp lands on the route.
        Dice dice(seed);
        detail::Workers workers(1);
        search->start({.from = from, .to = to});
        for (int slice = 0; !search->done(); ++slice) {
            if (slice < 12) {
                const Point tile = undisturbed.path[dice.roll(20, 170)];
                grid.fill({tile.x - 1, tile.y - 1, 3, 3}, slice % 2 == 0 ? Cost::wall() : Cost{9});
                guides.advance_pressing(unlimited, workers);
            }
            search->advance(undisturbed.work / 8);
        }
        if (!grid.connected(from, to)) continue;
        EXPECT_EQ(search->result().algorithm, Algorithm::sectors) << seed;
        expect_route_within(1.25, grid, from, to, search->result());
    }
}

TEST(Sectors, TakeAWeightedSearchRoundALongWallInFewExpansions) {
    Grid grid(160, 160, Cost{2.5});
    grid.fill({64, 0, 1, 160}, Cost{9});
    grid.fill({80, 45, 1, 70}, Cost::wall());
    grid.fill({50, 45, 30, 1}, Cost::wall());
    grid.fill({50, 114, 30, 1}, Cost::wall());
    Guides guides(grid);
    guides.require(with_sectors);
    guides.advance();
    const auto search = make_search(guides, {.algorithm = Algorithm::sectors, .weight = 10});
    const Result result = run_search(*search, {79, 64}, {81, 64});
    EXPECT_EQ(result.status, Status::found);
    EXPECT_EQ(result.algorithm, Algorithm::sectors);
    EXPECT_LT(result.expanded, 500);
}

TEST(Sectors, RebuildOnlyThoseThatAnEditTouches) {
    Grid grid(200, 200);
    Guides guides(grid);
    prepare_sectors(guides);
    const auto rebuilt_for = [&](Point tile) {
        const std::int64_t before = sector_guide(guides).sectors().builds();
        grid.set(tile, Cost::wall());
        guides.advance();
        return sector_guide(guides).sectors().builds() - before;
    };
    EXPECT_EQ(rebuilt_for({33, 63}), 1);
    EXPECT_EQ(rebuilt_for({64, 40}), 2);
    EXPECT_EQ(rebuilt_for({96, 96}), 4);
}

TEST(Sectors, ShowTheirPortalsAndWhichAwaitRepair) {
    Grid grid(65, 20);
    grid.fill({32, 1, 1, 19}, Cost::wall());
    Guides guides(grid);
    EXPECT_TRUE(view_sectors(guides, grid.bounds()).empty());
    prepare_sectors(guides);
    grid.set({40, 5}, Cost{2});
    guides.advance(0);

    const auto views = view_sectors(guides, grid.bounds());
    ASSERT_EQ(views.size(), 2U);
    EXPECT_EQ(views[1].area, (Rect{32, 0, 33, 20}));
    EXPECT_EQ(views[0].portals, (std::vector<Point>{{32, 0}}));
    EXPECT_FALSE(views[0].awaits_repair);
    EXPECT_TRUE(views[1].awaits_repair);
}

TEST(Sectors, HandOverToAStarUntilTheyAreBuilt) {
    const Grid grid(100, 100);
    Guides guides(grid);
    guides.require(with_sectors);
    const auto search = make_search(guides, with_sectors);
    EXPECT_EQ(run_search(*search, {0, 0}, {99, 70}).algorithm, Algorithm::astar);
    guides.advance();
    EXPECT_EQ(run_search(*search, {0, 0}, {99, 70}).algorithm, Algorithm::sectors);
}

}  // namespace
}  // namespace wayfare::pathing
