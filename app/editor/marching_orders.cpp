#include "app/editor/marching_orders.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayfare {
namespace {

/// Where the selected agents are, or will be after the orders that they have.
Location start_of(Editor& editor, bool queued) {
    const Simulation& simulation = editor.simulation();
    const std::vector<AgentId>& ids = editor.selection().ids();
    if (const Order last = simulation.orders_of(ids.front()).back();
        queued && last.type == OrderType::go)
        return centre_of(on_level(last.goal.anchor(), 0));
    Location sum;
    for (const AgentId id : ids) {
        const Point tile = on_level(simulation.find_agent(id)->tile, 0);
        sum = {sum.x + tile.x, sum.y + tile.y};
    }
    const auto count = static_cast<double>(ids.size());
    return {sum.x / count, sum.y / count};
}

int widest_of(Editor& editor) {
    const Simulation& simulation = editor.simulation();
    int width = 1;
    for (const AgentId id : editor.selection().ids())
        width = std::max(width, simulation.kinds()[simulation.find_agent(id)->kind].width);
    return width;
}

Point rounded(Location place) {
    return {static_cast<int>(std::lround(place.x)), static_cast<int>(std::lround(place.y))};
}

}  // namespace

Front front_along(Editor& editor, Location from, Location to, bool queued) {
    const Location start = start_of(editor, queued);
    const Location flat = on_level(from, 0);
    if ((to.y - from.y) * (flat.x - start.x) < (to.x - from.x) * (flat.y - start.y))
        std::swap(from, to);

    // Neighbours stand a body apart in x or y, whichever the line runs more along.
    const double span = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    const int width = widest_of(editor);
    const Location forward{(to.y - from.y) * width / span, (from.x - to.x) * width / span};
    const auto count = static_cast<int>(editor.selection().size());
    const int abreast = std::clamp(static_cast<int>(std::lround(span / width)) + 1, 1, count);
    const int rows = (count + abreast - 1) / abreast;
    const int rows_before_middle = (rows - 1) / 2;

    const auto place = [&](double ahead, double aside) {
        return Location{(from.x + to.x) / 2 + ahead * forward.x - aside * forward.y,
                        (from.y + to.y) / 2 + ahead * forward.y + aside * forward.x};
    };
    const double half = abreast / 2.0;
    return {
        rounded(place(-rows_before_middle, abreast % 2 == 0 ? 0.5 : 0)),
        {.shape = pathing::Formation::Shape::box,
         .facing = rounded({forward.x * 16, forward.y * 16}),
         .abreast = abreast},
        {place(0.5, -half), place(0.5, half), place(0.5 - rows, half), place(0.5 - rows, -half)}};
}

Order order_to(Editor& editor, Point goal, std::optional<pathing::Formation> formation) {
    const SendChoice& choice = editor.toolbox().sending();
    goal = clamped(goal, editor.world().map.bounds(editor.view().camera().level));
    if (!formation && choice.shape) formation = {.shape = *choice.shape};
    return formation && editor.selection().size() > 1
               ? Order::go_together(goal, *formation, choice.nearest)
               : Order::go(goal, choice.nearest);
}

void order_selection(Editor& editor, Order order, bool queued) {
    if (editor.selection().empty()) return editor.toast("Select some agents first.");
    editor.edit(command::Give{editor.selection().ids(), std::move(order), queued});
}

}  // namespace wayfare
