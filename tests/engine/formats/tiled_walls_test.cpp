#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

class TiledWalls : public InFolder {
protected:
    std::string walls(const std::string& level, const std::vector<std::string>& rules = {}) {
        opened = open_scene(write("a.tmx", level), {.walls = rules});
        return walls_of(opened.scene.world);
    }

    std::string walls_under(const std::string& objects) {
        return walls(level_of({5, 5}, object_layer("Collisions", objects)));
    }

    static std::string shape(const std::string& attributes) {
        return "<objectgroup><object " + attributes + "/></objectgroup>";
    }

    OpenedScene opened;
    const std::string ground = tile_layer("Ground", "1234");
};

TEST_F(TiledWalls, AreALayerNamedForCollisionHiddenOrNot) {
    for (const char* name : {"Collision", "collisions 2", "wallCollider", "COLLIDE"}) {
        EXPECT_EQ(walls(level_of({4, 1}, ground + tile_layer(name, ".12.", "visible='0'"))),
                  ".##.");
        EXPECT_THAT(opened.notes, testing::ElementsAre(says("2 walls", name)));
    }
    const auto grouped = "<group name='Collision'>" + tile_layer("Trees", "1...") + "</group>";
    EXPECT_EQ(walls(level_of({4, 1}, ground + grouped)), "#...");
    EXPECT_EQ(walls(level_of({4, 1}, ground + tile_layer("No collision", "1111"))), "....");
}

TEST_F(TiledWalls, LeaveOpenTheBlankFirstTileOfACollisionTileset) {
    Image sheet{20, 10, std::vector<std::uint8_t>(800)};
    sheet.rgba[4 * 15 + 3] = 255;
    write("marks.png", write_png(sheet));
    const auto level =
        level_of({4, 1}, tile_layer("Collision", "12.1"), "<image source='marks.png'/>");
    EXPECT_EQ(walls(level), ".#..");
    EXPECT_EQ(walls(level, {"auto", "tile:1"}), "##.#");
}

TEST_F(TiledWalls, AreALayerCalledWallsOnlyIfNothingElseIsMarked) {
    const std::string art = ground + tile_layer("Walls", "11..");
    EXPECT_EQ(walls(level_of({4, 1}, art)), "##..");
    EXPECT_EQ(walls(level_of({4, 1}, art + tile_layer("Collision", "...1"))), "...#");
}

TEST_F(TiledWalls, AreLayersWithAPropertySuchAsSolid) {
    const std::string layers = ground + tile_layer("A", "1...", "", property("Solid", "true")) +
                               tile_layer("Solid", ".1..", "", property("solid", "false")) +
                               tile_layer("Off", "..1.", "visible='0'", property("solid", "true"));
    EXPECT_EQ(walls(level_of({4, 1}, layers, tile_of(4, shape("width='10' height='10'")))), "#...");
    EXPECT_THAT(opened.notes[0], says("1 wall,", "\"A\"", "\"solid\""));
}

TEST_F(TiledWalls, AreTilesWithAPropertySuchAsCollides) {
    EXPECT_EQ(
        walls(level_of(
            {4, 1}, ground,
            tile_of(1, property("collides", "true")) + tile_of(2, property("collides", "false")) +
                tile_of(3, property("isWalkable", "false")) + tile_of(4, property("blocked", "")))),
        "#.##");
}

TEST_F(TiledWalls, AreNotTheFewSolidTilesThatDecorateScenery) {
    const auto level =
        level_of({8, 1}, tile_layer("World", "111111..") + tile_layer("Above Player", ".......1"),
                 tile_of(1, property("collides", "true")));
    EXPECT_EQ(walls(level), "######..");
    EXPECT_EQ(walls(level, {"property:collides"}), "######.#");
    walls(level_of(
        {8, 1},
        tile_layer("A", "111.....") + tile_layer("B", "...111..") + tile_layer("Above", ".......1"),
        tile_of(1, property("collides", "true"))));
    EXPECT_EQ(opened.notes[0], R"(6 walls, from the property "collides" on "A", on "B".)");
}

TEST_F(TiledWalls, AreTilesCollisionShapesWhereverTheyAreFlipped) {
    const std::string tiles = tile_of(1, shape("width='10' height='10'")) +
                              tile_of(2, shape("x='1' y='1' width='2' height='2'")) +
                              tile_of(3, shape("y='8' width='10' height='2'"));
    EXPECT_EQ(walls(level_of({4, 1}, ground, tiles)), "#.#.");
    const std::string wide = "<tile id='0'><image source='gone.png' width='30' height='10'/>" +
                             shape("width='10' height='10'") + "</tile>";
    const auto objects =
        object_layer("Trees", "<object gid='1' y='10'/><object gid='2147483649' y='20'/>");
    EXPECT_EQ(walls(level_of({3, 2}, objects, wide)), "#../..#");
}

TEST_F(TiledWalls, AreObjectsOfEveryForm) {
    EXPECT_EQ(walls_under("<object x='7' y='12' width='24' height='19'/>"),
              "...../.##../.##../...../.....");
    EXPECT_EQ(walls_under("<object width='50' height='50'><ellipse/></object>"),
              ".###./#####/#####/#####/.###.");
    EXPECT_EQ(walls_under("<object x='10'><polygon points='0,0 32,0 0,32'/></object>"),
              ".###./.##../.#.../...../.....");
    EXPECT_EQ(walls_under("<object x='30' y='10' width='30' height='10' rotation='90'/>"),
              "...../..#../..#../..#../.....");
    EXPECT_EQ(walls_under("<object x='5' y='5'><polyline points='0,0 20,0 20,10'/></object>"),
              "###../..#../...../...../.....");
    EXPECT_EQ(walls_under("<object x='-99' y='41' width='1e9' height='2'/>"),
              "...../...../...../...../#####");
}

TEST_F(TiledWalls, AreNotEventsOrLinesBetweenTiles) {
    EXPECT_EQ(walls_under("<object type='event' width='50' height='50'/>"
                          "<object x='10'><polyline points='0,0 0,50'/></object>"
                          "<object width='10' height='10'/>"),
              "#..../...../...../...../.....");
    EXPECT_THAT(opened.notes, testing::Contains(says("between tiles", "1 line")));
}

TEST_F(TiledWalls, ComeFromTemplatesInEitherSyntax) {
    write("rock.tx",
          "<template><object type='collision' template='rock.tx' width='20' "
          "height='10'/></template>");
    write("bush.tj", R"({"object": {"width": 10, "height": 10,
                         "properties": [{"name": "solid", "type": "bool", "value": true}]}})");
    EXPECT_EQ(walls(level_of({6, 1}, object_layer("Things",
                                                  "<object template='rock.tx'/>"
                                                  "<object template='bush.tj' x='30'/>"
                                                  "<object template='gone.tx' x='40'/>"
                                                  "<object template='bush.tj' x='50'>" +
                                                      property("solid", "false") + "</object>"))),
              "##.#..");
    EXPECT_THAT(opened.notes, testing::Contains(says("gone.tx", "missing")));
}

TEST_F(TiledWalls, ComeFromTheClassesOfTheNearestProject) {
    write("types.xml",
          "<objecttypes><objecttype name='Mud'>"
          "<property name='cost' default='4'/></objecttype></objecttypes>");
    write("game.tiled-project", R"({"objectTypesFile": "types.xml", "propertyTypes": [
        {"name": "Rock", "type": "class", "members": [{"name": "solid", "value": true}]},
        {"name": "Sign", "type": "class", "members": [{"name": "blocks", "value": ""}]}]})");
    std::filesystem::create_directory(folder / "maps");
    const std::string tiles = "<tile id='0' class='Rock'/><tile id='1' type='Rock'>" +
                              property("solid", "false") +
                              "</tile><tile id='2' type='Mud'/><tile id='3' type='Sign'/>";
    EXPECT_EQ(costs_of(open("maps/a.tmx", level_of({4, 1}, ground, tiles))), "# 1 4 1");
    const OpenOptions other{.project = write("other.json", "{}")};
    EXPECT_EQ(costs_of(open("maps/a.tmx", level_of({4, 1}, ground, tiles), other)), "1 1 1 1");
}

TEST_F(TiledWalls, MoveWithTheOffsetsOfLayersAndGroups) {
    const std::string layers = tile_layer("Collision", "1..1/....", "offsetx='9' offsety='2'") +
                               object_layer("Colliders", "<object width='10' height='10'/>");
    EXPECT_EQ(walls(level_of({4, 2}, "<group offsety='10'>" + layers + "</group>")), "..../##..");
}

TEST_F(TiledWalls, LieOnAnIsometricMapsOwnGrid) {
    const std::string layers =
        tile_layer("Collision", "1../...", "offsety='-16'") +
        object_layer("Colliders", "<object x='16' y='16' width='32' height='16'/>");
    EXPECT_EQ(walls("<map orientation='isometric' width='3' height='2' tilewidth='32' "
                    "tileheight='16'><tileset firstgid='1'/>" +
                    layers + "</map>"),
              "#../.##");
}

TEST_F(TiledWalls, GiveWayToOurOwnPricesAboveThemButNotToTheGround) {
    const std::string tiles = tile_of(1, property("cost", "2")) + tile_of(2, property("cost", "3"));
    const std::string layers = tile_layer("Collision", "33..") + tile_layer("Ground", "1111") +
                               tile_layer("Bridge", ".2..");
    EXPECT_EQ(costs_of(open("a.tmx", level_of({4, 1}, layers, tiles))), "# 3 2 2");
}

TEST_F(TiledWalls, AreWarnedOfIfThereAreNoneAndCanBeChosen) {
    const auto level =
        level_of({4, 1}, ground + "<group name='Town'>" + tile_layer("Trees", "..1.") + "</group>",
                 "<tile id='1' class='Lake'>" + property("depth", "3") + "</tile>");
    EXPECT_EQ(walls(level), "....");
    EXPECT_TRUE(opened.level->lacks_walls);
    EXPECT_THAT(opened.notes[0], says("No walls", "--walls", "layer:Town/Trees"));
    EXPECT_EQ(walls(level, {"trees"}), "..#.");
    EXPECT_EQ(walls(level, {"layer:Town", "class:lake"}), ".##.");
    EXPECT_EQ(walls(level, {"property:depth=3@Ground"}), ".#..");
    EXPECT_EQ(walls(level_of({4, 1}, tile_layer("Collision", "1111")), {"none"}), "....");
    EXPECT_THAT(refusal_of<UnknownChoice>("a.tmx", level, {.walls = {"layer:Rocks"}}),
                says("\"Rocks\"", "layer:Ground"));
}

TEST_F(TiledWalls, AreDeniedOnlyByANegationThatIsAboutCollision) {
    for (const char* name : {"Collision (not drawn)", "NoDraw_Collision", "Colliders no 2 b",
                             "Not walkable", "off-screen collision"}) {
        EXPECT_EQ(walls(level_of({4, 1}, ground + tile_layer(name, ".1.."))), ".#..") << name;
    }
    for (const char* name : {"NonCollidable", "nocollision", "Walls without collision",
                             "Walls (not solid)", "Collision off"}) {
        EXPECT_EQ(walls(level_of({4, 1}, ground + tile_layer(name, ".1.."))), "....") << name;
    }
}

TEST_F(TiledWalls, AreNotMarkedTilesOnALayerThatTurnsCollisionOff) {
    const std::string layers = tile_layer("Floor", "1112", "", property("walkable", "true")) +
                               tile_layer("Roof", "22..", "", property("collides", "false"));
    for (const std::string& mark :
         {property("solid", "true"), property("wall", "true"), shape("width='10' height='10'")}) {
        EXPECT_EQ(walls(level_of({4, 1}, layers, tile_of(2, mark))), "...#") << mark;
    }
    EXPECT_EQ(walls(level_of({4, 1}, layers, tile_of(2, property("solid", "true"))),
                    {"property:solid@Roof"}),
              "##..");
}

TEST_F(TiledWalls, GoByATilesOwnPropertiesBeforeMembersAndThoseOfItsShapes) {
    const auto with_member = [](const std::string& own, const char* solid) {
        return "<properties>" + own + "<property name='state' type='class'>" +
               property("solid", solid) + "</property></properties>";
    };
    EXPECT_EQ(walls(level_of(
                  {4, 1}, ground,
                  tile_of(1, with_member("<property name='solid' value='true'/>", "false")) +
                      tile_of(2, with_member("<property name='collides' value='false'/>", "true")) +
                      tile_of(3, with_member("", "true")) +
                      tile_of(4, "<objectgroup>" + property("solid", "true") + "</objectgroup>"))),
              "#.##");
    const std::string list =
        "<properties><property name='walls' type='list'><item value='a'/></property></properties>";
    EXPECT_EQ(walls(level_of({4, 1}, ground, tile_of(1, list))), "....");
}

TEST_F(TiledWalls, OfATileObjectGoByItselfThenItsTemplateItsTileAndItsClass) {
    write("game.tiled-project", R"({"propertyTypes": [
        {"name": "Prop", "members": [{"name": "solid", "value": false}]},
        {"name": "Rock", "members": [{"name": "solid", "value": true}]}]})");
    write("ghost.tx", "<template><object>" + property("solid", "false") + "</object></template>");
    const std::string objects =
        "<object gid='1' y='10' type='Prop'/><object gid='1' x='10' y='10' template='ghost.tx'/>"
        "<object gid='1' x='20' y='10' template='ghost.tx'>" +
        property("solid", "true") +
        "</object><object gid='2' x='30' y='10'/><object gid='2' x='40' y='10' type='Prop'/>";
    EXPECT_EQ(walls(level_of({5, 1}, object_layer("Things", objects),
                             tile_of(1, property("solid", "true")) + tile_of(2, "", "Rock"))),
              "#.##.");
}

TEST_F(TiledWalls, AreNotTheShapesOfATileThatIsATrigger) {
    const std::string things = object_layer(
        "Things", "<object gid='1' x='10' y='10'/><object gid='1' x='20' y='10' type='Crate'/>");
    EXPECT_EQ(walls(level_of({4, 1}, ground + things,
                             tile_of(1, shape("width='10' height='10'"), "trigger"))),
              "..#.");
}

TEST_F(TiledWalls, LeaveACapsulesCornersOpen) {
    EXPECT_EQ(
        walls(level_of({7, 4}, object_layer("Collision",
                                            "<object width='70' height='40'><capsule/></object>"))),
        ".#####./#######/#######/.#####.");
}

TEST_F(TiledWalls, LieOnAnObliqueMapsOwnGrid) {
    const std::string layers =
        tile_layer("Collision", "1../...") +
        object_layer("Colliders", "<object x='10' y='10' width='20' height='10'/>");
    EXPECT_EQ(walls(level_of({3, 2}, layers, "", "orientation='oblique' skewx='8'")), "#../.##");
    EXPECT_THAT(refusal_of("a.tmx", level_of({3, 2}, layers, "",
                                             "orientation='oblique' skewx='10' skewy='10'")),
                says("skew"));
}

TEST_F(TiledWalls, CanBeTheCellsWithNoTile) {
    const auto level =
        level_of({4, 1}, tile_layer("Floor", ".11.") + tile_layer("Collision", "..11") +
                             object_layer("Navigation", "<object width='20' height='10'/>"));
    EXPECT_EQ(walls(level), "..##");
    EXPECT_EQ(walls(level, {"empty"}), "#...");
    EXPECT_EQ(walls(level, {"auto", "empty"}), "#.##");
    EXPECT_EQ(walls(level, {"empty@floor"}), "#..#");
    EXPECT_EQ(walls(level, {"empty@Navigation"}), "..##");
    EXPECT_THAT(refusal_of<UnknownChoice>("a.tmx", level, {.walls = {"empty@Sky"}}),
                says("\"Sky\""));
}

TEST_F(TiledWalls, AreOfferedWithTheLikeliestFirst) {
    const std::string art =
        ground + tile_layer("Decoration", "5.67") + tile_layer("Layer 3", "123.");
    const auto first_offer = [&](const std::string& layers, const std::string& tiles = "") {
        EXPECT_EQ(walls(level_of({4, 1}, art + layers, tiles)), "....");
        EXPECT_THAT(opened.notes[0], says("such as \"" + opened.level->wall_options.at(0).rule));
        return opened.level->wall_options.at(0).rule;
    };
    EXPECT_EQ(first_offer(tile_layer("Walkable", ".8..", "visible='0'")), "layer:Walkable");
    EXPECT_EQ(first_offer(tile_layer("Layer 4", ".8..", "visible='0'")), "layer:Layer 4");
    EXPECT_EQ(first_offer(tile_layer("Trees", "567.")), "layer:Trees");
    EXPECT_EQ(first_offer("", tile_of(2, property("type", "wall"))), "property:type=wall");
}

}  // namespace
}  // namespace wayfare
