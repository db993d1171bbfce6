// How the table of agents goes into a checkpoint. Copying each agent whole is several times as
// quick as going through its members.

#include <memory>
#include <optional>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {
namespace {

/// A field lasts for as long as anything holds it.
void untie(Agent& agent) {
    agent.field = nullptr;
    agent.escape = nullptr;
    if (agent.request) agent.request->field = nullptr;
}

}  // namespace

void Agents::keep_table(Archive& io, std::span<const KindView> kinds) {
    auto copies = agents_.keep(untie);
    io.kept(copies);
    for (AgentIndex index = 0; index < slots(); ++index) {
        prefetch_after(index);
        if (exists(index)) archive_ties(io, index, kinds[walkers_[index].kind]);
    }
    agents_.settle_on(std::move(copies));
}

/// It takes over the former agents, and writes only those that differ.
void Agents::rewind_table(Archive& io, std::span<const KindView> kinds, Agents& former) {
    std::shared_ptr<const KeptTable<Agent>::Copies> copies;
    io.kept(copies);
    for (AgentIndex index = slots(); index < former.slots(); ++index)
        former.count_traveller(index, -1);
    std::swap(agents_, former.agents_);
    std::swap(travellers_, former.travellers_);
    agents_.resize(slots());

    for (AgentIndex index = 0; index < slots(); ++index) {
        prefetch_after(index);
        const bool differs = !agents_.is_as_in(*copies, index);
        Agent& agent = agents_[index];
        const auto bound_for = [&](const Walkers& walkers) -> std::optional<std::uint64_t> {
            if (!differs || !agent.travelling()) return std::nullopt;
            return destination_of(agent.trip, walkers[index].kind);
        };
        const auto before = bound_for(former.walkers_);
        if (differs) agent = (*copies)[index];
        if (const auto after = bound_for(walkers_); after != before) {
            count_bound_for(before, -1);
            count_bound_for(after, 1);
        }
        if (!exists(index)) continue;
        archive_ties(io, index, kinds[walkers_[index].kind]);
        if (agent.field) walkers_[index].corridor.move_field(agent.field->field);
        count(index, 1);
    }
    agents_.settle_on(std::move(copies));
}

}  // namespace wayfare::pathing::detail
