#include "app/cli/verdict.hpp"
#include "tests/app/cli/terminal.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::cli {
namespace {

using BenchCommand = Terminal;

TEST_F(BenchCommand, CountsAnswersThatDifferFromThePublishedOnes) {
    draw_map("22222/11111");
    write("a.scen", "version 1\n0 old/map.csv 5 2 0 0 4 0 6.24\n0 old/map.csv 5 2 0 1 4 1 3\n");
    auto all = answer("bench a.scen", failed);
    EXPECT_EQ(all["queries"], 2);
    EXPECT_EQ(all["wrong"], 1);
    EXPECT_NEAR(all["max_excess"].get<double>(), 1.0 / 3, 1e-9);
    EXPECT_THAT(err, says("a.scen, line 3"));
    EXPECT_EQ(answer("bench a.scen --limit 1")["max_excess"], 0);
    EXPECT_EQ(answer("bench a.scen --diagonals never")["wrong"], 0);
}

TEST_F(BenchCommand, FollowsAMapThatChangesWithEveryAlgorithm) {
    const std::string file = WAYFARE_SOURCE_DIR "/tests/fuzz/corpus/scenario/edits";
    write("edits.patch", read_file(file + ".patch"));
    write("a.scen", read_file(file + ".scen") + "Q 0 0 0 3 0 4.4142\n");
    for (const auto name : pathing::Names<pathing::Algorithm>::all) {
        auto totals = answer("bench a.scen --algorithm " + std::string(name));
        EXPECT_EQ(totals["queries"], 3);
        EXPECT_EQ(totals["edits"], 2);
    }
}

TEST_F(BenchCommand, KeepsNoAnswerBetweenQueries) {
    draw_map("11111/####1/11111");
    const std::string query = "0 map.csv 5 3 0 0 0 2 10\n";
    write("a.scen", "version 1\n" + query + query);
    for (const std::string name : {"dstar-lite", "flow-field"}) {
        EXPECT_EQ(answer("bench a.scen --algorithm " + name)["mean_expanded"],
                  answer("bench a.scen --limit 1 --algorithm " + name)["mean_expanded"]);
    }
}

TEST_F(BenchCommand, NeedsTheRightMap) {
    draw_map("11");
    write("a.scen", "version 1\n0 gone.map 5 2 0 0 1 0 1\n");
    EXPECT_THAT(complaint("bench a.scen"), says("gone.map", "--map"));
    EXPECT_THAT(complaint("bench a.scen --map map.csv"), says("5 x 2", "2 x 1"));
}

TEST(Verdict, PricesThePathAfreshAndHoldsItToThePromise) {
    const pathing::Grid grid = support::text_grid("111/111");
    const auto fault = [&](std::vector<Point> path, double bound, std::optional<double> best = 2) {
        const auto status = path.empty() ? pathing::Status::unreachable : pathing::Status::found;
        return judge(grid, {{0, 0}, {2, 0}, best}, {status, std::move(path), 2}, {bound})
            .fault.value_or("none");
    };
    EXPECT_EQ(fault({{0, 0}, {1, 0}, {2, 0}}, 1), "none");
    EXPECT_EQ(fault({{0, 0}, {1, 1}, {2, 0}}, 1.5), "none");
    EXPECT_THAT(fault({{0, 0}, {1, 1}, {2, 0}}, 1.4), says("2.8284"));
    EXPECT_THAT(fault({{0, 0}, {2, 0}}, 1), says("not walkable"));
    EXPECT_THAT(fault({{0, 1}, {1, 1}, {2, 1}}, 1), says("does not join"));
    EXPECT_THAT(fault({}, 1), says("unreachable"));
    EXPECT_THAT(fault({{0, 0}, {1, 0}, {2, 0}}, 1, 3), says("best is 3"));
    EXPECT_THAT(fault({{0, 0}, {1, 0}, {2, 0}}, 1, std::nullopt), says("should be none"));
}

}  // namespace
}  // namespace wayfare::cli
