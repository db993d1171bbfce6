#include "pathing/navigate/move/tile/untangling.hpp"

#include <algorithm>
#include <array>

namespace wayfare::pathing::detail {
namespace {

constexpr std::array<std::size_t, 5> group_sizes{2, 3, 4, 6, JointSearch::most_agents};

}  // namespace

bool Untangling::is_stalled(AgentIndex index) const {
    constexpr int most_evictions = 6;
    const TileAgent& solid = crowd_[index];
    if (solid.evictions > most_evictions && crowd_.is_astray(index)) return true;
    const Time beat = crowd_.beat_of(index);
    const int beats = solid.is_jammed         ? 8 * std::min(solid.untanglings, 64)
                      : solid.untanglings > 0 ? 8
                                              : 32;
    return (crowd_.now - solid.best_at) / beats > beat &&
           (crowd_.now - solid.outranked_at) / std::min(beats, 16) > beat;
}

/// Those that are unsettled too come first, then those on its way, and then the nearest.
std::vector<AgentIndex> Untangling::group_for(AgentIndex index, std::span<const Point> patch) {
    const Grid& grid = crowd_.grid_of(index);
    std::vector<AgentIndex> group{index};
    const auto take = [&](Point tile, bool only_unsettled) {
        for_each_tile(grid.body_at(tile), [&](Point covered) {
            const AgentIndex other = crowd_.occupancy.holder(covered);
            if (other == nobody || std::ranges::count(group, other) > 0 ||
                crowd_[other].is_scripted || !crowd_.can_be_moved(other))
                return;
            if (!only_unsettled || crowd_.is_bound(other)) group.push_back(other);
        });
    };

    constexpr std::size_t near = 12;
    for (const Point tile : patch.first(std::min(near, patch.size()))) take(tile, true);
    const std::vector<Point> way = bearings_.way_back(index).tiles;
    for (const Point tile : std::span(way).first(std::min(near, way.size()))) take(tile, false);
    for (const Point tile : patch) take(tile, false);
    group.resize(
        std::min(group.size(), group_sizes[crowd_[index].untanglings / 2 % group_sizes.size()]));
    return group;
}

bool Untangling::consider(AgentIndex index) {
    if (search_ || crowd_[index].friction == 0 || !is_stalled(index)) return false;
    const Grid& grid = crowd_.grid_of(index);
    TileAgent& solid = crowd_[index];

    std::vector<Point> patch;
    Surroundings round(grid, crowd_.tile_of(index));
    while (patch.size() < JointSearch::most_tiles) {
        const std::optional<Point> tile = round.at(patch.size());
        if (!tile) break;
        patch.push_back(*tile);
    }
    ++solid.untanglings;
    bearings_.drop_local_field(index);
    bearings_.of(index, true);
    searching_ = {group_for(index, patch)};
    for (const AgentIndex member : searching_.agents) {
        if (std::ranges::count(patch, crowd_.tile_of(member)) == 0)
            patch.push_back(crowd_.tile_of(member));
    }
    search_.emplace(crowd_, bearings_, searching_.agents, std::move(patch),
                    solid.untanglings % 2 == 0);
    for (const AgentIndex member : searching_.agents) crowd_[member].is_scripted = true;
    solid.evictions = frames_searched_ = 0;
    return true;
}

Work Untangling::search(Work budget) {
    if (!search_) return 0;
    constexpr Work setting_up = 1000;
    const Work spent = search_->advance(budget);
    // Its agents stand still meanwhile, so under a small budget it must not run to its end.
    const int most_frames = 12 * (1 + crowd_[searching_.agents.front()].untanglings);
    if (!search_->done() && ++frames_searched_ < most_frames) return spent;

    searching_.moves = search_->moves();
    const bool was_cut_short = !search_->done();
    search_.reset();
    crowd_[searching_.agents.front()].best_at = crowd_.now;
    if (searching_.moves.empty()) {
        constexpr int most_short_searches = 16;
        if (!was_cut_short || crowd_[searching_.agents.front()].untanglings > most_short_searches)
            note_failure(searching_);
        free(searching_);
    } else {
        moving_.push_back(searching_);
    }
    const AgentIndex index = searching_.agents.front();
    if (!crowd_.occupancy.stride_of(index).is_under_way()) striding_.wake_at(index, crowd_.now);
    return spent + setting_up;
}

/// Returns whether any move is left to make.
bool Untangling::go_on(Tangle& tangle) {
    constexpr int most_hitches = 8;
    for (; tangle.next < tangle.moves.size(); ++tangle.next) {
        const auto [agent, from, to] = tangle.moves[tangle.next];
        if (!crowd_.can_be_moved(agent)) return false;
        if (crowd_.occupancy.stride_of(agent).is_under_way()) return true;
        if (giving_way_.insist(agent, to)) continue;
        if (crowd_.walkers.dues[agent] > crowd_.now && crowd_.walkers.dues[agent] != never)
            return true;
        striding_.wake_at(agent, crowd_.now + crowd_.beat_of(agent));
        return ++tangle.hitches < most_hitches;
    }
    return false;
}

void Untangling::make_moves() {
    std::erase_if(moving_, [&](Tangle& tangle) {
        if (go_on(tangle)) return false;
        if (tangle.next < tangle.moves.size()) note_failure(tangle);
        free(tangle);
        return true;
    });
}

void Untangling::note_failure(const Tangle& tangle) {
    TileAgent& first = crowd_[tangle.agents.front()];
    first.is_jammed = first.untanglings >= 2 * std::ssize(group_sizes) - 2;
}

void Untangling::free(const Tangle& tangle) {
    for (const AgentIndex index : tangle.agents) {
        crowd_[index].is_scripted = false;
        if (crowd_.agents.exists(index) && crowd_.is_own(index) &&
            crowd_.occupancy.is_seated(index) && !crowd_.occupancy.stride_of(index).is_under_way())
            striding_.wake_at(index, crowd_.now);
    }
}

void Untangling::release(AgentIndex index) {
    if (!crowd_[index].is_scripted) return;
    const auto has_it = [&](const Tangle& tangle) {
        const bool has = std::ranges::count(tangle.agents, index) > 0;
        if (has) free(tangle);
        return has;
    };
    if (search_ && has_it(searching_)) search_.reset();
    std::erase_if(moving_, has_it);
}

}  // namespace wayfare::pathing::detail
