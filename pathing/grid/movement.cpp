#include "pathing/grid/movement.hpp"

namespace wayfare::pathing {

std::optional<std::string> refusal(Movement movement) {
    if (!(movement.turn_cost >= 0 && movement.turn_cost <= 1000))
        return "the turn cost must be from 0 to 1000";
    if (!(movement.wall_clearance >= 0 && movement.wall_clearance <= 10))
        return "the wall clearance must be from 0 to 10";
    if (movement.neighbours != Neighbours::sixteen) return std::nullopt;
    if (movement.diagonal_length == DiagonalLength::textbook) {
        return "16 neighbours need true lengths: use the diagonal length sqrt2, or 8 neighbours";
    }
    if (movement.diagonals == Diagonals::never) {
        return "16 neighbours need diagonal steps: allow diagonals, or use 4 neighbours";
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing
