#include <set>

#include "app/editor/marching_orders.hpp"
#include "app/tools/select_tool.hpp"
#include "tests/app/editor/editing.hpp"

namespace wayfare {
namespace {

/// Six selected agents in the top left corner, with the Select tool in hand.
class Ordering : public Editing {
protected:
    Ordering() {
        for (int i = 0; i < 6; ++i) {
            const Point at{i % 3, i / 3};
            make(command::Spawn{.at = at, .to = at, .speed = 40});
        }
        add_select_tool(editor);
        editor.selection().select({0, 1, 2, 3, 4, 5});
    }

    void right_drag(Point from, Point to, bool shift = false) {
        editor.toolbox().chosen().press({centre_of(from), from, 0.5, true, shift});
        editor.toolbox().chosen().release({centre_of(to), to, 0.5, true, shift});
        document.finish_edit();
    }

    std::set<Point> tiles_at_the_end() {
        for (int tick = 0; tick < 300; ++tick) editor.playback().tick();
        std::set<Point> tiles;
        for (std::size_t i = 0; i < 6; ++i) tiles.insert(editor.simulation().tile_of(i));
        return tiles;
    }

    static std::set<Point> tiles_of(Rect area) {
        std::set<Point> tiles;
        for_each_tile(area, [&](Point tile) { tiles.insert(tile); });
        return tiles;
    }

    void press(const std::string& keys) { editor.shortcuts().find(keys)->action(); }
};

TEST_F(Ordering, ARightClickMovesTheSelectionInItsShapeAndShiftQueuesAnother) {
    right_drag({12, 2}, {12, 2});
    right_drag({5, 6}, {5, 6}, true);
    EXPECT_EQ(editor.simulation().agent(0).orders_queued, 1);
    EXPECT_TRUE(tiles_at_the_end() == tiles_of({4, 5, 3, 2}));
}

TEST_F(Ordering, ARightClickOnWaterOrOffTheMapGoesAsNearAsItCan) {
    make(command::Paint{{{10, 0, 6, 8}}, "water"});
    for (const Point click : {Point{13, 4}, {40, 4}}) {
        right_drag(click, click);
        const std::set<Point> tiles = tiles_at_the_end();
        EXPECT_EQ(tiles.size(), 6U);
        for (const Point tile : tiles)
            EXPECT_TRUE((Rect{7, 2, 3, 5}.contains(tile))) << tile.x << ',' << tile.y;
    }
}

TEST_F(Ordering, ARightDragEitherWaySetsTheFrontRowAndTheRestStandBehindIt) {
    right_drag({12, 2}, {12, 4});
    EXPECT_TRUE(tiles_at_the_end() == tiles_of({11, 2, 2, 3}));
    right_drag({3, 4}, {3, 3});
    EXPECT_TRUE(tiles_at_the_end() == tiles_of({3, 3, 3, 2}));
    right_drag({12, 7}, {7, 7});
    EXPECT_TRUE(tiles_at_the_end() == tiles_of({7, 7, 6, 1}));
}

TEST_F(Ordering, AControlGroupComesBackWithoutThoseThatWereRemoved) {
    press("Ctrl+1");
    editor.selection().clear();
    make(command::Remove{std::vector<AgentId>{1, 4}});
    EXPECT_EQ(editor.shortcuts().find("2"), nullptr);
    press("1");
    EXPECT_EQ(editor.selection().ids(), (std::vector<AgentId>{0, 2, 3, 5}));
}

}  // namespace
}  // namespace wayfare
