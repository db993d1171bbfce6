#include "pathing/guide/flow_detours.hpp"

#include <bitset>

namespace wayfare::pathing::detail {
namespace {

// Larger edits, longer queues and wider detours are left to the exact repair.
constexpr std::int64_t largest_detoured_edit = 128 * 128;
constexpr std::size_t most_unseen_edits = 256;
constexpr int detour_reach = 48;
constexpr int detour_side = 2 * detour_reach + 1;
constexpr int most_detour_visits = 4000;

}  // namespace

void FlowDetours::advance(FlowRepair& field, Effort& effort) {
    note_edits();
    while (effort.left()) {
        if (unseen_.between_areas() && !blocked_.empty()) {
            const auto index = static_cast<Index>(blocked_.pop());
            effort.spend(2 * Effort::unit);
            if (field.is_blocked(index) && !step_aside(field, index))
                lead_round(field, index, effort);
        } else if (!unseen_.empty()) {
            const Index index = grid_.tiles().index_of(unseen_.pop());
            effort.spend(2);
            if (field.is_blocked(index)) blocked_.push(field.rank(index), 0, index);
        } else {
            return;
        }
    }
}

void FlowDetours::note_edits() {
    if (unseen_.size() > most_unseen_edits) unseen_.clear();
    for (const Change& change : grid_.changes_since(version_)) {
        if (change.dearer && change.area.area() <= largest_detoured_edit) {
            unseen_.push(stirred_by(change.area, grid_));
        }
    }
    version_ = grid_.version();
}

bool FlowDetours::step_aside(FlowRepair& field, Index blocked) const {
    const Tiles& tiles = grid_.tiles();
    const Distance rank = field.rank(blocked);
    Distance least = FlowRepair::no_rank;
    int best = -1;
    for (unsigned moves = tiles.moves[blocked]; moves != 0; moves &= moves - 1) {
        const int d = std::countr_zero(moves);
        const Distance next_rank = field.rank(blocked + tiles.offsets[d]);
        if (next_rank >= rank || next_rank + tiles.step_cost(blocked, d) >= least) continue;
        least = next_rank + tiles.step_cost(blocked, d);
        best = d;
    }
    if (best >= 0) field.redirect(blocked, best, rank);
    return best >= 0;
}

void FlowDetours::lead_round(FlowRepair& field, Index blocked, Effort& effort) {
    const Tiles& tiles = grid_.tiles();
    const Distance rank = field.rank(blocked);
    if (rank % FlowRepair::stale_rank <= most_detour_visits) return;  // No room for falling ranks.

    std::bitset<std::size_t{detour_side} * detour_side> visited;
    const auto first_visit_to = [&](Point offset) {
        if (std::max(std::abs(offset.x), std::abs(offset.y)) > detour_reach) return false;
        const int place = (offset.y + detour_reach) * detour_side + offset.x + detour_reach;
        const bool first = !visited[place];
        visited[place] = true;
        return first;
    };
    first_visit_to({});
    visits_.assign(1, {});
    for (int i = 0; i < std::min<int>(visits_.size(), most_detour_visits); ++i) {
        effort.spend(Effort::unit);
        const Visit visit = visits_[i];
        const Index index = blocked + visit.offset.y * tiles.stride + visit.offset.x;
        for (unsigned moves = tiles.moves[index]; moves != 0; moves &= moves - 1) {
            const int d = std::countr_zero(moves);
            const Visit next{visit.offset + steps[d], i, d, visit.depth + 1};
            if (!first_visit_to(next.offset)) continue;
            if (field.rank(index + tiles.offsets[d]) <= rank - next.depth) {
                return lay_arrows(field, blocked, next);
            }
            visits_.push_back(next);
        }
    }
}

void FlowDetours::lay_arrows(FlowRepair& field, Index blocked, Visit end) const {
    const Distance rank = field.rank(blocked);
    for (Visit visit = end; visit.depth > 0; visit = visits_[visit.previous]) {
        const Visit& from = visits_[visit.previous];
        field.redirect(blocked + from.offset.y * grid_.tiles().stride + from.offset.x,
                       visit.direction, rank - from.depth);
    }
}

}  // namespace wayfare::pathing::detail
