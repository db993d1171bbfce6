#include "engine/world/history.hpp"

#include <gtest/gtest.h>

namespace wayfare {
namespace {

using Numbers = std::vector<int>;

TEST(History, AStrokeIsUndoneWholeAndBackwards) {
    History<int> history;
    history.record(1, {-10, -11});
    history.record(2, {-2});
    history.finish();
    history.record(3, {-3});
    EXPECT_EQ(history.undo(), Numbers{-3});
    EXPECT_EQ(history.undo(), (Numbers{-2, -10, -11}));
    EXPECT_EQ(history.undo(), Numbers{});
    EXPECT_EQ(history.redo(), (Numbers{1, 2}));
}

TEST(History, UndoingBackToTheSaveLeavesNothingModified) {
    History<int> history;
    history.record(1, {-1});
    history.finish();
    history.mark_saved();
    history.record(2, {-2});
    EXPECT_TRUE(history.modified());
    history.undo();
    EXPECT_FALSE(history.modified());
}

TEST(History, ANewEditAfterAnUndoEndsRedoAndIsNotTheSavedState) {
    History<int> history;
    history.record(1, {-1});
    history.mark_saved();
    history.undo();
    history.record(2, {-2});
    EXPECT_FALSE(history.can_redo());
    EXPECT_TRUE(history.modified());
}

TEST(History, EditsTooOldToUndoStillCountAsModified) {
    History<int> history;
    for (std::size_t i = 0; i <= History<int>::depth; ++i) {
        history.record(1, {-1});
        history.finish();
    }
    std::size_t undone = 0;
    while (!history.undo().empty()) ++undone;
    EXPECT_EQ(undone, History<int>::depth);
    EXPECT_TRUE(history.modified());
}

}  // namespace
}  // namespace wayfare
