// Holds every algorithm to its promise, against the plain reference.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/names.hpp"
#include "tests/support/maps.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

std::vector<SearchOptions> contract_setups() {
    std::vector<SearchOptions> setups{{.heuristic = Heuristic::landmarks}, {.strict_order = true}};
    for (std::size_t i = 0; i < Names<Algorithm>::all.size(); ++i) {
        const SearchOptions options{.algorithm = static_cast<Algorithm>(i)};
        if (!refusal(options, {})) setups.push_back(options);
    }
    return setups;
}

std::string setup_name(const ::testing::TestParamInfo<SearchOptions>& setup) {
    std::string name(name_of(setup.param.algorithm));
    std::ranges::replace(name, '-', '_');
    if (setup.param.heuristic == Heuristic::landmarks) name += "_landmarks";
    return setup.param.strict_order ? name + "_strict" : name;
}

class Contract : public ::testing::TestWithParam<SearchOptions> {
protected:
    static Result run(Search& search, const Query& query, Work slice = unlimited) {
        search.start(query);
        while (!search.done()) search.advance(slice);
        return search.result();
    }

    static Result solve(const Grid& grid, const Query& query, Work slice = unlimited,
                        const SearchOptions& options = GetParam()) {
        Guides guides(grid);
        guides.require(options);
        guides.advance();
        return run(*make_search(guides, options), query, slice);
    }

    static double price(const Grid& grid, const Result& result) {
        return result.algorithm == Algorithm::theta
                   ? price_segments(grid, result.path).value_or(no_route)
                   : reference_price(grid, result.path);
    }

    static void expect_promise(const Grid& grid, const Query& query, const Result& result,
                               double best, const SearchOptions& options = GetParam()) {
        ASSERT_EQ(result.status == Status::found, best != no_route);
        if (best == no_route) return;
        EXPECT_EQ(result.path.front(), query.from);
        EXPECT_TRUE(result.path.back() == query.to ||
                    std::ranges::count(query.other_goals, result.path.back()) > 0);
        EXPECT_NEAR(result.cost, price(grid, result), result.cost * 1e-5 + 1e-5);
        // Only a route at any angle can beat the best route of steps.
        if (result.algorithm != Algorithm::theta) {
            EXPECT_GE(result.cost, best * (1 - 1e-5));
        }
        if (best == 0) return;
        EXPECT_LE(result.cost, best * bound_for(options, grid, result) * (1 + 1e-5) + 1e-5);
    }

    /// `auto` and `sectors` promise no bound, yet must keep to A*'s, or near it over portals.
    static double bound_for(SearchOptions options, const Grid& grid, const Result& result) {
        if (options.algorithm == Algorithm::automatic || options.algorithm == Algorithm::sectors)
            options.algorithm = Algorithm::astar;
        const bool is_plain = grid.is_flat() && grid.movement().turn_cost == 0;
        const double detours = result.algorithm != Algorithm::sectors ? 1
                               : is_plain                             ? 1.2
                                                                      : no_route;
        return promise_of(options, grid.movement()).bound * detours;
    }

    /// A case whose best cost is known, to four decimals.
    static void expect_best(std::string_view map, const Query& query, double best,
                            Movement movement = {}) {
        SCOPED_TRACE(map);
        const Grid grid = text_grid(map, movement);
        EXPECT_NEAR(reference_cost(grid, query.from, query.to), best, 1e-4);
        if (refusal(GetParam(), movement)) return;
        expect_promise(grid, query, solve(grid, query), reference_cost(grid, query.from, query.to));
    }
};

TEST_P(Contract, FindsTheRoadAndAvoidsTheDearTile) {
    expect_best("22222/11111", {{0, 0}, {4, 0}}, 6.2426);
    expect_best("22222/11111", {{0, 0}, {4, 0}}, 7, {Diagonals::never});
    expect_best("11911/11111", {{0, 0}, {4, 0}}, 4.8284);
    expect_best("191/111", {{0, 0}, {2, 0}}, 4, {Diagonals::never});
    expect_best("11/19", {{0, 0}, {1, 1}}, 6);
    expect_best("19991/11111", {{0, 0}, {4, 0}}, 4.8284);
}

TEST_P(Contract, KeepsTheDiagonalRule) {
    expect_best("1#/11", {{0, 0}, {1, 1}}, 2);
    expect_best("1#/11", {{0, 0}, {1, 1}}, 1.4142, {Diagonals::loose});
    expect_best("1#/#1", {{0, 0}, {1, 1}}, 1.4142, {Diagonals::always});
    EXPECT_EQ(solve(text_grid("1#/#1"), {{0, 0}, {1, 1}}).status, Status::unreachable);
}

TEST_P(Contract, SolvesTheTextbookMaps) {
    const auto expect_all = [](std::string_view map, const Query& query,
                               std::array<double, 3> best) {
        expect_best(map, query, best[0], {Diagonals::always, DiagonalLength::textbook});
        expect_best(map, query, best[1], {Diagonals::always});
        expect_best(map, query, best[2]);
    };
    expect_all("1111####/11111###/##1##111/#1111111", {{0, 0}, {7, 3}}, {8.2, 8.2426, 9.4142});
    expect_all(
        "1111#11111/11#1#11111/11###11111/1#1##11111/1##1#11111/"
        "11###11111/1111#11111/1111#11111/1111111111/1111#11111",
        {{1, 2}, {7, 6}}, {11.8, 11.8995, 13.0711});
}

TEST_P(Contract, AnswersWithoutSearchingWhereItCan) {
    const Result cut_off = solve(text_grid("1111#1/1111#1/1111#1"), {{0, 1}, {5, 1}});
    EXPECT_EQ(cut_off.status, Status::unreachable);
    EXPECT_EQ(cut_off.expanded, 0);
    EXPECT_EQ(solve(text_grid("#11"), {{0, 0}, {0, 0}}).status, Status::start_blocked);
    EXPECT_EQ(solve(text_grid("#11"), {{1, 0}, {0, 0}}).status, Status::goal_blocked);
    EXPECT_EQ(solve(text_grid("#11"), {{1, 0}, {3, 0}}).status, Status::goal_blocked);
    const Result there = solve(text_grid("111"), {{1, 0}, {1, 0}});
    EXPECT_EQ(there.status, Status::found);
    EXPECT_EQ(there.path, (std::vector<Point>{{1, 0}}));
    EXPECT_EQ(there.cost, 0);
}

TEST_P(Contract, GoesToTheCheapestOfTheNearestTilesWhenAsked) {
    const Result result =
        solve(text_grid("11111/11#11/11111"), {.from = {4, 1}, .to = {2, 1}, .nearest = true});
    ASSERT_EQ(result.status, Status::partial);
    EXPECT_EQ(result.path.back(), (Point{3, 1}));
    EXPECT_EQ(result.cost, 1);
}

TEST_P(Contract, DoesNotTakeAGoalFarBelowAFlatMapForOneOnAnotherLevel) {
    const Result result =
        solve(Grid(3, 3), {.from = {0, 0}, .to = {1, level_pitch}, .nearest = true});
    ASSERT_EQ(result.status, Status::partial);
    EXPECT_EQ(result.path.back(), (Point{1, 2}));
}

TEST_P(Contract, SaysWhenItReachedItsLimit) {
    const Grid grid = text_grid("11111/####1/11111");
    const Result whole = solve(grid, {{0, 0}, {0, 2}});
    EXPECT_EQ(whole.cost, 10);
    const std::int64_t limit = std::min<std::int64_t>(5, whole.expanded - 1);
    const Result capped = solve(grid, {.from = {0, 0}, .to = {0, 2}, .max_expansions = limit});
    EXPECT_EQ(capped.status, Status::limit_reached);
    EXPECT_LE(capped.expanded, limit);
}

TEST_P(Contract, CanBeCancelledAndStartedAgain) {
    const Grid grid = text_grid("11111/####1/11111");
    const auto search = make_search(grid, GetParam());
    search->start({{0, 0}, {0, 2}});
    search->advance(1);
    search->cancel();
    EXPECT_EQ(search->result().status, Status::cancelled);
    EXPECT_EQ(run(*search, {{4, 0}, {0, 2}}).cost, 6);
}

TEST_P(Contract, KeepsItsPromiseWithEveryRuleHeuristicAndWeight) {
    Dice dice(1);
    for (int round = 0; round < 220; ++round) {
        SCOPED_TRACE(round);
        const Movement movement = all_movements()[round % all_movements().size()];
        SearchOptions options = GetParam();
        if (options.heuristic != Heuristic::landmarks && dice.roll(0, 1) == 0) {
            options.heuristic = static_cast<Heuristic>(dice.roll(0, 4));
        }
        if (dice.roll(0, 1) == 0) options.weight = std::array{0.0, 0.5, 1.05, 3.0}[dice.roll(0, 3)];
        if (dice.roll(0, 3) == 0) options.weighting = Weighting::dynamic;
        if (refusal(options, movement)) options = GetParam();
        if (refusal(options, movement)) continue;

        const Grid grid = random_grid(dice, round % 10 == 0 ? 70 : 24, movement);
        Query query{random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())};
        if (round % 4 == 0) query.other_goals = {random_tile(dice, grid.bounds())};
        double best = reference_cost(grid, query.from, query.to);
        for (const Point goal : query.other_goals) {
            best = std::min(best, reference_cost(grid, query.from, goal));
        }
        expect_promise(grid, query, solve(grid, query, unlimited, options), best, options);
    }
}

TEST_P(Contract, KeepsItsPromiseOrRefusesByNameOnLevelsWithArrowsLinksAndDoors) {
    for (unsigned seed = 0; seed < rounds_of(44) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        SearchOptions options = GetParam();
        if (seed % 3 == 0) options.weight = 1.5;
        const Movement movement = all_movements()[seed % all_movements().size()];
        if (refusal(options, movement)) options = GetParam();
        if (refusal(options, movement)) continue;
        Grid grid = random_building(dice, seed % 4 == 0 ? 100 : 40, movement);
        grid.set_one_way({0, 0, 1, 1}, OneWay::east);
        if (const auto reason = refusal(options, grid)) {
            EXPECT_TRUE(reason->starts_with(name_of(options.algorithm))) << *reason;
            EXPECT_THROW(make_search(grid, options), std::invalid_argument);
            continue;
        }
        if (seed % 7 == 0) grid.set_body_width(2);
        Guides guides(grid);
        guides.require(options);
        const auto search = make_search(guides, options);
        for (int moment = 0; moment < 6; ++moment) {
            SCOPED_TRACE(moment);
            guides.advance(std::array<Work, 4>{unlimited, unlimited, 1, 8000}[dice.roll(0, 3)]);
            const Query query{random_place(dice, grid), random_place(dice, grid)};
            const double best = reference_cost(grid, query.from, query.to);
            if (best != no_route || grid.body_width() == 1)
                expect_promise(grid, query, run(*search, query, 200), best, options);
            random_alteration(dice, grid);
        }
    }
}

TEST_P(Contract, EndsWithAWalkablePathWhenLinksAndArrowsChangeUnderIt) {
    for (unsigned seed = 0; seed < rounds_of(60) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Grid grid = random_building(dice, seed % 4 == 0 ? 80 : 24);
        grid.set_levels(3);
        if (refusal(GetParam(), grid)) return;
        Guides guides(grid);
        guides.require(GetParam());
        guides.advance();
        const Query query{random_place(dice, grid), random_place(dice, grid)};
        const auto search = make_search(guides, GetParam());
        const std::vector<Point> before = find_path(grid, query).path;
        random_alteration(dice, grid);
        seed % 2 == 0 ? search->start(query) : search->mend(query, before);
        for (int edits = 0; edits < 5 && !search->done(); ++edits) {
            random_alteration(dice, grid);
            guides.advance(dice.roll(0, 3000));
            search->advance(dice.roll(1, 60));
        }
        search->advance();
        const Result& result = search->result();
        ASSERT_EQ(result.status == Status::found, grid.connected(query.from, query.to));
        if (result.status != Status::found) continue;
        EXPECT_EQ(result.path.front(), query.from);
        EXPECT_EQ(result.path.back(), query.to);
        EXPECT_NEAR(result.cost, price(grid, result), result.cost * 1e-5 + 1e-5);
    }
}

TEST_P(Contract, CountsTurnsOrRefusesByName) {
    for (unsigned seed = 0; seed < rounds_of(33) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        Movement movement = all_movements()[seed % all_movements().size()];
        if (refusal(GetParam(), movement)) continue;
        movement.turn_cost = std::array{0.01, 0.7, 30.0}[seed % 3];
        movement.wall_clearance = seed % 4 == 0 ? 1 : 0;
        if (const auto reason = refusal(GetParam(), movement)) {
            EXPECT_TRUE(reason->starts_with(name_of(GetParam().algorithm))) << *reason;
            continue;
        }
        const Grid grid =
            seed % 2 == 0 ? random_grid(dice, 24, movement) : random_building(dice, 20, movement);
        const Query query{random_place(dice, grid), random_place(dice, grid)};
        const Result result = solve(grid, query, 50);
        expect_promise(grid, query, result, reference_cost(grid, query.from, query.to));
        EXPECT_EQ(price_steps(grid, result.path).value_or(0), result.cost);
    }
}

TEST_P(Contract, TurnsOnceWhereOnceWillDo) {
    if (GetParam().strict_order) return;
    for (const Point to : {Point{49, 19}, Point{20, 69}, Point{99, 3}}) {
        const Grid grid(100, 70, Cost{6});
        EXPECT_LE(count_turns(grid, solve(grid, {{0, 0}, to}).path), 1) << to;
    }
}

TEST_P(Contract, GivesTheSameResultInSlicesOfAnySize) {
    Dice dice(2);
    for (int round = 0; round < 16; ++round) {
        const Grid grid = random_grid(dice, 44);
        const Query query{random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())};
        const Result whole = solve(grid, query);
        for (const Work slice : {1, 2, 7}) {
            const Result sliced = solve(grid, query, slice);
            EXPECT_EQ(sliced.path, whole.path);
            EXPECT_EQ(sliced.cost, whole.cost);
            EXPECT_EQ(sliced.expanded, whole.expanded);
        }
    }
}

TEST_P(Contract, IsNotChangedByBeingWatched) {
    struct Counter : SearchObserver {
        void opened(const SearchNode& /*node*/) override {}
        void expanded(const SearchNode& /*node*/) override { ++expansions; }
        int expansions = 0;
    };
    const Grid grid = text_grid("1131111/1#####1/1191111/2222222");
    const Query query{{3, 0}, {2, 3}};
    Counter counter;
    const auto search = make_search(grid, GetParam());
    search->observe(&counter);
    const Result watched = run(*search, query);
    const Result unwatched = find_path(grid, query, GetParam());
    EXPECT_EQ(watched.path, unwatched.path);
    EXPECT_EQ(watched.expanded, unwatched.expanded);
    EXPECT_GT(counter.expansions, 0);
}

TEST_P(Contract, EndsWithAWalkablePathWhenTheMapChangesUnderIt) {
    Dice dice(3);
    for (int round = 0; round < 80; ++round) {
        SCOPED_TRACE(round);
        Grid grid = random_grid(dice, round % 8 == 0 ? 70 : 24);
        Guides guides(grid);
        guides.require(GetParam());
        guides.advance();
        const Query query{random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())};
        const auto search = make_search(guides, GetParam());
        search->start(query);
        for (int edits = 0; edits < 5 && !search->done(); ++edits) {
            random_edit(dice, grid);
            guides.advance(dice.roll(0, 3000));
            search->advance(dice.roll(1, 60));
        }
        search->advance();
        const Result& result = search->result();
        ASSERT_EQ(result.status == Status::found, grid.connected(query.from, query.to));
        if (result.status != Status::found) continue;
        EXPECT_EQ(result.path.front(), query.from);
        EXPECT_EQ(result.path.back(), query.to);
        EXPECT_NEAR(result.cost, price(grid, result), result.cost * 1e-5);
    }
}

TEST_P(Contract, MendsAPathRoundNewWallsAndToNewEnds) {
    Dice dice(4);
    for (int round = 0; round < 80; ++round) {
        SCOPED_TRACE(round);
        Grid grid = random_grid(dice, 30);
        Query query{random_tile(dice, grid.bounds()), random_tile(dice, grid.bounds())};
        const std::vector<Point> path = find_path(grid, query).path;
        for (int edits = 0; edits < 3; ++edits) random_edit(dice, grid);
        if (round % 3 == 0) query.to = query.to + Point{dice.roll(-2, 2), dice.roll(-2, 2)};
        if (round % 4 == 0) query.from = query.from + Point{dice.roll(-2, 2), dice.roll(-2, 2)};
        const auto search = make_search(grid, GetParam());
        search->mend(query, path);
        while (!search->done()) search->advance(5);
        const Result& result = search->result();
        ASSERT_EQ(result.status == Status::found, grid.connected(query.from, query.to));
        if (result.status != Status::found) continue;
        EXPECT_EQ(result.path.front(), query.from);
        EXPECT_EQ(result.path.back(), query.to);
        EXPECT_NEAR(result.cost, price(grid, result), result.cost * 1e-5);
    }
}

TEST_P(Contract, MendsALongPathWithoutSearchingAllOfIt) {
    Grid grid(300, 9);
    const Query query{{0, 4}, {299, 4}};
    const std::vector<Point> path = find_path(grid, query).path;
    grid.fill({150, 3, 1, 3}, Cost::wall());
    const auto search = make_search(grid, GetParam());
    search->mend(query, path);
    search->advance();
    EXPECT_EQ(search->result().status, Status::found);
    EXPECT_LT(search->result().expanded, 150);
}

TEST_P(Contract, MendsByAWayRoundThatItKnowsWhileThatIsOpen) {
    Grid grid(40, 20);
    const std::vector<Point> path = find_path(grid, {0, 0}, {39, 0}).path;
    const auto search = make_search(grid, GetParam());
    const auto expansions_to_mend_from = [&](int x) {
        search->mend({{x, 0}, {39, 0}}, std::span(path).subspan(x));
        search->advance();
        const Result& result = search->result();
        EXPECT_EQ(result.status, Status::found);
        EXPECT_NEAR(result.cost, price(grid, result), result.cost * 1e-5);
        return result.expanded;
    };
    grid.fill({20, 0, 1, 10}, Cost::wall());
    EXPECT_GT(expansions_to_mend_from(0), 0);
    EXPECT_EQ(expansions_to_mend_from(5), 0);
    grid.fill({20, 0, 1, 19}, Cost::wall());
    EXPECT_GT(expansions_to_mend_from(5), 0);
}

TEST_P(Contract, BeginsAgainWhenItsGridIsAssignedAnother) {
    Dice dice(5);
    Grid grid(70, 70);
    Guides guides(grid);
    guides.require(GetParam());
    const auto search = make_search(guides, GetParam());
    for (int round = 0; round < 24; ++round) {
        SCOPED_TRACE(round);
        guides.advance(round % 3 == 0 ? 3000 : unlimited);
        const Query query{random_tile(dice, {0, 0, 9, 9}), random_tile(dice, {9, 9, 36, 36})};
        search->start(query);
        search->advance(3);
        const bool under_way = !search->done();
        grid = random_grid(dice, round % 2 == 0 ? 90 : 40);
        if (round % 4 == 1) guides.advance();
        if (!under_way) search->start(query);
        search->advance();
        expect_promise(grid, query, search->result(), reference_cost(grid, query.from, query.to));
    }
}

TEST_P(Contract, FollowsNewRules) {
    Grid grid(41, 21);
    const Query query{{0, 0}, {40, 20}};
    Guides guides(grid);
    guides.require(GetParam());
    guides.advance();
    const auto kept = make_search(guides, GetParam());
    run(*kept, query);
    kept->start(query);
    grid.set_movement({.neighbours = Neighbours::sixteen});
    const SearchOptions runs = choose_search(guides, GetParam(), query.from, query.to);
    kept->advance();
    expect_promise(grid, query, kept->result(), 20 * std::sqrt(5), runs);
    expect_promise(grid, query, run(*kept, query), 20 * std::sqrt(5), runs);
}

TEST_P(Contract, GoesOnWhenItsGuidesAreFreed) {
    const Grid grid(100, 40);
    const Query query{{0, 0}, {99, 30}};
    Guides guides(grid);
    guides.require(GetParam());
    guides.advance();
    const auto search = make_search(guides, GetParam());
    search->start(query);
    search->advance(20);
    guides.keep_only({});
    EXPECT_EQ(guides.memory(), 0U);
    search->advance();
    expect_promise(grid, query, search->result(), reference_cost(grid, query.from, query.to));
}

TEST_P(Contract, IsCancelledByAnObserverThatThrowsAndIsNoneTheWorse) {
    struct Thrower : SearchObserver {
        void opened(const SearchNode& /*node*/) override { count(); }
        void expanded(const SearchNode& /*node*/) override { count(); }
        void count() {
            if (--patience < 0) throw std::runtime_error("enough");
        }
        int patience = 0;
    };
    const Grid grid = text_grid("1131111/1#####1/1191111/2222222");
    const Query query{{3, 0}, {2, 3}};
    const auto search = make_search(grid, GetParam());
    for (const int patience : {0, 1, 2}) {
        Thrower thrower;
        thrower.patience = patience;
        search->observe(&thrower);
        EXPECT_THROW(run(*search, query), std::runtime_error);
        EXPECT_EQ(search->result().status, Status::cancelled);
        search->observe(nullptr);
        const Query back{query.to, query.from};
        expect_promise(grid, back, run(*search, back), reference_cost(grid, back.from, back.to));
    }
}

INSTANTIATE_TEST_SUITE_P(Every, Contract, ::testing::ValuesIn(contract_setups()), setup_name);

}  // namespace
}  // namespace wayfare::pathing
