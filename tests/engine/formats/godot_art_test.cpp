#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/formats/images/image.hpp"
#include "engine/formats/source.hpp"
#include "tests/engine/formats/godot_scenes.hpp"

namespace wayfare::tscn {
namespace {

/// The pixel of an image that shows at a place, as "x,y", or "none". In the image of these tests,
/// a pixel's red is its x and its green is its y.
std::string seen_at(const Artwork& art, Location place) {
    std::string seen = "none";
    const auto look = [&](const Picture& picture, Location corner) {
        if (picture.area.empty()) return;
        const auto [x, y] = (Affine::shift(corner) * picture.place).inverse()(place);
        if (x < 0 || y < 0 || x >= 1 || y >= 1) return;
        const std::uint8_t* pixel =
            art.sheets[picture.sheet].pixel(picture.area.x + floor_of(x * picture.area.width),
                                            picture.area.y + floor_of(y * picture.area.height));
        seen = spell(Point{pixel[0], pixel[1]});
    };
    for (const ArtLayer& drawn : art.layers) {
        for (const PictureBlock& block : drawn.blocks) {
            std::size_t index = 0;
            for_each_tile(block.area, [&](Point cell) {
                look(art.pictures[block.cells[index++]],
                     {cell.x + drawn.offset.x, cell.y + drawn.offset.y});
            });
        }
        for (const Picture& sprite : drawn.sprites) look(sprite, drawn.offset);
    }
    return seen;
}

class GodotArt : public InProject {
protected:
    GodotArt() {
        Image image{128, 64};
        for_each_tile({0, 0, image.width, image.height}, [&](Point pixel) {
            image.rgba.insert(image.rgba.end(), {static_cast<std::uint8_t>(pixel.x),
                                                 static_cast<std::uint8_t>(pixel.y), 0, 255});
        });
        write("art.png", write_png(image));
    }

    Artwork art_of(const std::string& of_tiles, const std::string& nodes,
                   const std::string& resources = "") const {
        return read(scene(external("art", "res://art.png") + resources +
                              tile_set("texture = ExtResource(\"art\")\n" + of_tiles),
                          nodes))
            .level->art;
    }

    /// What shows at a pixel, counted from the map's corner.
    static std::string at(const Artwork& art, int x, int y) {
        return seen_at(art, {(x + 0.5) / 16, (y + 0.5) / 16});
    }
};

TEST_F(GodotArt, TilesAreCutOutByMarginsAndSeparation) {
    const Artwork art =
        art_of("margins = Vector2i(3, 5)\nseparation = Vector2i(2, 1)", layer("Map", "20"));
    EXPECT_EQ(at(art, 0, 0), "39,5");
    EXPECT_EQ(at(art, 31, 15), "18,20");
}

TEST_F(GodotArt, ALargeTileIsCentredOnItsCellLessItsOrigin) {
    const Artwork art =
        art_of("1:0/size_in_atlas = Vector2i(1, 2)\n1:0/0/texture_origin = Vector2i(0, 8)",
               layer("Map", "0/1"));
    EXPECT_EQ(at(art, 0, 0), "16,0");
    EXPECT_EQ(at(art, 15, 31), "31,31");
}

TEST_F(GodotArt, AnAlternativeIsFlippedFirstAndThenItsCell) {
    const auto corner_of = [&](const std::string& flips, int alternative) {
        return at(art_of("0:0/1 = 1\n" + flips, layer("Map", "", cells("0", {}, alternative))), 1,
                  0);
    };
    EXPECT_EQ(corner_of("0:0/1/flip_h = true", 1), "14,0");
    EXPECT_EQ(corner_of("0:0/1/transpose = true", 1), "0,1");
    EXPECT_EQ(corner_of("0:0/1/transpose = true\n0:0/1/flip_h = true", 1), "0,14");
    EXPECT_EQ(corner_of("", 8192), "1,15");
    EXPECT_EQ(corner_of("0:0/1/flip_h = true", 1 + 16384), "15,1");
}

TEST_F(GodotArt, ALayerKeepsItsOffsetWhetherItIsSmallOrLarge) {
    for (const std::size_t width : {2, 40}) {
        const Artwork art = art_of("", layer("Map", "0") + layer("Top", std::string(width, '1'),
                                                                 "position = Vector2(4, 0)"));
        EXPECT_EQ(at(art, 3, 0), "3,0");
        EXPECT_EQ(at(art, 21, 2), "17,2");
        EXPECT_EQ(art.layers.back().blocks.empty(), width == 2);
    }
}

TEST_F(GodotArt, ZIndexesComeBeforeTheOrderOfNodes) {
    const auto top = [&](const std::string& of_tiles, std::string_view of_first,
                         std::string_view of_second) {
        return at(art_of(of_tiles, layer("A", "1", of_first) + layer("B", "2", of_second)), 0, 0);
    };
    EXPECT_EQ(top("", "", ""), "32,0");
    EXPECT_EQ(top("", "z_index = 1", ""), "16,0");
    EXPECT_EQ(top("2:0/0/z_index = -1", "", ""), "16,0");
    EXPECT_EQ(top("", "", "visible = false"), "16,0");
    EXPECT_EQ(top("", "", "enabled = false"), "16,0");
    EXPECT_EQ(
        at(art_of("", layer("A", "1") + layer("B", "2", "show_behind_parent = true", "A")), 0, 0),
        "16,0");
}

TEST_F(GodotArt, YSortPutsASpriteBetweenRows) {
    const std::string sprite = node("Hero", "Sprite2D", "Map",
                                    "texture = ExtResource(\"art\")\nposition = Vector2(8, 16)");
    const Artwork sorted = art_of("", layer("Map", "0/0", "y_sort_enabled = true") + sprite);
    EXPECT_EQ(at(sorted, 8, 15), "64,31");
    EXPECT_EQ(at(sorted, 8, 16), "8,0");
    EXPECT_EQ(at(art_of("", layer("Map", "0/0") + sprite), 8, 16), "64,32");
}

TEST_F(GodotArt, SpritesShowTheirFrames) {
    const std::string map = layer("Map", "0");
    EXPECT_EQ(at(art_of("", map + node("A", "Sprite2D", ".", R"(texture = ExtResource("art")
centered = false
flip_h = true
hframes = 4
vframes = 2
frame = 6)")),
                 0, 0),
              "95,32");
    const std::string frames = R"([sub_resource type="AtlasTexture" id="part"]
atlas = ExtResource("art")
region = Rect2(40, 20, 8, 8)
[sub_resource type="SpriteFrames" id="frames"]
animations = [{"frames": [], "name": &"default"},
{"frames": [{"texture": null}, {"duration": 1.0, "texture": SubResource("part")}], "name": &"run"}]
)";
    const std::string runner =
        node("B", "AnimatedSprite2D", ".",
             "sprite_frames = SubResource(\"frames\")\nanimation = &\"run\"\nframe = 1");
    EXPECT_EQ(at(art_of("", map + runner, frames), 0, 0), "44,24");
}

TEST_F(GodotArt, TintsAreHandedDownAndTheBackgroundIsTheProjects) {
    write("project.godot",
          "[rendering]\nenvironment/defaults/default_clear_color=Color(0, 0, 1, 1)");
    const Artwork art =
        art_of("", node("Dusk", "Node2D", ".", "modulate = Color(1, 0.5, 1, 0.5)") +
                       layer("Map", "0", "self_modulate = Color(0, 1, 1, 1)", "Dusk"));
    ASSERT_EQ(art.layers.size(), 1);
    EXPECT_EQ(art.layers[0].tint, (Colour{0, 128, 255}));
    EXPECT_EQ(art.layers[0].sprites.at(0).opacity, 0.5);
    EXPECT_EQ(art.background, (Colour{0, 0, 255}));
}

TEST_F(GodotArt, AnImageIsFoundByItsUidOrElseIsANote) {
    const std::string text = scene(external("art", "res://old.png", R"(uid="uid://pic")") +
                                       tile_set("texture = ExtResource(\"art\")"),
                                   layer("Map", "1"));
    EXPECT_THAT(read(text).notes, testing::Contains(says("old.png", "missing")));
    write("art.png.import", "[remap]\n\nimporter=\"texture\"\nuid=\"uid://pic\"\n");
    EXPECT_EQ(at(read(text).level->art, 0, 0), "16,0");
    write("art.png", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_THAT(read(text).notes, testing::Contains(says("art.png", "git lfs pull")));
}

TEST_F(GodotArt, AnSvgIsReadFromGodotsCopyAndWithoutThatTerrainShows) {
    write("art.svg", "<svg/>");
    write("art.svg.import", "[remap]\npath=\"res://art.ctex\"\n");
    const std::string text =
        scene(external("art", "res://art.svg") + external("png", "res://art.png") +
                  tile_set("texture = ExtResource(\"art\")"),
              node("Sign", "Sprite2D", ".", "texture = ExtResource(\"png\")") + layer("Map", "1"));
    const OpenedScene without = read(text);
    EXPECT_TRUE(without.level->art.empty());
    EXPECT_THAT(without.notes, testing::Contains(says("art.svg", "Save it as PNG")));
    write("art.ctex", "GST2" + std::string(52, ' ') + read_file(folder / "art.png"));
    EXPECT_EQ(at(read(text).level->art, 0, 0), "16,0");
}

TEST(WebP, IsReadWithItsTransparencyAndRefusedIfCutShort) {
    using namespace std::string_view_literals;
    constexpr auto bytes =
        "\x52\x49\x46\x46\x20\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4C\x14\x00\x00\x00"
        "\x2F\x01\x00\x00\x10\x0F\x30\x64\xC7\x41\x8E\x03\xFE\x87\x83\x0A\x44\xF4\x3F\x00"sv;
    const Image image = read_image({"a.webp", bytes});
    EXPECT_EQ(image.width, 2);
    EXPECT_THAT(image.rgba, testing::ElementsAre(200, 0, 0, 255, 0, 100, 0, 127));
    EXPECT_THAT(message_of([&] { read_image({"a.webp", bytes.substr(0, 30)}); }), says("damaged"));
}

}  // namespace
}  // namespace wayfare::tscn
