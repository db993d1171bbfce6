#pragma once

#include "app/overlays/route_study.hpp"

namespace wayfare {

/// Lets the Select tool drag a point of the explained route, to price another way.
void add_route_handle(Editor& editor, RouteStudy& study);

}  // namespace wayfare
