#include <functional>
#include <map>

#include "engine/world/standard_terrain.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

const std::string xml_level = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- A &amp; B -->
<map width="3" height="1" tilewidth="2" tileheight="2" nextlayerid="9" unknown="kept">
 <tileset firstgid="1" name="art" tilewidth="2" tileheight="2" tilecount="40"/>
 <layer id="1" name="Collision" width="3" height="1"><data encoding="csv">0,0,2</data></layer>
 <objectgroup id="2"><object id="1" name="chest &lt;1&amp;" x="2.50"/></objectgroup>
</map>
)";

const std::string json_level = R"({ "width":3, "height":1, "nextlayerid":9, "odd":"] \" , {",
 "layers":[
   { "id":1, "name":"Collision", "width":3, "height":1, "data":[0, 0, 2] },
   { "id":2, "objects":[ { "name":"chest", "x":2.50 } ] } ],
 "tilesets":[ { "firstgid":1, "name":"art", "tilecount":40 } ]
}
)";

class WriteBack : public InFolder {
protected:
    /// Opens a level, changes its world, saves it over itself and gives what then opens.
    World edited(const fs::path& file, const std::function<void(World&)>& change,
                 const OpenOptions& options = {}) const {
        OpenedScene opened = open_scene(file, options);
        change(opened.scene.world);
        EXPECT_THAT(files_at_risk(file, opened.base), testing::IsEmpty());
        save_scene(file, opened.scene, opened.base);
        return open_scene(file).scene.world;
    }

    static void paint(World& world) {
        world.palette.push_back({"\"ice\" & <snow>", {1, 2, 3}, Cost{4}});
        world.map.set({0, 0}, {static_cast<TerrainId>(world.palette.size() - 1)});
        world.map.set({1, 0}, {standard::wall});
        world.map.set({2, 0}, {standard::grass, Cost{7.5}});
    }

    const std::map<std::string, std::string> levels{{"a.tmx", xml_level}, {"a.tmj", json_level}};
};

TEST_F(WriteBack, KeepsEditsThatWinOverTheLevelsOwnWalls) {
    for (const auto& [name, text] : levels) {
        const World world = edited(write(name, text), paint);
        EXPECT_EQ(costs_of(world), "4 # 7.5") << name;
        EXPECT_EQ(world.palette.back(), (Terrain{"\"ice\" & <snow>", {1, 2, 3}, Cost{4}}));
        EXPECT_EQ(costs_of(open_scene(folder / name).level->unedited), "1 1 #");
        EXPECT_THAT(read_file(folder / name), says("41", "a.edits.png", "2.50"));
    }
}

TEST_F(WriteBack, LeavesTheRestOfTheTextAsItWas) {
    for (auto [name, text] : levels) {
        for (const bool windows : {false, true}) {
            for (std::size_t at = 0; windows && (at = text.find('\n', at)) < text.size(); at += 2) {
                text.insert(at, "\r");
            }
            if (windows) text.insert(0, "\uFEFF");
            const fs::path file = write(name, text);
            const World original = edited(file, [](World&) {});
            EXPECT_EQ(read_file(file), text);
            edited(file, paint);
            const std::string once = read_file(file);
            edited(file, [](World&) {});
            EXPECT_EQ(read_file(file), once);
            edited(file, [&](World& world) { world = original; });
            std::string reverted = read_file(file);
            EXPECT_EQ(reverted.replace(reverted.find("10", reverted.find("nextlayerid")), 2, "9"),
                      text);
        }
    }
}

TEST_F(WriteBack, LeavesEntitiesQuotesAndEmptyElementsAsTheyWereWritten) {
    const std::string head = R"(<map width = '3' height="1"  tilewidth="2" tileheight="2" >
 <properties>
  <property name="when" value="hp &gt; 3 &amp;&amp; it's &quot;on&quot; &#233;" />
  <property name="say">One: &quot;hi&quot; <![CDATA[</map>]]>
two</property>
 </properties>)";
    const std::string body = R"(
 <objectgroup name='Signs'><object><text wrap="1"></text></object></objectgroup><!-- <a> -->)";
    const fs::path file = write("a.tmx", head + body + "\n</map >\n<!-- end -->");
    EXPECT_EQ(costs_of(edited(file, paint)), "4 # 7.5");
    EXPECT_THAT(read_file(file),
                testing::AllOf(testing::StartsWith(head + "\n <tileset"),
                               says("</tileset>" + body + "\n <layer"),
                               testing::EndsWith("</layer>\n</map >\n<!-- end -->")));
}

TEST_F(WriteBack, KeepsTheEncodingOfALevelEvenAnEmptyOne) {
    const std::string empty = "<map width='3' height='1' name='caf\xE9'/>";
    const fs::path file = write("a.tmx", "<?xml version='1.0' encoding='ISO-8859-1'?>" + empty);
    EXPECT_EQ(costs_of(edited(file, paint)), "4 # 7.5");
    EXPECT_THAT(read_file(file), says("caf\xE9"));

    std::string wide = "\xFF\xFE";
    for (const char letter : empty) wide += {letter, '\0'};
    EXPECT_EQ(costs_of(edited(write("a.tmx", wide), paint)), "4 # 7.5");
    EXPECT_THAT(read_file(file), testing::StartsWith(wide.substr(0, 10)));
}

TEST_F(WriteBack, KeepsATerrainsNewPrice) {
    const fs::path file = write("a.tmx", level_of({2, 1}, tile_layer("a", "12")));
    const World world = edited(file, [](World& changed) {
        changed.palette[*find_terrain(changed.palette, "art 1")].cost = Cost{6};
        changed.palette[standard::swamp].cost = Cost{20};
    });
    EXPECT_EQ(costs_of(world), "1 6");
    EXPECT_EQ(world.palette[standard::swamp].cost, Cost{20});
}

TEST_F(WriteBack, RemembersWallsThatWereChosenByHand) {
    for (const auto& [name, text] : levels) {
        const fs::path file = write(name, text);
        EXPECT_EQ(walls_of(edited(file, [](World&) {}, {.walls = {"none"}})), "...");
        EXPECT_EQ(walls_of(edited(file, [](World&) {})), "...");
        EXPECT_EQ(walls_of(edited(file, [](World&) {}, {.walls = {"auto"}})), "..#");
    }
}

TEST_F(WriteBack, KeepsAnInfiniteMapsCoordinates) {
    const fs::path file = write("a.tmj", R"({"infinite": true, "tilesets": [{"firstgid": 1}],
        "layers": [{"chunks": [{"x": -16, "y": 16, "width": 4, "height": 1, "data": [0, 1, 1, 0]}]}]})");
    EXPECT_EQ(costs_of(edited(file, paint)), "4 # 7.5 #");
}

TEST_F(WriteBack, KeepsWhatADesignerDidWithOurTilesAndOnOurLayer) {
    const fs::path file = write("a.tmx", xml_level);
    edited(file, [](World& world) { world.map.set({0, 0}, {standard::swamp}); });
    std::string text = read_file(file);
    text.replace(text.find("41,0,0"), 6, "41,0,7");
    text.insert(text.find("</map>"), tile_layer("More", ".1."));
    text.replace(text.rfind("0,1,0"), 5, "0,41,0");
    write("a.tmx", text);
    EXPECT_EQ(costs_of(edited(file,
                              [](World& world) {
                                  world.map.set({0, 0}, {standard::hills});
                              })),
              "7 9 #");
    EXPECT_THAT(read_file(file), says("0,41,0", ",0,7\n", "a.edits.png", "a.edits-2.png"));
}

TEST_F(WriteBack, DoesNotTakeTheNameOfSomebodysImage) {
    write("a.edits.png", "mine");
    edited(write("a.tmx", xml_level), paint);
    EXPECT_EQ(read_file(folder / "a.edits.png"), "mine");
}

using Replacing = InFolder;

TEST_F(Replacing, OurOwnExportsPutsNothingAtRisk) {
    Scene scene{{.map = TileMap(3, 2)}};
    scene.world.map.set({1, 1}, {standard::wall});
    scene.world.map.set({2, 1}, {standard::forest, Cost{3.3}});
    for (const char* name :
         {"a.wayfare", "a.map", "a.csv", "a.txt", "a.asc", "a.tmx", "a.tmj", "a.png", "a.pgm"}) {
        save_scene(folder / name, scene);
        EXPECT_THAT(files_at_risk(folder / name), testing::IsEmpty()) << name;
    }
}

TEST_F(Replacing, WhatWeCannotWriteIsNoticed) {
    for (const auto& [name, text] :
         std::map<std::string, std::string>{{"a.tmx", xml_level},
                                            {"a.json", "{\"scores\": []}"},
                                            {"a.csv", "Title\n1,2\n"},
                                            {"a.wayfare", "wayfare 99\n"},
                                            {"a.asc", "ncols 1\nnrows 1\nxllcorner 5\n1\n"},
                                            {"a.pgm", "P2 # mine\n1 1 255 7"}}) {
        EXPECT_THAT(files_at_risk(write(name, text)), testing::ElementsAre(folder / name));
    }
    write("b.tiles.png", write_png({1, 1, {9, 9, 9, 255}}));
    EXPECT_THAT(files_at_risk(folder / "b.tmx"), testing::ElementsAre(folder / "b.tiles.png"));
}

TEST_F(Replacing, KeepsACopyUnderANameThatIsFree) {
    write("a.old.tmx", "older");
    EXPECT_THAT(replace_keeping_copies({write("a.tmx", "old")}, [&] { write("a.tmx", "new"); }),
                testing::ElementsAre(says("a.old-2.tmx")));
    EXPECT_EQ(read_file(folder / "a.old.tmx"), "older");
    EXPECT_EQ(read_file(folder / "a.old-2.tmx"), "old");
}

}  // namespace
}  // namespace wayfare
