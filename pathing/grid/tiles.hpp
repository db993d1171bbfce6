#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "pathing/grid/door_index.hpp"
#include "pathing/grid/hops.hpp"
#include "pathing/grid/step_prices.hpp"
#include "pathing/grid/tile_costs.hpp"
#include "pathing/grid/zeroed_array.hpp"

namespace wayfare::pathing::detail {

/// The straight directions that a move has a part in, by a bit for each. An arrow forbids the move
/// if one of its Tiles::barred bits is among them.
constexpr unsigned parts_of(Point move) {
    return (move.x > 0 ? 1U : 0U) | (move.x < 0 ? 2U : 0U) | (move.y > 0 ? 4U : 0U) |
           (move.y < 0 ? 8U : 0U);
}

/// A grid's storage, as the searches read it.
struct Tiles : TileCosts {
    // The bits of `marks`.
    static constexpr unsigned barred = 15;      ///< Bit d: an arrow forbids straight direction d.
    static constexpr unsigned port = 16;        ///< A hop leaves or enters the tile.
    static constexpr unsigned shut = 32;        ///< A shut door covers it.
    static constexpr unsigned timetable = 64;   ///< A body on it is in a door with a timetable.
    static constexpr unsigned breakable = 128;  ///< It could stand there once it had broken in.
    /// It is open to routes, but a body may have to wait before it enters.
    static constexpr unsigned timed = timetable | breakable;

    Tiles(int map_width, int map_height);

    /// The rules that the body can keep: a wide one cuts no corner, whatever the grid's rule.
    Movement movement;
    bool wide_body = false;
    std::int64_t arrows = 0;  ///< How many tiles have one.
    std::int64_t breakables = 0;
    Hops hops;
    DoorIndex door_index;
    /// By level: holds every tile that has ever been open, so that work on the whole map can pass
    /// over the rest.
    std::array<Rect, max_levels> used{};
    ZeroedArray<std::uint8_t> moves;  ///< Bit d: direction d (0 to 7) is a legal step from here.
    ZeroedArray<std::uint8_t> marks;
    /// For a wide body: the `barred` bits of all the tiles that it covers from here. It is empty
    /// until there is both such a body and an arrow.
    ZeroedArray<std::uint8_t> body_bars;
    /// The part of each cost that takes no time to walk: tolls and breaking. Empty until there is
    /// some.
    ZeroedArray<std::uint16_t> surcharges;
    std::array<Index, 16> offsets{};  ///< What a step in each direction adds to an index.

    StepPrices prices() const { return StepPrices(movement.diagonal_length); }

    /// Whether a way back can cost more than the way there.
    bool directed() const { return arrows > 0 || hops.directed(); }
    bool is_port(Index index) const { return !hops.empty() && (marks[index] & port) != 0; }
    /// Whether a body can be there now, with nothing to break first.
    bool is_clear(Index index) const { return costs[index] != 0 && !is_breakable(index); }
    bool is_breakable(Index index) const {
        return breakables > 0 && (marks[index] & breakable) != 0;
    }
    /// The hundredths that set an agent's speed on a tile.
    int walking_cost(Index index) const {
        return surcharges.empty() ? costs[index] : costs[index] - surcharges[index];
    }
    /// The `barred` bits of every arrow under a body that stands here.
    unsigned bars_at(Index index) const {
        return body_bars.empty() ? marks[index] & barred : body_bars[index];
    }
    /// Whether a body is on an arrow anywhere in `area`.
    bool has_arrows_in(Rect area) const;
    bool has_breakables_in(Rect area) const;

    /// The legal steps from a tile as a bit for each direction, knight's moves included.
    unsigned all_moves(Index index) const {
        return movement.neighbours == Neighbours::sixteen ? moves[index] | knight_moves(index)
                                                          : moves[index];
    }

    /// The same for the directions in which lie the tiles that can step to this one.
    unsigned all_moves_into(Index index) const {
        return arrows == 0 ? all_moves(index) : directed_moves_into(index);
    }

    /// The cost of a legal step. It is the same both ways.
    Distance step_cost(Index from, int direction) const {
        const int to = costs[from + offsets[direction]];
        if (direction < 8) return prices().step(direction, costs[from], to);
        const auto [first, second] = crossed_by(steps[direction]);
        return StepPrices::knight(costs[from], costs[from + offset_of(first)],
                                  costs[from + offset_of(second)], to);
    }

    /// The part of that cost which takes no time.
    Distance step_surcharge(Index from, int direction) const;

    /// The cost of the step from a tile of the map to another, if that is a legal one.
    std::optional<Distance> step_between(Point from, Point to) const {
        const int direction = direction_of(to - from);
        if (direction < 0 || (all_moves(index_of(from)) >> direction & 1) == 0) return std::nullopt;
        return step_cost(index_of(from), direction);
    }

    /// The cost of the hop between two tiles of the map, if there is one and no step is as cheap.
    /// A path takes a link just where this says so.
    std::optional<Distance> hop_cost(Point from, Point to) const {
        return is_port(index_of(from)) ? cheaper_hop(from, to) : std::nullopt;
    }

    /// Calls `visit` with the part of `area` on each level that lies within `margin` of `used`.
    template <typename Visit>
    void for_each_used_part(Rect area, int margin, Visit visit) const {
        extent.for_each_part(area, [&](Rect part) {
            const Rect limit = used[level_of(part)];
            part = intersection(part, limit.grown(margin));
            if (!limit.empty() && !part.empty()) visit(part);
        });
    }

    /// The levels that are dropped must be all wall, with no marks. If the arrays must move, they
    /// get room for `most` levels.
    void set_levels(int levels, int most);

    /// Works out `moves` afresh for the tiles of `area`.
    void update_moves(Rect area);

private:
    Index offset_of(Point step) const { return step.y * stride + step.x; }
    unsigned knight_moves(Index index) const;
    unsigned directed_moves_into(Index index) const;
    unsigned barred_steps(Index index) const;
    unsigned diagonals_past_breakables(Index index) const;
    std::optional<Distance> cheaper_hop(Point from, Point to) const;
};

}  // namespace wayfare::pathing::detail
