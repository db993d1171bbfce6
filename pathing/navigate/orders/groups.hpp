#pragma once

#include <vector>

#include "pathing/navigate/orders/group.hpp"
#include "pathing/navigate/orders/working_places.hpp"

namespace wayfare::pathing::detail {

/// Forms groups, and gets each its route. marching.cpp leads them along it.
class Groups {
public:
    Groups(Orders& all, WorkingPlaces& places) : all_(all), places_(places) {}

    /// Takes in an agent that has begun an order to go together.
    void enrol(AgentIndex index) { newcomers_.push_back(all_.agents.handle_of(index)); }
    /// Makes one group of all newcomers with equal orders, and has it ask for a route.
    void form();
    /// After form(), with no order given in between.
    void carry_on(Time duration);

    void archive(Archive& io);

private:
    using Member = Group::Member;
    using Mode = Group::Mode;

    const Order& order_of(const Group& group) {
        return all_.duties[group.members.front().agent.index].order();
    }
    bool is_over(const Group& group);
    void finish(const Group& group);

    // In groups.cpp.
    void form_group(std::span<const AgentIndex> agents);
    void drop_leavers();
    bool finishes_a_step(const Group& group) const;
    void send_scout(Group& group);
    void await_route(Group& group);
    void take_route(Group& group, std::vector<Point> route, Arrival arrival, std::uint16_t kind);
    void choose_places(Group& group);
    void watch_route(Group& group);
    int hindmost_of(const Group& group) const;

    // In marching.cpp.
    GroupRoute route_for(const Group& group, const Member& member) const;
    void join(Group& group, Member& member, bool looks_round_corners);
    void lead_on(Group& group, Member& member, std::vector<Point> way, int station);
    void send_alone(const Group& group, Member& member, Mode mode);
    std::optional<double> progress_of(const Member& member) const;
    void exchange_places(Group& group);
    void settle(const Group& group, Member& member);
    void march(Group& group, Time duration);

    Orders& all_;
    WorkingPlaces& places_;
    std::vector<AgentHandle> newcomers_;
    std::vector<Group> groups_;
    std::uint32_t formed_ = 0;
};

}  // namespace wayfare::pathing::detail
