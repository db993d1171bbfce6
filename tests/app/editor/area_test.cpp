#include "app/editor/area_selection.hpp"
#include "tests/app/editor/editing.hpp"

namespace wayfare {
namespace {

/// A selected L of wall and road, with an arrow and a door on it, near some water.
class EditingAnArea : public Editing {
protected:
    EditingAnArea() {
        make(command::Paint{{{1, 1, 3, 1}}, "wall"});
        make(command::Paint{.rects = {{1, 2, 1, 1}}, .terrain = "road", .one_way = OneWay::east});
        make(command::Paint{{{5, 1, 2, 1}}, "water"});
        make(command::SetDoor{"gate", {"gate", {2, 2, 2, 1}}});
        selection.select({1, 1, 3, 2});
    }

    /// The top left of the map: D is a door, and an arrow or a terrain's initial any other tile.
    std::string sketch() const {
        const World& world = editor.world();
        std::string rows;
        for_each_tile({0, 0, 8, 4}, [&](Point tile) {
            const bool is_door = std::ranges::any_of(
                world.doors, [&](const Door& door) { return door.area().contains(tile); });
            const int arrow = static_cast<int>(world.map.one_way(tile));
            if (tile.x == 0 && tile.y > 0) rows += '/';
            rows += is_door     ? 'D'
                    : arrow > 0 ? " ^>v<"[arrow]
                                : ".rfsh~#H"[world.map.at(tile).terrain];
        });
        return rows;
    }

    AreaSelection& selection = editor.add_feature<AreaSelection>(editor);
    const std::string at_first = "......../.###.~~./.>DD..../........";
};

TEST_F(EditingAnArea, WhatIsMovedOnUncoversWhatItLayOn) {
    selection.move({3, 0});
    EXPECT_EQ(sketch(), "......../....###./....>DD./........");
    selection.move({-4, 1});
    EXPECT_EQ(sketch(), "......../.....~~./###...../>DD.....");
    EXPECT_EQ(editor.world().doors.at(0).name, "gate");

    EXPECT_EQ(document.to_undo(), "Move the area");
    document.undo();
    document.undo();
    EXPECT_EQ(sketch(), at_first);
}

TEST_F(EditingAnArea, FlipsAndTurnsTakeArrowsAndDoorsWithThem) {
    selection.turn("", &Clip::flip_horizontally);
    EXPECT_EQ(sketch(), "......../.###.~~./.DD<..../........");
    selection.turn("", &Clip::flip_vertically);
    EXPECT_EQ(sketch(), "......../.DD<.~~./.###..../........");
    selection.turn("", &Clip::rotate_right);
    EXPECT_EQ(sketch(), "......../.#D..~~./.#D...../.#^.....");
    selection.turn("", &Clip::rotate_right);
    EXPECT_EQ(sketch(), at_first);
    selection.turn("", &Clip::rotate_left);
    EXPECT_EQ(sketch(), "......../.#D..~~./.#D...../.#^.....");
}

TEST_F(EditingAnArea, WhatHangsOverTheEdgeComesBackWithIt) {
    selection.move({-3, -2});
    EXPECT_EQ(sketch(), "......../.....~~./......../........");
    selection.move({3, 2});
    EXPECT_EQ(sketch(), at_first);
}

TEST_F(EditingAnArea, ACutIsPastedTwiceUnderTwoNames) {
    selection.cut();
    for (const Point corner : {Point{0, 0}, {4, 2}}) {
        selection.begin_pasting();
        selection.paste(corner);
    }
    EXPECT_EQ(sketch(), "###...../>DD..~~./....###./....>DD.");
    EXPECT_EQ(editor.world().doors.size(), 2U);
}

TEST_F(EditingAnArea, ACopyBringsItsTerrainsToAnotherMapOrChangesNothing) {
    selection.copy();
    Scene other{{.palette = {{"sand", {}}}, .map = TileMap(4, 4)},
                {.search = {.algorithm = pathing::Algorithm::jps}}};
    editor.open({other, 1}, {"other"});
    selection.begin_pasting();
    selection.paste({0, 0});
    EXPECT_TRUE(editor.world() == other.world) << "jps takes no arrows";
    EXPECT_FALSE(document.modified());

    make(command::Set{{"algorithm", pathing::Algorithm::astar}});
    selection.begin_pasting();
    selection.paste({0, 0});
    EXPECT_TRUE(editor.world().palette[editor.world().map.at({2, 0}).terrain].wall);
}

TEST_F(EditingAnArea, CroppingIsUndoneWithAllThatFellOff) {
    make(command::Spawn{.at = Point{12, 6}, .to = Point{0, 0}});
    make(command::Spawn{.at = Point{2, 2}, .to = Point{15, 7}});
    document.annotate("", [](Annotations& placed) {
        placed = {Point{2, 2}, Point{9, 7}, {{3, 2}, {0, 0}}};
    });
    const Scene before = document.scene();

    selection.crop();
    EXPECT_TRUE(editor.annotations() == (Annotations{Point{1, 1}, Point{2, 1}, {{2, 1}}}));
    ASSERT_EQ(editor.simulation().agent_count(), 1U);
    EXPECT_EQ(editor.simulation().agent(0).id, 1U);
    EXPECT_TRUE(editor.simulation().agent(0).tile == (Point{1, 1}));
    document.undo();
    EXPECT_TRUE(document.scene() == before);
}

}  // namespace
}  // namespace wayfare
