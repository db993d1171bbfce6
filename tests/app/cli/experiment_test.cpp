#include <algorithm>
#include <memory>

#include "tests/app/cli/terminal.hpp"
#include "tests/engine/study/gates.hpp"

namespace wayfare::cli {
namespace {

class ExperimentCommand : public Terminal {
protected:
    ExperimentCommand() {
        save_scene("gate.wayfare", support::crowd_at_a_gate());
        save_scene("open.wayfare", open_level);
    }

    Scene open_level = support::with_the_wall_gone(support::crowd_at_a_gate());
};

TEST_F(ExperimentCommand, PassesABetterLevelAndFailsAWorseOne) {
    const auto better =
        answer("experiment gate.wayfare open.wayfare --runs r.csv --arrivals a.csv");
    EXPECT_EQ(better["verdict"], "better");
    EXPECT_EQ(better["measures"]["mean_trip"]["edited"]["runs"].size(), 5U);
    EXPECT_LT(better["measures"]["time_to_empty"]["change"], 0);
    EXPECT_EQ(better["arrivals_by_second"]["baseline"].back(), 20);
    EXPECT_EQ(std::ranges::count(read_file("r.csv"), '\n'), 11);
    EXPECT_THAT(read_file("r.csv"), says("level,seed,arrivals,", "\nedited,5,20,"));
    EXPECT_THAT(read_file("a.csv"), testing::EndsWith(",20.00,20,20,20.00,20,20\n"));

    EXPECT_EQ(run("experiment open.wayfare gate.wayfare"), failed);
    EXPECT_THAT(out, says("The edit is worse. Trips take", "Time to empty", "Time lost at"));
    EXPECT_EQ(run("experiment open.wayfare gate.wayfare --tolerance 500 --seeds 3"), done);
}

TEST_F(ExperimentCommand, StartsBothLevelsWithTheBaselinesCrowd) {
    open_level.agents.resize(1);
    open_level.annotations.baseline = {std::make_shared<const Scene>(support::crowd_at_a_gate())};
    save_scene("open.wayfare", open_level);
    const auto arrivals = [&](const std::string& line, int status) {
        return answer(line + " --seeds 3", status)["measures"]["arrivals"]["edited"]["mean"];
    };
    EXPECT_EQ(arrivals("experiment open.wayfare", done), 20);
    EXPECT_EQ(arrivals("experiment gate.wayfare open.wayfare", done), 20);
    EXPECT_THAT(err, says("--own-agents"));
    EXPECT_EQ(arrivals("experiment gate.wayfare open.wayfare --own-agents", failed), 1);
}

TEST_F(ExperimentCommand, SaysWhatIsMissing) {
    draw_map("11/11");
    EXPECT_THAT(complaint("experiment gate.wayfare"), says("no baseline", "second file"));
    save_scene("level.tmx", open_level);
    ASSERT_EQ(run("convert level.tmx on-level.wayfare"), done);
    std::filesystem::remove("level.tmx");
    EXPECT_THAT(complaint("experiment gate.wayfare on-level.wayfare"), says("out of date"));
    EXPECT_THAT(complaint("experiment map.csv map.csv"), says("nobody to run"));
    EXPECT_THAT(complaint("experiment gate.wayfare open.wayfare --seeds 1"), says("from 3 to 20"));
}

}  // namespace
}  // namespace wayfare::cli
