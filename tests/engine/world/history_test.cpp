#include "engine/world/history.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace wayfare {
namespace {

using Numbers = std::vector<int>;

/// Each number is an action, which its negative takes back.
class NumberHistory : public testing::Test {
protected:
    Numbers undo() {
        history.undo(negate);
        return std::exchange(done, {});
    }
    Numbers redo() {
        history.redo(negate);
        return std::exchange(done, {});
    }
    void record(const std::string& name, int reversal) {
        history.record(name, {reversal});
        history.finish();
    }

    History<int> history;
    Numbers done;
    std::function<Numbers(int)> negate = [this](int action) {
        done.push_back(action);
        return Numbers{-action};
    };
};

TEST_F(NumberHistory, AStrokeIsUndoneWholeAndBackwardsUnderItsFirstName) {
    history.record("first", {-10, -11});
    record("second", -2);
    record("third", -3);

    EXPECT_EQ(undo(), Numbers{-3});
    EXPECT_EQ(history.to_undo(), "first");
    EXPECT_EQ(history.to_redo(), "third");
    EXPECT_EQ(undo(), (Numbers{-2, -10, -11}));
    EXPECT_EQ(undo(), Numbers{});
    EXPECT_EQ(redo(), (Numbers{11, 10, 2}));
}

TEST_F(NumberHistory, UndoingBackToTheSaveLeavesNothingModified) {
    record("", -1);
    history.mark_saved();
    record("", -2);
    EXPECT_TRUE(history.modified());
    undo();
    EXPECT_FALSE(history.modified());
}

TEST_F(NumberHistory, ANewEditAfterAnUndoEndsRedoAndIsNotTheSavedState) {
    record("", -1);
    history.mark_saved();
    undo();
    record("", -2);
    EXPECT_FALSE(history.to_redo());
    EXPECT_TRUE(history.modified());
}

TEST_F(NumberHistory, EditsTooOldToUndoStillCountAsModified) {
    for (std::size_t i = 0; i <= History<int>::depth; ++i) record("", -1);
    std::size_t undone = 0;
    while (!undo().empty()) ++undone;
    EXPECT_EQ(undone, History<int>::depth);
    EXPECT_TRUE(history.modified());
}

TEST_F(NumberHistory, ForgottenEditsStillCountAsModified) {
    record("kept", -1);
    record("forgotten", -2);
    history.forget([](int action) { return action == -2; });
    EXPECT_EQ(undo(), Numbers{-1});
    EXPECT_TRUE(history.modified());
}

}  // namespace
}  // namespace wayfare
