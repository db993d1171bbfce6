// How the table of agents goes into a checkpoint. Copying each agent whole is several times as
// quick as going through its members.

#include <memory>
#include <optional>
#include <vector>

#include "pathing/grid/archive.hpp"
#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {

void Agents::keep_table(Archive& io, std::span<const KindView> kinds) {
    const auto copies = std::make_shared<std::vector<Agent>>();
    std::shared_ptr<const std::vector<Agent>> kept = copies;
    io.kept(kept);
    copies->reserve(slots());
    for (AgentIndex index = 0; index < slots(); ++index) {
        Agent& copy = copies->emplace_back(agents_[index]);
        if (!exists(index)) continue;
        archive_ties(io, index, kinds[walkers_[index].kind]);
        // A field lasts for as long as anything holds it.
        copy.field = nullptr;
        copy.escape = nullptr;
        if (copy.request) copy.request->field = nullptr;
    }
}

/// It writes over the former agents, most of which still have the same route and destination.
void Agents::rewind_table(Archive& io, std::span<const KindView> kinds, Agents& former) {
    std::shared_ptr<const std::vector<Agent>> copies;
    io.kept(copies);
    for (AgentIndex index = slots(); index < former.slots(); ++index)
        former.count_traveller(index, -1);
    agents_.swap(former.agents_);
    travellers_.swap(former.travellers_);
    agents_.resize(slots());

    for (AgentIndex index = 0; index < slots(); ++index) {
        Agent& agent = agents_[index];
        const auto bound_for = [&](const Walkers& walkers) -> std::optional<std::uint64_t> {
            if (!agent.travelling()) return std::nullopt;
            return destination_of(agent.trip, walkers[index].kind);
        };
        const auto before = bound_for(former.walkers_);
        agent = (*copies)[index];
        if (const auto after = bound_for(walkers_); after != before) {
            count_bound_for(before, -1);
            count_bound_for(after, 1);
        }
        if (!exists(index)) continue;
        archive_ties(io, index, kinds[walkers_[index].kind]);
        if (agent.field) walkers_[index].corridor.move_field(agent.field->field);
        count(index, 1);
    }
}

}  // namespace wayfare::pathing::detail
