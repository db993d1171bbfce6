#include "tests/app/cli/terminal.hpp"

namespace wayfare::cli {
namespace {

class VoxelCommands : public Terminal {
protected:
    VoxelCommands() { write("pillar.3dmap", "voxel 3 1 2\n1 0 0\n"); }
};

TEST_F(VoxelCommands, PathGivesThreeNumbersAndDrawsEachSlice) {
    auto found = answer("path pillar.3dmap --from 0,0,0 --to 2,0,0");
    EXPECT_EQ(found["path"].dump(), "[[0,0,0],[0,0,1],[1,0,1],[2,0,1],[2,0,0]]");
    EXPECT_EQ(found["cost"], 4);
    EXPECT_EQ(found["turns"], 2);
    run("path pillar.3dmap --from 0,0,0 --to 2,0,0");
    EXPECT_THAT(out, says("z = 0\nS#G\nz = 1\nooo\nfound"));
    EXPECT_EQ(answer("path pillar.3dmap --from 0,0,0 --to 1,0,0", failed)["status"],
              "goal_blocked");
}

TEST_F(VoxelCommands, BenchHoldsRoutesToThePublishedCosts) {
    write("a.3dscen",
          "Version 1\r\nold/pillar.3dmap\r\n\r\n0 0 0\t2 0 0 4.0 2\r\n0 0 0 0 0 1 1 1\r\n");
    EXPECT_EQ(answer("bench a.3dscen")["queries"], 2);
    write("b.3dscen", "version 1\npillar.3dmap\n0 0 0 2 0 0 2.828 1\n");
    EXPECT_EQ(answer("bench b.3dscen", failed)["wrong"], 1);
}

TEST_F(VoxelCommands, NameWhatTheyCannotUse) {
    const auto complaint_of = [this](const std::string& text) {
        write("bad.3dmap", text);
        return complaint("path bad.3dmap --from 0,0,0 --to 0,0,0");
    };
    EXPECT_THAT(complaint_of("voxel 2 2\n"), says("line 1", "three sides"));
    EXPECT_THAT(complaint_of("voxel 2 2 2\n\n0 0 2\n"), says("line 3", "outside the map"));
    EXPECT_THAT(complaint_of("voxel 8000 8000 8000\n"), says("at most"));
    EXPECT_THAT(complaint("path pillar.3dmap --from 0,0,0 --to 0,0,9"), says("--to 0,0,9"));
    EXPECT_THAT(complaint("path pillar.3dmap --from 0,0,0 --to 0,0,1 --algorithm jps"),
                says("jps cannot"));
    EXPECT_THAT(complaint("simulate pillar.3dmap --ticks 1"), says("path and bench"));
}

}  // namespace
}  // namespace wayfare::cli
