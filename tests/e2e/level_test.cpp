#include "tests/e2e/desktop.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare::e2e {
namespace {

using InALevel = Desktop;

TEST_F(InALevel, WallsAreChosenPricesSavedIntoItAndItsChangesFollowed) {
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
    press("ctrl+s");
    click(control("Into the level"));
    wait_for("modified", false);
    EXPECT_EQ(costs_of(open_scene(file).scene.world), "1 # 9 9/1 1 1 9");

    std::string text = read_file(file);
    save_file(file, text.replace(text.find("0,3,0,0"), 7, "3,3,0,0"));
    wait_for("walls", "2 walls, from the layer \"Trees\".");
    click(control("Points as pins..."));
    click(control("Pin them all"));
    wait_for("pins", 1);
}

}  // namespace
}  // namespace wayfare::e2e
