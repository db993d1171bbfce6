#include "engine/formats/native.hpp"

#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

/// Has something other than the default in every field. version-1.wayfare was saved from it.
Scene full_scene() {
    Scene scene{.world = {.palette = {{"grass", {1, 2, 3}, Cost{2.5}, false, Pattern::grass},
                                      {"стена", {4, 5, 6}, Cost{3}, true, Pattern::bricks}},
                          .map = TileMap(3, 2),
                          .towns = {{0, 0}, {2, 1}}},
                .kinds = {{"walker", {7, 8, 9}},
                          {"ghost", {10, 11, 12}, 0.1, 2, {{"стена", Cost{4}}}, true}}};
    scene.world.map.set({1, 0}, {1});
    scene.world.map.set({2, 1}, {0, Cost{600}});
    scene.settings.search = {pathing::Algorithm::astar, pathing::Heuristic::chebyshev, 1.1,
                             pathing::Weighting::dynamic, true};
    scene.settings.movement = {pathing::Diagonals::loose, pathing::DiagonalLength::sqrt2,
                               pathing::Neighbours::four};
    scene.settings.smoothing = pathing::Smoothing::line;
    scene.settings.budget = 77;
    scene.settings.guide_memory = 9;
    scene.settings.crowds = false;
    scene.settings.congestion = 0.5;
    scene.agents = {{0, {0.25, 1}, {2, 1}, Roaming::towns, 6.5, 1.0 / 3}, {1, {1, 0}, {0, 0}}};
    scene.annotations = {Point{0, 1}, Point{2, 0}, {{0, 0}, {1, 1}}, "Try \"this\".\nThen that."};
    return scene;
}

std::string native_fault(std::string_view bytes) {
    return message_of([&] { read_native({"a.wayfare", bytes}, {}); });
}

/// A file with a right checksum, whose header has had `from` replaced by `to`.
std::string edited(std::string_view from, std::string_view to) {
    std::string bytes = write_native(full_scene());
    bytes.replace(bytes.find(from), from.size(), to);
    return with_checksum(bytes.substr(0, bytes.size() - 4));
}

TEST(NativeFile, HoldsAllOfAScene) {
    EXPECT_TRUE(read_native({"a.wayfare", write_native(full_scene())}, {}).scene == full_scene());
}

TEST(NativeFile, HoldsOrdersAndAGuideMemoryThatFollowsTheMap) {
    Scene scene = full_scene();
    scene.settings.guide_memory.reset();
    scene.agents.resize(5);
    scene.agents[2].orders = SharedOrders({{Order::go(Point{}, true)}});
    scene.agents[3].orders = SharedOrders({{Order::follow(naming(1), 2.5)}});
    scene.agents[4].orders = SharedOrders({{Order::patrol({{2, 0}, {0, 0}}, 1)}});
    const std::string saved = write_native(scene);
    EXPECT_TRUE(read_native({"a.wayfare", saved}, {}).scene == scene);
    EXPECT_THAT(saved, says(R"("guide_memory":128)"));
}

/// version-2.wayfare was saved from it.
Scene scene_with_levels() {
    Scene scene = full_scene();
    World& world = scene.world;
    world.map.add_level(1);
    world.map.add_level(1);
    world.map.set(Place{1, 1, 2}, {0, Cost{7}});
    world.map.set_one_way({0, 0}, OneWay::west);
    world.map.set_one_way(Place{2, 0, 1}, OneWay::south);
    world.towns.push_back(Place{1, 1, 2});
    world.links = {{"лестница", {0, 0}, Place{1, 1, 2}, 0.1, true, {"ghost"}}};
    world.doors = {{"gate", {0, 0, 2, 1}, 2, false, Timetable{3, 4, 5}, {{"walker"}}}};
    scene.settings.movement.turn_cost = 0.25;
    scene.settings.movement.wall_clearance = 2;
    scene.kinds[1].turn_cost = 0;
    scene.kinds[1].wall_clearance = 3;
    scene.agents.push_back({0, on_level(Location{1.25, 0.75}, 2), Place{0, 1, 1}});
    scene.annotations.goal = Place{1, 1, 2};
    return scene;
}

TEST(NativeFile, OfVersion2HoldsLevelsArrowsLinksAndDoors) {
    EXPECT_TRUE(read_native({"a.wayfare", write_native(scene_with_levels())}, {}).scene ==
                scene_with_levels());

    EXPECT_TRUE(
        open_scene(WAYFARE_SOURCE_DIR "/tests/fuzz/corpus/native/version-2.wayfare").scene ==
        scene_with_levels());
}

TEST(NativeFile, OfVersion1StillOpens) {
    EXPECT_TRUE(
        open_scene(WAYFARE_SOURCE_DIR "/tests/fuzz/corpus/native/version-1.wayfare").scene ==
        full_scene());
}

TEST(NativeFile, IsRefusedWhereverItIsCutOrDamaged) {
    const std::string whole = write_native(full_scene());
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_THAT(native_fault(whole.substr(0, at)), says("damaged")) << at;
        std::string flipped = whole;
        flipped[at] ^= 0x10;
        EXPECT_THAT(native_fault(flipped), says("damaged")) << at;
    }
}

TEST(NativeFile, FromANewerVersionIsRefusedByName) {
    EXPECT_THAT(native_fault("wayfare 4\nanything"), says("version 4", "newer"));
}

TEST(NativeFile, CannotClaimMoreThanTheLimitsOrItsOwnHeaderAllow) {
    EXPECT_THAT(native_fault(edited("\"width\":3", "\"width\":100000")), says("limit of 8192"));
    EXPECT_THAT(native_fault(edited("\"agents\":2", "\"agents\":1000001")),
                says("limit of 1000000"));
    EXPECT_THAT(native_fault(edited("\"agents\":2", "\"agents\":1")), says("unpacks past"));
    EXPECT_THAT(native_fault(edited("\"agents\":2", "\"agents\":3")), says("too short"));
    EXPECT_THAT(native_fault(edited("\"levels\":1", "\"levels\":2")), says("each level"));
}

TEST(NativeFile, IsRefusedIfNoSimulationCouldStartFromIt) {
    Scene scene = full_scene();
    scene.world.map.set({0, 0}, {9});
    EXPECT_EQ(native_fault(write_native(scene)), "a.wayfare: " + refusal(scene).value());
}

}  // namespace
}  // namespace wayfare
