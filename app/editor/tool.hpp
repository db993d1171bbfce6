#pragma once

#include <string>

#include "engine/gfx/map_painter.hpp"

namespace wayfare {

enum class Icon {
    brush,
    line,
    rectangle,
    fill,
    price,
    eraser,
    picker,
    area,
    spawn,
    select,
    flag,
    pin,
    target,
    route,
    arrow,
    link,
    bridge,
    door,
    room,
    stairs,
    spawner,
    toll,
    play,
    pause,
    step,
    step_back,
    to_start,
    to_end,
    record,
    stop,
    undo,
    redo,
    fit,
    more,
    panel,
    plus,
    close,
    folder,
    file,
    flip_horizontally,
    flip_vertically,
    rotate_left,
    rotate_right,
    cut,
    copy,
    bin,
};

/// The mouse over the map.
struct Pointer {
    Location at;
    Point tile;              ///< It may lie off the map.
    double reach = 0;        ///< In tiles: how near a thing must be for a click to take it.
    bool secondary = false;  ///< Whether the right button, not the left, began the drag.
    bool shift = false;
    bool alt = false;
};

/// Where a tool is kept: in a group of the toolbar, behind its last button, or nowhere.
enum class Shelf { map, agents, marks, more, none };

/// How a tool is offered.
struct ToolFace {
    std::string name;
    Icon icon = Icon::target;
    std::string key{};   ///< Its shortcut, such as "B".
    std::string help{};  ///< What the buttons do with it.
    Shelf shelf = Shelf::map;
};

/// What the mouse does on the map. A press is followed by any number of drags and one release.
class Tool {
public:
    virtual ~Tool() = default;

    virtual ToolFace face() const = 0;

    /// Whether a left click here is this tool's whichever tool is chosen, as on a handle.
    virtual bool grabs(const Pointer& /*pointer*/) const { return false; }

    /// Called when another tool is chosen, to drop whatever is half done.
    virtual void put_down() {}

    virtual void press(const Pointer& /*pointer*/) {}
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}

    /// Shows what a click, or the end of the drag, would do.
    virtual void preview(const MapPainter& /*painter*/, const Pointer& /*pointer*/,
                         bool /*dragging*/) const {}
};

}  // namespace wayfare
