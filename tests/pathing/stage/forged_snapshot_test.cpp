#include <gtest/gtest.h>

#include <iterator>
#include <string>

#include "tests/support/busy_stage.hpp"
#include "tests/support/forgery.hpp"

namespace wayfare::pathing {
namespace {

using namespace support;

TEST(BusyStage, IsRestoredWithItsPlansAndGoesOnAlike) {
    for (unsigned seed = 0; seed < rounds_of(36); ++seed) {
        Stage original = busy_stage(seed);
        Stage restored = restore_resealed(original.snapshot()).value();
        for (Stage* stage : {&original, &restored}) {
            Dice dice(seed);
            play_on(*stage, dice, 4);
        }
        ASSERT_TRUE(restored.snapshot() == original.snapshot()) << seed;
    }
}

TEST(ForgedSnapshot, LosesItsPlansOrIsHarmless) {
    int kept = 0;
    int dropped = 0;
    for (unsigned seed = 0; seed < rounds_of(36) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        const Stage original = busy_stage(seed);
        const std::string honest = original.snapshot();
        const std::string lasting = original.snapshot(Plans::dropped);
        const std::string afresh = restore_resealed(lasting).value().snapshot();
        Dice dice(seed);
        for (int forgery = 0; forgery < 8; ++forgery) {
            Stage stage =
                restore_resealed(with_forged_numbers(dice, honest, lasting.size())).value();
            ++(stage.snapshot() == afresh ? dropped : kept);
            EXPECT_EQ(stage.agents(), original.agents());
            play_on(stage, dice, 6);
            const AgentCounts counts = stage.navigator().counts();
            EXPECT_EQ(counts.moving + counts.waiting + counts.stranded + counts.arrived,
                      std::ssize(stage.agents()));
        }
    }
    EXPECT_GT(kept, static_cast<int>(support::rounds_of(30)));
    EXPECT_GT(dropped, static_cast<int>(support::rounds_of(30)));
}

}  // namespace
}  // namespace wayfare::pathing
