#include <sys/stat.h>

#include "engine/formats/images/image.hpp"
#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

class RosMap : public InFolder {
protected:
    RosMap() { write("a.pgm", "P2 6 1 255  0 89 90 205 206 255"); }

    static std::string yaml(const std::string& more, const std::string& image = "a.pgm") {
        return "image: " + image + "\noccupied_thresh: 0.65\nfree_thresh: 0.196\n" + more;
    }
};

TEST_F(RosMap, SortsGreysByItsThresholds) {
    const World world = open("a.yaml", yaml("negate: 0\norigin: [0, 0, 0] # metres"));
    EXPECT_EQ(costs_of(world), "# # # # 1 1");
    EXPECT_EQ(terrain_at(world, {1, 0}), "wall");
    EXPECT_EQ(terrain_at(world, {2, 0}), "unknown");
    EXPECT_EQ(costs_of(open("a.yml", "{image: 'a.pgm', occupied_thresh: .9, free_thresh: 0.25}")),
              "# # # 1 1 1");
}

TEST_F(RosMap, CanBeNegated) {
    for (const char* negate : {"negate: 1", "negate: true"}) {
        EXPECT_EQ(costs_of(open("a.yaml", yaml(negate))), "1 # # # # #");
    }
}

TEST_F(RosMap, GivesCostsInScaleAndRawModes) {
    EXPECT_EQ(costs_of(open("a.yaml", yaml("mode: scale"))), "# # 9.91 1 1 1");
    EXPECT_EQ(costs_of(open("a.yaml", yaml("mode: Raw\nnegate: 1"))), "1 9.01 9.1 # # #");
}

TEST_F(RosMap, KnowsNothingOfATransparentPixel) {
    write("a.png", write_png({2, 1, {255, 255, 255, 255, 255, 255, 255, 254}}));
    EXPECT_EQ(terrain_at(open("a.yaml", yaml("", "a.png")), {1, 0}), "unknown");
}

TEST_F(RosMap, NamesWhatIsWrong) {
    EXPECT_THAT(refusal_of("a.yaml", "robot: 1"), says("not a ROS map"));
    EXPECT_THAT(refusal_of("a.yaml", "image: a.pgm"), says("free_thresh", "missing"));
    EXPECT_THAT(refusal_of("a.yaml", yaml("mode: fuzzy")), says("line 4", "trinary", "fuzzy"));
    EXPECT_THAT(refusal_of("a.yaml", yaml("origin: [0")), says("not valid YAML"));
    EXPECT_THAT(refusal_of("a.yaml", std::string(100'000, '[')), says("not valid YAML"));
    EXPECT_THAT(refusal_of("a.yaml", yaml("", "gone.pgm")), says("gone.pgm", "missing"));
    EXPECT_THAT(refusal_of("a.yaml", yaml("", "a.yaml")), says("no PNG"));
}

TEST_F(RosMap, DoesNotWaitOnAPipe) {
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(refusal_of("a.yaml", yaml("", "pipe")), says("a pipe"));
}

}  // namespace
}  // namespace wayfare
