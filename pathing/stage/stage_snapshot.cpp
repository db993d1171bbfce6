// What a Stage adds to a snapshot, a checkpoint and a hash. Its layout is a lasting one: see
// layout.hpp.

#include <algorithm>
#include <iterator>
#include <utility>

#include "pathing/grid/failure.hpp"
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

std::optional<detail::Staging> staging_of(const detail::Snapshot& loaded, detail::Archive io) {
    detail::Staging staging(loaded.map().bounds());
    const std::vector<AgentHandle> agents = loaded.listed_or_all();
    for (const AgentHandle agent : agents) staging.enrol(agent, {});
    // It is of a navigator alone, or of version 1.
    if (io.rest().empty()) {
        staging.clock = loaded.clock();
        return staging;
    }
    const auto fits = [&](const Spawner& spawner) {
        return spawner.kind >= 0 && spawner.kind < std::ssize(loaded.kinds) &&
               !detail::refusal(spawner, detail::with_all_levels(loaded.map()));
    };
    const bool is_sound = lay_out_staging(io, staging, agents);
    if (io.in_memory()) return staging;
    if (is_sound && staging.clock >= 0 && staging.clock <= detail::never / 2 &&
        std::ranges::all_of(staging.spawners, fits) &&
        !detail::tuning_refusal(loaded.budget, staging.congestion.share()))
        return staging;
    return std::nullopt;
}

std::vector<Grid*> addresses_of(std::span<const std::shared_ptr<Grid>> owned) {
    std::vector<Grid*> grids;
    for (const std::shared_ptr<Grid>& grid : owned) grids.push_back(grid.get());
    return grids;
}

}  // namespace

detail::Snapshot Stage::State::outline(detail::Archive& io) {
    detail::Snapshot saved;
    saved.budget = budget;
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const PackedKind& its = kinds[index];
        saved.kinds.push_back(
            {its.name, its.speed, handles[index], saved.number_of(*its.grid), {}, its.body});
    }
    prune_list();
    saved.listed = listed;
    lay_out_staging(io, staging, listed);
    return saved;
}

std::vector<std::shared_ptr<Grid>> Stage::State::grids_for(const detail::Snapshot& loaded) const {
    std::vector<std::shared_ptr<Grid>> owned;
    for (const PackedKind& its : kinds) {
        if (std::ranges::count(owned, its.grid) == 0) owned.push_back(its.grid);
    }
    while (owned.size() < loaded.grid_count()) owned.push_back(std::make_shared<Grid>(1, 1));
    owned.resize(loaded.grid_count());
    return owned;
}

void Stage::State::take_up(const detail::Snapshot& loaded,
                           std::span<const std::shared_ptr<Grid>> owned,
                           detail::Staging loaded_staging) {
    budget = loaded.budget;
    listed = loaded.listed_or_all();
    staging = std::move(loaded_staging);
    newcomers.clear();
    leavers.clear();
    kinds.clear();
    handles.clear();
    for (const detail::Snapshot::SavedKind& its : loaded.kinds) {
        kinds.push_back({its.name, its.speed, owned[its.grid], its.body});
        handles.push_back(its.handle ? its.handle : its.stale_handle);
    }
    list_grids();
}

std::string Stage::snapshot(Plans plans) const {
    detail::Archive io;
    detail::Snapshot saved = state_->outline(io);
    saved.staging = std::move(io.saved());
    return saved.save(navigator(), plans);
}

std::optional<std::string> Stage::restore(std::string_view snapshot, Plans plans) {
    detail::Snapshot loaded;
    if (auto error = loaded.load(snapshot)) return error;
    std::optional<detail::Staging> staging = staging_of(loaded, detail::Archive(loaded.staging));
    if (!staging) return "this snapshot cannot be used: its stage is malformed";
    const auto owned = state_->grids_for(loaded);
    loaded.restore(navigator(), addresses_of(owned), plans);
    state_->take_up(loaded, owned, std::move(*staging));
    return std::nullopt;
}

Checkpoint Stage::checkpoint() const {
    detail::Archive io(detail::Archive::Form::memory);
    detail::Snapshot saved = state_->outline(io);
    saved.kept_staging = io.take_image();
    return std::move(saved).keep(navigator());
}

void Stage::rewind(const Checkpoint& checkpoint) {
    const detail::Snapshot& kept = detail::Snapshot::in(checkpoint);
    if (!kept.listed)
        detail::refuse("this checkpoint is of a navigator alone: use Stage::checkpoint()");
    std::optional<detail::Staging> staging =
        staging_of(kept, detail::Archive(kept.kept_staging, kept.is_of(navigator())));
    const auto owned = state_->grids_for(kept);
    kept.rewind(navigator(), addresses_of(owned));
    state_->take_up(kept, owned, std::move(*staging));
}

std::uint64_t Stage::state_hash() const {
    detail::Archive io(detail::Archive::Form::digest);
    Digest digest;
    digest.add(state_->outline(io).hash(navigator()));
    digest.add(io.digest());
    return digest.value();
}

}  // namespace wayfare::pathing
