#pragma once

#include "pathing/grid/cost.hpp"
#include "pathing/grid/point.hpp"

namespace wayfare {

using pathing::Cost;
using pathing::for_each_tile;
using pathing::Location;
using pathing::Point;
using pathing::Rect;

}  // namespace wayfare
