#include "tests/e2e/desktop.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare::e2e {
namespace {

using InALevel = Desktop;

TEST_F(InALevel, WallsAreChosenPricesWrittenIntoItAndItsChangesFollowed) {
    const std::filesystem::path file = folder / "town.tmx";
    const std::string gate = "<object name='Gate' x='5' y='5'><point/></object>";
    save_file(file, level_of({4, 2}, tile_layer("Ground", "1122/1112") +
                                         tile_layer("Trees", ".3../....") +
                                         object_layer("Things", gate)));
    start({file});
    wait_for("dialog", "The walls of town.tmx");
    const auto shows = [&](const std::string& name) {
        wait_until(name, [&](const Report& now) { return now["controls"].contains(name); });
    };
    shows("layer:Trees");
    click(control("layer:Trees"));
    while (!report()["dialog"].get<std::string>().empty()) click(control("Use these"));
    wait_for("walls", "1 wall, from the layer \"Trees\".");

    click(control("Terrain swamp"));
    click(control("More tools"));
    click(control("Price tool"));
    click(tile({2, 0}));
    click(control("File"));
    click(control("Write into the level..."));
    click(control("Write"));
    click(control("OK"));
    EXPECT_EQ(report()["modified"], true);
    EXPECT_EQ(costs_of(open_scene(file).scene.world), "1 # 9 9/1 1 1 9");

    std::string text = read_file(file);
    save_file(file, text.replace(text.find("0,3,0,0"), 7, "3,3,0,0"));
    wait_for("walls", "2 walls, from the layer \"Trees\".");
    click(control("Its objects..."));
    click(control("Make them"));
    EXPECT_EQ(report()["undo"], "Use the level's objects");
    click(control("Its objects..."));
    click(control("Pin some..."));
    click(control("Pin them all"));
    wait_for("pins", 1);
}

TEST_F(InALevel, AllTheWorkComesBackAfterQuittingEvenIfTheLevelHasMoved) {
    const auto draw = [&](const std::string& name, std::string_view walls) {
        save_file(folder / name, level_of({6, 3}, tile_layer("Collision", walls)));
    };
    draw("town.tmx", "....../....../.....1");
    start({folder / "town.tmx"});
    wait_for("name", "town.tmx");
    press("p");
    const auto use = [&](const std::string& tool, Point from, Point to) {
        click(control("More tools"));
        click(control(tool + " tool"));
        drag(tile(from), tile(to));
    };
    use("One-way", {0, 0}, {1, 0});
    use("Door", {2, 0}, {2, 1});
    click(control("Done"));
    use("Link", {3, 0}, {5, 0});
    click(control("Done"));
    use("Spawner", {0, 2}, {3, 2});
    click(control("Edit"));
    click(control("Add a level"));
    press("ctrl+q");
    click(control("Save"));
    wait_for("dialog", "Save");
    click(control("Save"));
    ASSERT_EQ(exit_status(), 0);

    std::filesystem::remove(folder / "town.tmx");
    draw("city.tmx", "....../....1./.....1");
    start({folder / "town.wayfare"});
    wait_for("dialog", "Opened without its level");
    press("Return");
    control("File name");
    type("city.tmx");
    press("Return");
    wait_for("walls", "2 walls, from the layer \"Collision\".");
    press("ctrl+s");
    wait_for("modified", false);
    const OpenedScene opened = open_scene(folder / "town.wayfare");
    const World& world = opened.scene.world;
    EXPECT_EQ(opened.base->origin.file.filename(), "city.tmx");
    EXPECT_EQ(walls_of(world), "....../....#./.....#");
    EXPECT_EQ(world.map.one_way({0, 0}), OneWay::east);
    EXPECT_EQ(world.doors.size(), 1U);
    EXPECT_EQ(world.links.size(), 1U);
    EXPECT_EQ(world.spawners.size(), 1U);
    EXPECT_EQ(world.map.levels(), 2);
}

}  // namespace
}  // namespace wayfare::e2e
