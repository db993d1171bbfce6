#pragma once

#include <functional>
#include <string>

#include "engine/formats/files.hpp"
#include "tests/e2e/desktop.hpp"

namespace wayfare::e2e {

/// The window on 30 x 20 tiles of grass, which costs 2.5.
class OnAField : public Desktop {
protected:
    explicit OnAField(const std::string& screen = "1100x800") : Desktop(screen) {
        save_scene(file, Scene{{.map = TileMap(30, 20)}});
        open();
    }

    void open() {
        start({file});
        wait_for("name", "field.wayfare");
        wait_for("dialog", "");
    }

    void paint(const std::string& terrain, Point from, Point to) {
        click(control("Terrain " + terrain));
        drag(tile(from), tile(to));
    }

    /// Chooses one of the tools that the toolbar does not show.
    void take_out(const std::string& tool) {
        click(control("More tools"));
        click(control(tool + " tool"));
    }

    /// Steps the paused simulation until the first agent's way ahead costs what `holds` wants.
    void step_until(const std::function<bool(double)>& holds) {
        const auto ahead = [&] { return report()["agents"][0]["cost_ahead"].get<double>(); };
        for (int tick = 0; tick < 30 && !holds(ahead()); ++tick) press("period");
        ASSERT_TRUE(holds(ahead())) << report()["agents"];
    }

    void save() {
        press("ctrl+s");
        wait_for("modified", false);
    }

    std::string saved_terrain(Point place) const {
        const World world = open_scene(file).scene.world;
        return world.palette[world.map.at(place).terrain].name;
    }

    const std::filesystem::path file = folder / "field.wayfare";
};

}  // namespace wayfare::e2e
