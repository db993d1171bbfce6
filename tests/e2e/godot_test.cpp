#include <filesystem>
#include <string>

#include "tests/e2e/desktop.hpp"
#include "tests/engine/formats/godot_scenes.hpp"

namespace wayfare::e2e {
namespace {

using InAGodotScene = Desktop;

TEST_F(InAGodotScene, WallsAreChosenAndAnInstancedSceneIsFollowed) {
    using namespace tscn;
    const auto save_grove = [&](const char* trees) {
        save_file(folder / "grove.tscn", scene(tile_set(), layer("Trees", trees)));
    };
    save_file(folder / "project.godot", "config_version=5\n");
    save_grove(".1");
    save_file(folder / "town.tscn", scene(external("1", "res://grove.tscn") + tile_set(),
                                          layer("Ground", "0000/0000") + instance("Grove", "1") +
                                              node("Gate", "Marker2D")));
    start({folder / "town.tscn"});
    wait_for("dialog", "The walls of town.tscn");
    wait_until("the choices",
               [](const Report& now) { return now["controls"].contains("layer:Grove/Trees"); });
    click(control("layer:Grove/Trees"));
    while (!report()["dialog"].get<std::string>().empty()) click(control("Use these"));
    wait_for("walls", "1 wall, from the layer \"Grove/Trees\".");

    save_grove(".11");
    wait_for("walls", "2 walls, from the layer \"Grove/Trees\".");
    click(control("Its objects..."));
    click(control("Pin some..."));
    click(control("Pin them all"));
    wait_for("pins", 1);
}

}  // namespace
}  // namespace wayfare::e2e
