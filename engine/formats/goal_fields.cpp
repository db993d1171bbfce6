// A goal as JSON: one of "to", "to_any" and "to_area", and perhaps "within" and "sight".

#include <optional>
#include <vector>

#include "engine/formats/fields.hpp"

namespace wayfare::fields {
namespace {

struct GoalArea {
    Rect rect;
    int level = 0;
};

void describe(auto& io, GoalArea& area) {
    io.required("rect", area.rect);
    io.within("level", area.level, 0, pathing::max_levels - 1);
}

struct GoalFields {
    std::optional<Point> to{};
    std::optional<std::vector<Point>> to_any{};
    std::optional<GoalArea> to_area{};
    std::optional<double> within{};
    bool sight = false;

    void describe(auto& io) {
        io.optional("to", to);
        io.optional("to_any", to_any);
        io.optional("to_area", to_area);
        io.optional("within", within);
        io.flag("sight", sight);
    }
};

}  // namespace

void describe(Reader& io, pathing::Goal& goal) {
    GoalFields given;
    given.describe(io);
    const int ways = (given.to ? 1 : 0) + (given.to_any ? 1 : 0) + (given.to_area ? 1 : 0);
    if (ways == 0) io.fail(R"("to" is missing: give that, "to_any" or "to_area")");
    if (ways > 1) io.fail(R"(give only one of "to", "to_any" and "to_area")");
    if (given.to) goal = *given.to;
    if (given.to_any) {
        if (given.to_any->empty()) io.fail(R"("to_any" needs at least one place)");
        goal = pathing::Goal::any_of(*given.to_any);
    }
    if (given.to_area) {
        // Rows far off the map would count to another level.
        constexpr int most = pathing::Grid::max_side;
        const Rect rect = intersection(given.to_area->rect, {0, 0, most, most});
        if (rect.empty()) io.fail(R"("to_area" holds no tile of the map)");
        goal = pathing::Goal::area(on_level(rect, given.to_area->level));
    }
    goal = given.sight ? goal.in_sight(given.within.value_or(pathing::Goal::longest_sight))
                       : goal.within(given.within.value_or(0));
}

void describe(Writer& io, const pathing::Goal& goal) {
    GoalFields given{.sight = goal.needs_sight()};
    const Rect first = goal.parts().front();
    if (goal.parts().size() > 1) {
        given.to_any.emplace();
        for (const Rect part : goal.parts()) given.to_any->push_back({part.x, part.y});
    } else if (first.area() == 1) {
        given.to = goal.anchor();
    } else {
        given.to_area = {on_level(first, 0), level_of(first)};
    }
    if (goal.range() != 0 || given.sight) given.within = goal.range();
    given.describe(io);
}

void describe_exits(Reader& io, Spawner& spawner) {
    if (io.has("to") == io.has("to_any"))
        io.fail(R"(a spawner needs either "to" or, for the nearest of several exits, "to_any")");
    io.optional("to", spawner.to);
    std::vector<Point> exits{spawner.to};
    io.optional("to_any", exits);
    if (exits.empty()) io.fail(R"("to_any" needs at least one place)");
    spawner.set_exits(exits);
}

void describe_exits(Writer& io, const Spawner& spawner) {
    if (spawner.other_exits.empty()) return io.required("to", spawner.to);
    io.required("to_any", spawner.exits());
}

}  // namespace wayfare::fields
