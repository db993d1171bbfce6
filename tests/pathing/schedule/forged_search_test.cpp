// A search and its guides that are loaded from forged bytes are refused, or else end with a path
// that can be walked.

#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/route/price.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/search/search_base.hpp"
#include "pathing/search/workers.hpp"
#include "tests/support/forgery.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

/// A search that is stopped part of the way, with guides that may be behind the grid.
class StoppedSearch {
public:
    StoppedSearch(Dice& dice, const SearchOptions& options) : options_(options) {
        for (int edit = 0; edit < 8; ++edit)
            grid_.fill(random_area(dice, {8, 4, 54, 28}), random_cost(dice));
        if (!refusal_unless_flat(options) && dice.roll(0, 1) == 0) {
            grid_.set_links({{{20, 2}, {50, 33}, 3}, {{3, 34}, {40, 1}, 2, true}});
            grid_.set_one_way({30, 10, 4, 9}, OneWay::north);
        }
        if (!refusal(options, {.turn_cost = 1}) && dice.roll(0, 3) == 0)
            grid_.set_movement({.turn_cost = 1});
        guides_.require(options);
        guides_.advance(dice.roll(0, 1) == 0 ? unlimited : dice.roll(0, 40'000));
        grid_.fill({dice.roll(20, 50), 1, 1, 32}, Cost::wall());
        if (dice.roll(0, 1) == 0) guides_.advance(dice.roll(0, 9000));

        // It is stopped at some share of the work that it takes.
        const auto search = make_search(guides_, options);
        const std::vector<Point> old_path = find_path(Grid(70, 36), trip_).path;
        const bool mends = dice.roll(0, 3) == 0;
        const auto begin = [&](Search& one) {
            mends ? one.mend(trip_, old_path) : one.start(trip_);
        };
        const auto trial = make_search(guides_, options);
        begin(*trial);
        const Work whole = trial->advance();
        begin(*search);
        search->advance(whole * dice.roll(1, 8) / 10);

        detail::Archive io;
        guides_.archive(io, nullptr, workers_);
        search_starts_at = io.saved().size();
        static_cast<detail::SearchBase&>(*search).archive(io, !search->done());
        bytes = io.saved();
    }

    /// Returns whether the bytes were taken.
    bool go_on_from(const std::string& forged) {
        Guides guides(grid_, little_memory);
        detail::Archive io(forged);
        guides.archive(io, &guides_, workers_);
        const auto search = make_search(guides, options_);
        static_cast<detail::SearchBase&>(*search).archive(io, false);
        if (io.failed()) return false;
        for (int trip = 0; trip < 2; ++trip) {
            search->advance();
            const std::vector<Point>& path = search->result().path;
            EXPECT_TRUE(search->done());
            EXPECT_TRUE(path.empty() ||
                        (options_.algorithm == Algorithm::theta ? price_segments(grid_, path)
                                                                : price_steps(grid_, path)));
            guides.advance(trip == 0 ? 3000 : 0);
            search->start({{68, 2}, trip_.to});
        }
        return true;
    }

    std::string bytes;
    std::size_t search_starts_at = 0;

private:
    /// Few landmarks leave more of the bytes to other things.
    static constexpr GuideOptions little_memory{.landmark_memory = 200'000};

    const Query trip_{{1, 20}, {66, 34}};
    SearchOptions options_;
    Grid grid_{70, 36, Cost{2}};
    Guides guides_{grid_, little_memory};
    detail::Workers workers_{1};
};

TEST(ForgedSearch, IsRefusedOrEndsWithAWalkablePath) {
    std::vector<SearchOptions> setups{{.heuristic = Heuristic::landmarks, .weight = 1.5},
                                      {Algorithm::sectors, Heuristic::landmarks},
                                      {.strict_order = true}};
    for (int algorithm = 0; algorithm <= static_cast<int>(Algorithm::blocks); ++algorithm)
        setups.push_back({static_cast<Algorithm>(algorithm)});
    int taken = 0;
    int refused = 0;
    for (unsigned seed = 0; seed < rounds_of(14) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        StoppedSearch stopped(dice, setups[seed % setups.size()]);
        ASSERT_TRUE(stopped.go_on_from(stopped.bytes));
        for (int forgery = 0; forgery < 30; ++forgery) {
            const std::size_t first = forgery % 3 == 0 ? 0 : stopped.search_starts_at;
            ++(stopped.go_on_from(with_forged_numbers(dice, stopped.bytes, first)) ? taken
                                                                                   : refused);
        }
    }
    EXPECT_GT(taken, static_cast<int>(support::rounds_of(50)));
    EXPECT_GT(refused, static_cast<int>(support::rounds_of(50)));
}

}  // namespace
}  // namespace wayfare::pathing
