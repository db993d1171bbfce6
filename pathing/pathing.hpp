#pragma once

/// @file
/// The one header that a game includes. Names in a `detail` namespace are not public.

#include "pathing/graph/graph_search.hpp"
#include "pathing/graph/lattice.hpp"
#include "pathing/grid/grid.hpp"
#include "pathing/grid/places.hpp"
#include "pathing/grid/segment.hpp"
#include "pathing/guide/flow_field.hpp"
#include "pathing/guide/guide_view.hpp"
#include "pathing/guide/guides.hpp"
#include "pathing/navigate/navigator.hpp"
#include "pathing/navigate/world_scale.hpp"
#include "pathing/route/cut_off.hpp"
#include "pathing/route/network.hpp"
#include "pathing/route/polyline.hpp"
#include "pathing/route/price.hpp"
#include "pathing/route/reach.hpp"
#include "pathing/route/route_costs.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/route/waypoints.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/names.hpp"
#include "pathing/schedule/scheduler.hpp"
#include "pathing/stage/stage.hpp"

#ifndef WAYFARE_NO_GLOBAL_ALIAS
/// The short name of the library's namespace. Define WAYFARE_NO_GLOBAL_ALIAS to do without it.
namespace pathing = wayfare::pathing;
#endif
