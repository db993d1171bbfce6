#pragma once

#include "engine/gfx/map_painter.hpp"
#include "engine/sim/commands.hpp"

namespace wayfare {

enum class Tab { build, search, debug, agents, tune, plots };
enum class Menu { file, edit, view, examples, help };

/// One thing that the window does. It fills in the hooks that it needs, keeps a reference to the
/// Editor that owns it, and is destroyed before the simulation.
class Feature {
public:
    virtual ~Feature() = default;

    /// Called once a frame, paused or not. Long work takes a slice of a few milliseconds here.
    virtual void update() {}
    /// Called after each tick of the simulation.
    virtual void ticked() {}
    /// Called after each command, whoever issued it. The command may have replaced guides, or
    /// ended the grid of any kind but the first.
    virtual void command_issued(const Command& /*command*/) {}
    /// The simulation is about to be destroyed: drop whatever refers to it.
    virtual void scene_closing() {}
    virtual void scene_opened() {}

    /// Draws on the terrain, beneath routes and agents.
    virtual void draw_ground(const MapPainter& /*painter*/) {}
    /// Draws over the agents.
    virtual void draw(const MapPainter& /*painter*/) {}

    /// From 1 to 4 takes over the map's area, split into so many panes with one camera. Each shows
    /// the terrain, what draw_pane() adds, and the markers.
    virtual int panes() const { return 0; }
    virtual void draw_pane(const MapPainter& /*painter*/, int /*pane*/) {}

    /// Adds widgets to the tab that is showing, if it has any for that tab.
    virtual void panel(Tab /*tab*/) {}
    /// Adds items to the menu that is open, if it has any for that menu.
    virtual void menu(Menu /*menu*/) {}
    /// Called at every frame, for widgets that float over the map.
    virtual void windows() {}
};

}  // namespace wayfare
