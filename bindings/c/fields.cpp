#include "bindings/c/values.hpp"
#include "pathing/guide/flow_field.hpp"

using namespace wayfare::pathing;
using namespace wayfare::pathing::detail::c;

namespace {

Handles<OnGrid<FlowField>>& fields() {
    static Handles<OnGrid<FlowField>> all("flow field");
    return all;
}

}  // namespace

wayfare_status wayfare_field_create(wayfare_grid grid, const wayfare_goal* goal,
                                    wayfare_field* field) {
    return guarded([&] {
        wayfare_field& handle = needed(field);
        handle =
            fields().add(std::make_shared<OnGrid<FlowField>>(grids()[grid], goal_of(needed(goal))));
    });
}

wayfare_status wayfare_field_destroy(wayfare_field field) {
    return guarded([&] { fields().remove(field); });
}

wayfare_status wayfare_field_advance(wayfare_field field, int64_t work, int32_t* ready) {
    return guarded([&] {
        int32_t& answer = needed(ready);
        const auto held = fields()[field];
        held->made.advance(detail::work_of(work));
        answer = number_of(held->made.ready());
    });
}

wayfare_status wayfare_field_steps(wayfare_field field, const wayfare_place* tiles, size_t count,
                                   wayfare_field_step* steps) {
    return guarded([&] {
        const auto held = fields()[field];
        auto next = needed(steps, count).begin();
        for (const Point tile : points_of(tiles, count)) {
            *next++ = {c_place(held->made.next(tile).value_or(tile)), 0,
                       held->made.cost_from(tile).value_or(detail::no_route)};
        }
    });
}
