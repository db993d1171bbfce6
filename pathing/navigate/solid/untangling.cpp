#include "pathing/navigate/solid/untangling.hpp"

#include <algorithm>
#include <array>

namespace wayfare::pathing::detail {
namespace {

constexpr std::array<std::size_t, 5> group_sizes{2, 3, 4, 6, JointSearch::most_agents};

}  // namespace

bool Untangling::is_stalled(AgentIndex index) const {
    constexpr int most_evictions = 6;
    const Mover& mover = movers_[index];
    if (mover.evictions > most_evictions && movers_.is_astray(index)) return true;
    const Time beat = movers_.beat_of(index);
    const int beats = mover.is_jammed         ? 40 * std::min(mover.untanglings - 4, 16)
                      : mover.untanglings > 0 ? 4
                                              : 32;
    const Time calm = std::min(beats / 2, 16) * beat;
    return (movers_.now - mover.best_at) / beats > beat && movers_.now - mover.outranked_at > calm;
}

bool Untangling::consider(AgentIndex index) {
    if (search_ || movers_[index].friction == 0 || !is_stalled(index)) return false;
    const Grid& grid = movers_.grid_of(index);
    Mover& mover = movers_[index];
    const std::size_t wanted =
        group_sizes[std::min<std::size_t>(mover.untanglings, group_sizes.size() - 1)];

    // Those on its way come first.
    std::vector<Point> patch;
    Surroundings round(grid, movers_.tile_of(index));
    while (patch.size() < JointSearch::most_tiles) {
        const std::optional<Point> tile = round.at(patch.size());
        if (!tile) break;
        patch.push_back(*tile);
    }
    const Bearing bearing = bearings_.of(index, true);
    const Distance to_go = bearing.to_go(patch.front()).value_or(0);
    std::vector<Point> by_need = patch;
    const std::size_t near = std::min<std::size_t>(by_need.size(), 12);
    std::stable_partition(by_need.begin(), by_need.begin() + near,
                          [&](Point tile) { return bearing.to_go(tile).value_or(to_go) < to_go; });

    searching_ = {{index}};
    for (const Point tile : by_need) {
        for_each_tile(grid.body_at(tile), [&](Point covered) {
            const AgentIndex other = movers_.room.holder(covered);
            if (other == nobody || searching_.agents.size() == wanted ||
                std::ranges::count(searching_.agents, other) > 0 || movers_[other].is_scripted ||
                movers_.agents[other].speed == 0)
                return;
            if (std::ranges::count(patch, movers_.tile_of(other)) == 0)
                patch.push_back(movers_.tile_of(other));
            searching_.agents.push_back(other);
        });
    }

    search_.emplace(movers_, bearings_, searching_.agents, std::move(patch));
    for (const AgentIndex member : searching_.agents) movers_[member].is_scripted = true;
    ++mover.untanglings;
    mover.evictions = 0;
    return true;
}

Work Untangling::search(Work budget) {
    if (!search_) return 0;
    constexpr Work setting_up = 1000;
    const Work spent = search_->advance(budget);
    if (!search_->done()) return spent;

    searching_.moves = search_->moves();
    search_.reset();
    Mover& first = movers_[searching_.agents.front()];
    first.best_at = movers_.now;
    first.is_jammed = searching_.moves.empty() && first.untanglings >= std::ssize(group_sizes);
    if (searching_.moves.empty()) {
        free(searching_);
    } else {
        moving_.push_back(searching_);
    }
    const AgentIndex index = searching_.agents.front();
    if (!movers_.room.stride_of(index).is_under_way()) striding_.wake_at(index, movers_.now);
    return spent + setting_up;
}

/// Returns whether any move is left to make.
bool Untangling::go_on(Tangle& tangle) {
    constexpr int most_hitches = 8;
    for (; tangle.next < tangle.moves.size(); ++tangle.next) {
        const auto [agent, from, to] = tangle.moves[tangle.next];
        if (movers_.room.stride_of(agent).is_under_way()) return true;
        if (giving_way_.insist(agent, to)) continue;
        if (movers_.agents.dues()[agent] > movers_.now && movers_.agents.dues()[agent] != never)
            return true;
        striding_.wake_at(agent, movers_.now + movers_.beat_of(agent));
        return ++tangle.hitches < most_hitches;
    }
    return false;
}

void Untangling::make_moves() {
    std::erase_if(moving_, [&](Tangle& tangle) {
        if (go_on(tangle)) return false;
        free(tangle);
        return true;
    });
}

void Untangling::free(const Tangle& tangle) {
    for (const AgentIndex index : tangle.agents) {
        movers_[index].is_scripted = false;
        if (movers_.room.is_seated(index) && !movers_.room.stride_of(index).is_under_way())
            striding_.wake_at(index, movers_.now);
    }
}

void Untangling::release(AgentIndex index) {
    if (!movers_[index].is_scripted) return;
    const auto has_it = [&](const Tangle& tangle) {
        const bool has = std::ranges::count(tangle.agents, index) > 0;
        if (has) free(tangle);
        return has;
    };
    if (search_ && has_it(searching_)) search_.reset();
    std::erase_if(moving_, has_it);
}

}  // namespace wayfare::pathing::detail
