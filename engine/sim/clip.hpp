#pragma once

#include <vector>

#include "engine/sim/commands.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// A copy of a block of one level: its tiles and arrows, and the links, doors and spawners that
/// lie wholly on it.
class Clip {
public:
    /// `area` must lie on the map, and hold a tile.
    Clip(const World& world, Rect area);

    /// The copy, as a world of one level.
    const World& content() const { return content_; }
    /// The block that it covers with its top left tile at `corner`.
    Rect area_at(Point corner) const {
        return {corner.x, corner.y, content_.map.width(), content_.map.height()};
    }

    void flip_horizontally();
    void flip_vertically();
    void rotate_right();
    void rotate_left();
    void drop_passages();

    /// The edits that put it on a world. What falls off the map is left out. Terrains that the
    /// world lacks are added, and names that are taken are changed.
    std::vector<Command> pasting(const World& world, const std::vector<Kind>& kinds,
                                 Point corner) const;

private:
    /// Swaps rows and columns if asked, and then mirrors each axis whose sign is -1.
    void transform(bool swaps, Point signs);

    World content_;
};

/// The edits that take the links, doors and spawners that lie wholly in `area` off the map.
std::vector<Command> removing_passages(const World& world, Rect area);

/// The edit that leaves `area` as the eraser does.
command::Paint erasing(const World& world, Rect area);

}  // namespace wayfare
