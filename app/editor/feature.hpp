#pragma once

#include "app/editor/observer.hpp"
#include "engine/gfx/map_painter.hpp"
#include "engine/sim/commands.hpp"

namespace wayfare {

enum class Tab { build, search, debug, agents, tune, plots };
enum class Menu { file, edit, view, examples, help };

/// One thing that the window does. It fills in the hooks that it needs, keeps a reference to the
/// Editor that owns it, and is destroyed before the simulation.
class Feature : public Observer {
public:
    /// Called once a frame, paused or not. Long work takes a slice of a few milliseconds here.
    virtual void update(double /*seconds*/) {}
    /// Whether it has such work. While no feature has, a paused window draws no frames.
    virtual bool is_busy() const { return false; }
    /// Called once a frame, and a few times a second while none is drawn.
    virtual void watch(double /*seconds*/) {}

    /// Called when the user takes up another tool.
    virtual void tool_changed() {}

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
