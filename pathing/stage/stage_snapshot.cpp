// What a Stage adds to a snapshot. Its layout is a lasting one: see layout.hpp.

#include <algorithm>
#include <iterator>

#include "pathing/stage/layout.hpp"
#include "pathing/stage/snapshot.hpp"
#include "pathing/stage/stage_state.hpp"

namespace wayfare::pathing {
namespace {

/// `agents` are those that the stage lists. Returns whether what it has loaded is sound.
bool lay_out_staging(detail::Archive& io, detail::Staging& staging,
                     std::span<const AgentHandle> agents) {
    io(staging.clock, staging.added, staging.crowds, staging.was_solid, staging.towns,
       staging.walls_fall);
    detail::GoalLayout()(io, staging.spawners);
    bool is_sound = staging.congestion.archive(io);
    for (const AgentHandle agent : agents) {
        detail::Member& member = staging.members[agent.index];
        io.choice(member.afterwards, Afterwards::roams_towns);
        io(member.is_idle);
        member.random = Random(io.pass(member.random.state()));
        is_sound = staging.keeping_apart.archive(io, agent) && is_sound;
        if (io.loading() && member.is_idle) staging.idle.push_back(agent.index);
    }
    return is_sound && !io.failed() && io.rest().empty();
}

std::optional<detail::Staging> staging_of(const detail::Snapshot& loaded) {
    detail::Staging staging(loaded.map().bounds());
    const std::vector<AgentHandle> agents = loaded.listed_or_all();
    for (const AgentHandle agent : agents) staging.enrol(agent, {});
    // It is of a navigator alone, or of version 1.
    if (loaded.staging.empty()) {
        staging.clock = loaded.clock();
        return staging;
    }
    detail::Archive io(loaded.staging);
    const auto fits = [&](const Spawner& spawner) {
        return spawner.kind >= 0 && spawner.kind < std::ssize(loaded.kinds) &&
               !detail::refusal(spawner, detail::with_all_levels(loaded.map()));
    };
    if (lay_out_staging(io, staging, agents) && staging.clock >= 0 &&
        staging.clock <= detail::never / 2 && std::ranges::all_of(staging.spawners, fits) &&
        !detail::tuning_refusal(loaded.budget, staging.congestion.share()))
        return staging;
    return std::nullopt;
}

}  // namespace

std::string Stage::snapshot(Plans plans) const {
    detail::Snapshot saved;
    saved.budget = state_->budget;
    for (int index = 0; index < kind_count(); ++index) {
        const PackedKind& its = kind(index);
        saved.kinds.push_back(
            {its.name, its.speed, kind_handle(index), saved.number_of(*its.grid), {}, its.body});
    }
    saved.listed = agents();
    detail::Archive io;
    lay_out_staging(io, state_->staging, *saved.listed);
    saved.staging = std::move(io.saved());
    return saved.save(navigator(), plans);
}

std::optional<std::string> Stage::restore(std::string_view snapshot, Plans plans) {
    detail::Snapshot loaded;
    if (auto error = loaded.load(snapshot)) return error;
    std::optional<detail::Staging> staging = staging_of(loaded);
    if (!staging) return "this snapshot cannot be used: its stage is malformed";

    std::vector<std::shared_ptr<Grid>> owned;
    for (const PackedKind& its : state_->kinds) {
        if (std::ranges::count(owned, its.grid) == 0) owned.push_back(its.grid);
    }
    std::vector<Grid*> grids;
    for (std::size_t number = 0; number < loaded.grid_count(); ++number) {
        if (number == owned.size()) owned.push_back(std::make_shared<Grid>(1, 1));
        grids.push_back(owned[number].get());
    }
    loaded.restore(navigator(), grids, plans);

    State& state = *state_;
    state.budget = loaded.budget;
    state.listed = loaded.listed_or_all();
    state.staging = std::move(*staging);
    state.newcomers.clear();
    state.leavers.clear();
    state.kinds.clear();
    state.handles.clear();
    for (const detail::Snapshot::SavedKind& its : loaded.kinds) {
        state.kinds.push_back({its.name, its.speed, owned[its.grid], its.body});
        state.handles.push_back(its.handle ? its.handle : its.stale_handle);
    }
    state.list_grids();
    return std::nullopt;
}

}  // namespace wayfare::pathing
