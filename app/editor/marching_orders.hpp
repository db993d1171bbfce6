#pragma once

#include <array>
#include <optional>
#include <span>

#include "app/editor/editor.hpp"

namespace wayfare {

/// The rows that agents will stand in, behind a line that was drawn on the map.
struct Front {
    Point middle;  ///< Of all the rows.
    pathing::Formation formation;
    std::array<Location, 4> corners;  ///< The first two are the ends of the line.
};

/// The selected agents' front along a line, facing away from where they will come from. There must
/// be some, and the line must have a length.
Front front_along(Editor& editor, Location from, Location to, bool queued);

/// The order that sends the selected agents to a tile, in the way that the toolbox is set to. A
/// tile off the map stands for the nearest one on it.
Order order_to(Editor& editor, Point goal, std::optional<pathing::Formation> formation = {});

/// Gives the selected agents an order, or says that there are none.
void order_selection(Editor& editor, Order order, bool queued = false);

}  // namespace wayfare
