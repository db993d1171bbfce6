// How a TileMover and its parts are saved, loaded, and checked against the agents.

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/navigate/archiving.hpp"
#include "pathing/navigate/move/tile/tile_mover.hpp"

namespace wayfare::pathing::detail {
namespace {

/// More than any count of an agent's tries, and safe to multiply.
constexpr int most_tries = 1 << 24;

bool holds_block(Extent map, Rect block) {
    return map.contains({block.x, block.y}) &&
           intersection(block, map.bounds(level_of(block))) == block;
}

}  // namespace

void TileMover::archive(Archive& io, std::span<const Agents::KindView> kinds) {
    const Time now = agents_.now();
    Occupancy& occupancy = crowd_.occupancy;
    occupancy.archive(io, kinds.front().map.bounds(), agents_.slots(), now);
    for (const Agents::KindView& kind : kinds)
        io.require(kind.map.levels <= occupancy.map().levels);
    if (io.failed()) return;

    crowd_.all.resize(agents_.slots());
    for (AgentIndex index = 0; index < agents_.slots(); ++index) {
        const Stride& stride = occupancy.stride_of(index);
        if (!agents_.exists(index)) {
            io.require(stride.width == 0);
            continue;
        }
        const Agents::KindView& kind = kinds[walkers_[index].kind];
        crowd_[index].archive(io, kind.map, now);
        if (stride.width == 0) continue;
        // After a reset this mover is dropped before it moves anybody.
        io.require(kind.map.contains(stride.to) &&
                   (kind.was_reset || stride.width == crowd_.grid_of(index).body_width()));
        // Others wait for the end of a stride, so it must come.
        io.require(!stride.is_under_way() ||
                   (crowd_.is_own(index) && walkers_.dues[index] <= stride.end));
    }
    io(crowd_.unsettled, giving_way_, homeless_, crowd_.has_had_pauses);
    driven_.archive(io, now);
    turns_.archive(io, now);
    bearings_.archive(io, kinds);
    untangling_.archive(io);
}

void TileAgent::archive(Archive& io, Extent map, Time now) {
    io(rank, round, held_for, waiter, local_field_way, local_field_trails_since, avoids_doors,
       avoids_obstacles, foot, friction, evicted_by, best_tiles, is_guest, is_jammed, has_gathered);
    io.within(held_until, 0, far_ahead_of(now));
    for (Time* time : {&local_field_made_at, &best_at, &hindered_at, &outranked_at})
        io.within(*time, 0, now);
    io.within(local_field_step, 0, dearest_step);
    io.amounts(behind_best);
    for (int* count :
         {&local_field_end, &strides_to_foot, &evictions, &untanglings, &place_in_line})
        io.within(*count, 0, most_tries);
    queue_time.archive(io, map, now);
    io.require(!is_jammed || untanglings > 0);
}

void Occupancy::archive(Archive& io, Rect level, AgentIndex agents, Time now) {
    Extent map{level.width, level.height, map_.levels};
    io.within(map.levels, 1, max_levels);
    if (!io.require(!refusal(map))) return;
    if (io.checks()) reset(map);
    map_ = map;
    make_room_for(agents);
    for (Stride& stride : strides_) {
        io.tile(stride.from, map);
        io.tile(stride.to, map);
        io.within(stride.start, 0, far_ahead_of(now));
        io.within(stride.end, stride.start, far_ahead_of(now));
        io.within(stride.direction, -1, 7);
        io.within(stride.width, 0, Grid::max_body_width);
        io.require(stride.width == 0 || (holds_block(map, stride.body_at(stride.from)) &&
                                         holds_block(map, stride.body_at(stride.to))));
        io.require(!stride.is_under_way() || stride.direction < 0 ||
                   stride.to == stride.from + steps[stride.direction]);
    }
    if (cells_.copied(io)) return;
    const auto is_used = [&](std::size_t number) {
        const Cell& used = cells_[number];
        return used.holder != 0 || used.leaver != 0 || used.left_at != 0;
    };
    io.sparse(cells_.size(), is_used, [&](std::size_t number) {
        Cell& used = io.loading() ? cells_.touch(number) : cells_[number];
        io.within(used.holder, 0, agents);
        io.within(used.leaver, 0, agents);
        io(used.left_at);
        io.within(used.left_by, -1, 7);
        if (!io.loading() || used.holder == 0) return;
        const auto row = static_cast<int>(number / map.width);
        const Place tile{static_cast<int>(number % map.width), row % map.height, row / map.height};
        const Stride& stride = strides_[used.holder - 1];
        io.require(stride.body_at(stride.to).contains(tile));
    });
}

void Bearings::archive(Archive& io, std::span<const Agents::KindView> kinds) {
    io.indices(with_local_fields_, crowd_.all.size());
    for (AgentIndex index = 0; index < crowd_.all.size(); ++index) {
        TileAgent& solid = crowd_[index];
        if (!io.pass(solid.local_field != nullptr)) continue;
        const Walker& walker = crowd_.walkers[index];
        const Corridor& corridor = walker.corridor;
        const bool fits_the_route = solid.local_field_way != walker.way_serial ||
                                    corridor.route() == nullptr ||
                                    corridor.has_waypoint(solid.local_field_end);
        if (!io.require(crowd_.occupancy.is_seated(index) && fits_the_route &&
                        has_been_given(solid.local_field_way, walker.way_serial)))
            return;
        if (io.loading()) {
            solid.local_field =
                std::make_unique<LocalField>(crowd_.grid_of(index), hindrance_of(index));
            ++local_fields_;
        }
        solid.local_field->archive(io, kinds[walker.kind].map);
    }
}

void Untangling::archive(Archive& io) {
    if (io.pass(search_.has_value())) {
        archive_agents(io, searching_);
        io.within(frames_searched_, 0, 16 * most_tries);
        if (io.failed()) return;
        (io.loading() ? search_.emplace() : *search_)
            .archive(io, searching_.agents, crowd_.occupancy);
    }
    io.each(moving_, [&](Tangle& tangle) {
        archive_agents(io, tangle);
        io.each(tangle.moves, [&](JointSearch::Move& move) {
            io(move.agent, move.from);
            io.tile(move.to, crowd_.occupancy.map());
            io.require(std::ranges::count(tangle.agents, move.agent) > 0);
        });
        io.within(tangle.next, 0, tangle.moves.size());
        io.within(tangle.hitches, 0, most_tries);
    });
}

/// An agent is scripted just while it is in a tangle, and is in only one.
void Untangling::archive_agents(Archive& io, Tangle& tangle) {
    io.each(tangle.agents, [&](AgentIndex& index) {
        io(index);
        if (io.loading() && io.require(crowd_.occupancy.is_seated(index) && crowd_.is_own(index) &&
                                       !crowd_[index].is_scripted))
            crowd_[index].is_scripted = true;
    });
    io.require(!tangle.agents.empty() && tangle.agents.size() <= JointSearch::most_agents);
}

void JointSearch::archive(Archive& io, std::span<const AgentIndex> agents,
                          const Occupancy& occupancy) {
    io.tiles(patch_, occupancy.map());
    io(pushes_, crowded_, start_, nodes_, open_, done_);
    members_.resize(agents.size());
    for (std::size_t number = 0; number < agents.size(); ++number) {
        Member& member = members_[number];
        member.index = agents[number];
        member.body.width = occupancy.stride_of(member.index).width;
        io.each(member.steps,
                [&](std::vector<std::uint8_t>& places) { io.indices(places, patch_.size()); });
        io.each(member.steps_short, [&](int& count) { io.within(count, 0, most_tries); });
        io.require(member.steps.size() == patch_.size() &&
                   member.steps_short.size() == patch_.size());
    }
    if (!io.checks()) return;

    // Each node takes more moves than the one before it, so they lead back to the start.
    const auto is_sound = [&](const std::pair<const Places, Node>& entry) {
        const auto& [places, node] = entry;
        for (std::size_t member = 0; member < most_agents; ++member) {
            if (place_of(places, member) >= (member < members_.size() ? patch_.size() : 1))
                return false;
        }
        const auto before = nodes_.find(node.before);
        return node.moves >= 0 && node.moves <= most_tries &&
               (places == start_ || (before != nodes_.end() && before->second.moves < node.moves));
    };
    io.require(crowded_.size() == patch_.size() && (done_ || !open_.empty()) &&
               std::ranges::all_of(nodes_, is_sound) &&
               std::ranges::all_of(
                   open_, [&](const auto& entry) { return nodes_.contains(entry.second); }));
}

}  // namespace wayfare::pathing::detail
