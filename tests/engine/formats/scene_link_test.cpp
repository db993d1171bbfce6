#include "engine/formats/scene_link.hpp"

#include <gmock/gmock.h>

#include "engine/world/random.hpp"
#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

constexpr std::string_view plain_view = R"({"name":"a","x":0,"y":0,"columns":4,"rows":4})";

std::string refusal_of_link(const std::string& fragment) {
    return message_of([&] { read_scene_link(fragment); });
}

std::string link_with(std::string_view view, const std::string& file) {
    return packed_link(std::string(view) + '\n' + file);
}

/// A small scene's file, with one number of its header changed.
std::string file_claiming(const std::string& key, int value) {
    std::string file = write_native(Scene{{.map = TileMap(8, 8192)}});
    file.resize(file.size() - 4);
    const std::size_t start = file.find('"' + key + "\":") + key.size() + 3;
    return with_checksum(file.replace(start, file.find(',', start) - start, std::to_string(value)));
}

TEST(SceneLinks, GiveBackTheSceneAndTheViewInLettersThatAnAddressTakes) {
    const SceneLink sent{
        open_scene(WAYFARE_SOURCE_DIR "/assets/examples/11-a-castle.wayfare").scene,
        {"Замок", {3.25, 7.5}, 1, 20.5, 12, "debug", true, 0.5, true, false, {0, 2}}};
    const std::string text = write_scene_link(sent);
    EXPECT_THAT(text, testing::MatchesRegex("scene=[-_A-Za-z0-9]+"));
    EXPECT_LT(text.size(), 4'000U);
    const SceneLink received = read_scene_link(text);
    EXPECT_TRUE(received.scene == sent.scene);
    EXPECT_TRUE(received.view == sent.view);
}

TEST(SceneLinks, OneThatIsCutShortOrAlteredSaysSo) {
    const std::string text = write_scene_link({Scene{}});
    for (std::size_t size = 0; size < text.size(); size += 37)
        EXPECT_THAT(refusal_of_link(text.substr(0, size)), says("cut short")) << size;
    EXPECT_THAT(refusal_of_link(text + "%20"), says("damaged"));
    EXPECT_FALSE(is_scene_link("heading"));
}

TEST(SceneLinks, ASceneThatIsTooLargeIsToBeSentAsAFile) {
    const auto refusal_to_link = [](Scene scene) {
        return message_of([&] { write_scene_link({std::move(scene)}); });
    };
    EXPECT_THAT(refusal_to_link({{.map = TileMap(2049, 2048)}}),
                says("too large for a link", "tiles", "send the file"));
    Scene noise{{.map = TileMap(448, 448)}};
    Random random(1);
    for_each_tile(noise.world.map.bounds(), [&](Point tile) {
        noise.world.map.set(tile, {0, Cost::from_hundredths(1 + random.next() % 60'000)});
    });
    EXPECT_THAT(refusal_to_link(std::move(noise)), says("letters", "500000"));
}

TEST(SceneLinks, WhatWouldUnpackPastTheLimitsIsRefusedByItsHeader) {
    EXPECT_THAT(refusal_of_link("scene=" + std::string(max_link_letters, 'A')), says("letters"));
    EXPECT_THAT(refusal_of_link(packed_link(std::string(3 << 20, ' '))), says("2 MiB"));
    EXPECT_THAT(refusal_of_link(link_with(plain_view, file_claiming("width", 8192))),
                says("67108864 tiles", "limit"));
    EXPECT_THAT(refusal_of_link(link_with(plain_view, file_claiming("agents", 1'000'000))),
                says("1000000 agents", "limit"));
}

TEST(SceneLinks, ABaselineHasTheSameLimits) {
    Scene scene;
    scene.annotations.baseline = {std::make_shared<const Scene>(Scene{{.map = TileMap(9, 9)}})};
    const SceneLimits limits{.tiles = 80, .agents = 0, .bytes = 1000};
    EXPECT_THAT(excess_of(scene, limits).value_or(""), says("81 tiles"));
    const std::string file = write_native(scene);
    EXPECT_THAT(message_of([&] { read_native_within({"a", file}, limits); }), says("81 tiles"));
}

TEST(SceneLinks, NameNoFile) {
    const OpenedScene level = open_scene(WAYFARE_SOURCE_DIR "/tests/released/inn.tmx");
    EXPECT_THAT(refusal_of_link(link_with(plain_view, write_native(level.scene, level.base, "a"))),
                says("names a level's file"));
    const std::string name = "../a\n/b" + std::string(92, 'c') + "ééé";
    EXPECT_EQ(read_scene_link(write_scene_link({Scene{}, {name}})).view.name,
              "..-a--b" + std::string(92, 'c'));
}

TEST(SceneLinks, AViewMustBeOfItsScene) {
    const auto link_to = [](const LinkedView& view) { return write_scene_link({Scene{}, view}); };
    EXPECT_THAT(refusal_of_link(link_to({.level = 1})), says("level"));
    EXPECT_THAT(refusal_of_link(link_to({.columns = 0})), says("no size"));
    EXPECT_THAT(refusal_of_link(link_to({.selected = {0}})), says("agent"));
    EXPECT_EQ(read_scene_link(link_to({.centre = {-1e300, 0}})).view.centre.x, -0.5);
}

}  // namespace
}  // namespace wayfare
