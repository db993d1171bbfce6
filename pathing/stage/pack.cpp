#include "pathing/stage/pack.hpp"

#include <algorithm>

#include "pathing/stage/envelope.hpp"
#include "pathing/stage/layout.hpp"

namespace wayfare::pathing {
namespace {

/// In version 1 an agent followed, or else patrolled, or else went to a tile.
Order load_first_order(detail::Archive& io) {
    Point goal;
    bool nearest = false;
    std::optional<int> leader;
    double within = 0;
    std::vector<Point> stops;
    int first_stop = 0;
    io(goal, nearest, leader, within, stops, first_stop);
    if (leader) return Order::follow({static_cast<std::uint32_t>(*leader)}, within);
    return stops.empty() ? Order::go(goal, nearest) : Order::patrol(std::move(stops), first_stop);
}

struct StoredPack {
    Pack pack;
    std::vector<detail::StoredGrid> grids{};  ///< By kind.

    /// See layout.hpp.
    void lay_out(detail::Archive& io, int version) {
        detail::GoalLayout lay_out_goals;
        detail::lay_out(io, pack.settings, version);
        io(pack.budget);
        detail::lay_out(io, grids, version);
        pack.kinds.resize(grids.size());
        for (PackedKind& kind : pack.kinds) {
            io(kind.name, kind.speed);
            detail::lay_out(io, kind.body, version);
        }
        io.each(pack.agents, [&](PackedAgent& agent) {
            io(agent.kind, agent.at, agent.speed);
            if (version < 2) return agent.orders.push_back(load_first_order(io));
            lay_out_goals(io, agent.orders);
            io.choice(agent.afterwards, Afterwards::roams_towns);
            io(agent.walled_in, agent.tag);
        });
        if (version < 2) return;
        io(pack.crowds, pack.congestion, pack.towns, pack.walls_fall);
        lay_out_goals(io, pack.spawners);
    }
};

bool is_sound(const PackedAgent& agent, const StoredPack& stored) {
    const Extent map = stored.grids.front().map;
    const std::vector<PackedAgent>& all = stored.pack.agents;
    if (!(agent.at.y >= -0.5 && agent.at.y <= map.all().bottom() - 0.5)) return false;
    const Location at = on_level(agent.at, 0);
    for (const Order& order : agent.orders) {
        for (const AgentHandle other : order.agents) {
            if (other.index >= all.size() || &all[other.index] == &agent) return false;
        }
    }
    return at.x >= -0.5 && at.x <= map.width - 0.5 && at.y >= -0.5 && at.y <= map.height - 0.5 &&
           agent.kind >= 0 && agent.kind < std::ssize(stored.grids) &&
           detail::is_a_speed(agent.speed) && !detail::refusal(agent.orders, map);
}

std::optional<std::string> pack_refusal(const StoredPack& stored) {
    constexpr std::size_t most_kinds = 16;
    const Pack& pack = stored.pack;
    if (pack.kinds.empty() || pack.kinds.size() > most_kinds)
        return "it must have from 1 to 16 kinds";
    if (auto reason = detail::tuning_refusal(pack.budget, pack.congestion)) return reason;
    if (!std::ranges::all_of(pack.kinds, detail::is_a_speed, &PackedKind::speed))
        return "a kind's speed is out of range";
    for (const detail::StoredGrid& grid : stored.grids) {
        if (auto reason = grid.refusal()) return reason;
        if (auto reason = refusal_on(grid, pack.settings)) return reason;
        if (grid.map != stored.grids.front().map) return "its kinds' grids differ in size";
    }
    for (const Spawner& spawner : pack.spawners) {
        if (auto reason = detail::refusal(spawner, stored.grids.front().map)) return reason;
        if (spawner.kind < 0 || spawner.kind >= std::ssize(pack.kinds))
            return "a spawner's kind is missing";
    }
    if (std::ranges::all_of(pack.agents,
                            [&](const PackedAgent& agent) { return is_sound(agent, stored); }))
        return std::nullopt;
    return "an agent's place or order is out of range";
}

}  // namespace

std::string write_pack(const Pack& pack) {
    StoredPack stored{pack};
    for (const PackedKind& kind : pack.kinds) stored.grids.push_back(kind.grid->stored());
    detail::Archive io = detail::envelope_for("pack");
    stored.lay_out(io, detail::newest_version);
    return detail::seal(std::move(io.saved()));
}

PackReading read_pack(std::string_view bytes) {
    const auto [body, error, version] = detail::unseal(bytes, "pack");
    if (error) return {{}, *error};
    StoredPack stored;
    detail::Archive io(body);
    stored.lay_out(io, version);
    const auto reason =
        io.failed() || !io.rest().empty() ? "it is malformed" : pack_refusal(stored);
    if (reason) return {{}, "this pack cannot be used: " + *reason};
    for (std::size_t kind = 0; kind < stored.grids.size(); ++kind) {
        stored.pack.kinds[kind].grid = std::make_shared<Grid>(1, 1);
        stored.pack.kinds[kind].grid->become(stored.grids[kind]);
    }
    return {std::move(stored.pack), ""};
}

}  // namespace wayfare::pathing
