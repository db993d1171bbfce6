#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Tools that take the clicks of one order for the selected agents, and then hand the mouse back.
/// With Shift, the order is queued. The toolbar does not show them.
struct OrderTools {
    Tool* follow;
    Tool* patrol;
    Tool* flee;
    Tool* wander;
};
OrderTools add_order_tools(Editor& editor);

}  // namespace wayfare
