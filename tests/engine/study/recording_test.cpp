#include "engine/study/recording.hpp"

#include <gtest/gtest.h>

namespace wayfare {
namespace {

TEST(Recording, GivesTheLineThatReplaysIt) {
    EXPECT_EQ((Recording{"/maps/run.wayfare", 600}).replay_line(),
              "wayfare simulate /maps/run.wayfare --script /maps/run.replay.jsonl --ticks 600");
}

TEST(Recording, KeepsAFileNameFromBeingReadAsACommand) {
    EXPECT_EQ(
        (Recording{"/it's $x.wayfare", 1}).replay_line(),
        R"(wayfare simulate '/it'\''s $x.wayfare' --script '/it'\''s $x.replay.jsonl' --ticks 1)");
}

}  // namespace
}  // namespace wayfare
