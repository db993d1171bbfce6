// The hash that lockstep games compare. It covers all that a game can set or see. Guides and
// searches under way follow from that, and would take far longer than a frame to read.

#include <bit>

#include "pathing/navigate/state.hpp"
#include "pathing/stage/layout.hpp"
#include "pathing/stage/snapshot.hpp"

namespace wayfare::pathing {
namespace detail {
namespace {

std::uint64_t word_of(Point point) {
    return std::uint64_t{static_cast<std::uint32_t>(point.x)} << 32 |
           static_cast<std::uint32_t>(point.y);
}

/// Small numbers in one word, four bits each.
std::uint64_t nibbles(auto... values) {
    std::uint64_t word = 0;
    ((word = word << 4 | static_cast<std::uint64_t>(values)), ...);
    return word;
}

/// A route is known by its cost, and by how many the agent has had.
void add_agent(Digest& digest, const Agent& agent, const Walker& walker) {
    const Leg& leg = walker.leg;
    const Trip& trip = agent.trip;
    digest.add(
        walker.generation, walker.kind, word_of(leg.from.position()), word_of(leg.to.position()),
        leg.spent, walker.since, walker.paid, word_of(walker.target), walker.way_serial,
        walker.corridor.cursor(), agent.estimate.progress_on_arrival, agent.tag,
        std::bit_cast<std::uint64_t>(agent.speed), word_of(trip.goal.anchor()),
        nibbles(agent.state, agent.hindrance.steps_aside, agent.hindrance.jammed,
                agent.control.is_paused, agent.control.is_driven, agent.control.has_only_stopped,
                agent.request.has_value(), trip.type, trip.nearest, trip.holds));
    if (agent.reported) digest.add(word_of(*agent.reported));
    if (!trip.is_standing()) return;
    digest.add(trip.stop, trip.leader.index, trip.leader.generation);
    for (const Point stop : trip.stops) digest.add(word_of(stop));
}

}  // namespace

std::uint64_t Snapshot::hash(const Navigator& navigator) && {
    const Navigator::State& state = *navigator.state_;
    const Agents& agents = state.agents;
    take_outline(navigator);
    Digest digest;
    for (const Grid* grid : grids_) {
        stored_.push_back(grid->outline());
        digest.add(grid->digest_of_tiles());
    }
    Archive io(Archive::Form::digest);
    lay_out(io, newest_version);

    GoalLayout lay_out_goal;
    for (AgentIndex index = 0; index < agents.slots(); ++index) {
        agents.prefetch_after(index);
        if (!agents.exists(index)) continue;
        add_agent(digest, agents[index], agents.walker(index));
        if (agents.walker(index).mover == MoverType::steering)
            digest.add(word_of(agents.place(index).position()));
        if (agents[index].trip.goal.is_tile()) continue;
        Goal goal = agents[index].trip.goal;
        io.pass(index);
        lay_out_goal(io, goal);
    }
    for (const auto& [index, duty] : state.order_book.duties()) {
        std::vector<Order> orders = state.order_book.orders_of(index);
        io.pass(index);
        lay_out_goal(io, orders);
    }
    digest.add(io.digest());
    return digest.value();
}

}  // namespace detail

std::uint64_t Navigator::state_hash() const {
    return detail::Snapshot().hash(*this);
}

}  // namespace wayfare::pathing
