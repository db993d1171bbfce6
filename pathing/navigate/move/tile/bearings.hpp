#pragma once

#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/move/mover.hpp"
#include "pathing/navigate/move/tile/tile_crowd.hpp"

namespace wayfare::pathing::detail {

/// How much is left to go from the tiles round one agent, less some constant. It holds while that
/// agent stands, and reads its flow field, its local field, or else the next few waypoints of its
/// route.
class Bearing {
public:
    /// One that knows nothing.
    explicit Bearing(const Grid& grid) : nearby_(grid) {}

    /// Nothing where it does not know.
    std::optional<Distance> to_go(Point tile) const;
    /// Whether it knows of tiles that are more than a step from its route.
    bool sees_far() const { return field_ != nullptr || local_field_ != nullptr; }

private:
    friend class Bearings;

    explicit Bearing(const Corridor::Nearby& nearby) : nearby_(nearby) {}

    Corridor::Nearby nearby_;
    const FlowDirections* field_ = nullptr;
    LocalField* local_field_ = nullptr;
    Work* allowance_ = nullptr;
};

/// Keeps solid agents on their ways, though they are pushed off them.
///
/// One that is hindered now and then only steps beside its route and back, which takes no search.
/// One in a crush, or pushed farther, gets a LocalField to a waypoint well ahead, for as long as
/// that lasts. In a crowd that is small for the budget, all have one.
class Bearings {
public:
    explicit Bearings(TileCrowd& crowd) : crowd_(crowd) {}

    /// Gives local fields so much work to spend. It returns what they spent since the last call.
    Work refill(Work allowance);
    /// Drops the local fields that an edit bears on.
    void notice_edits(const Grid& grid, Version since);

    /// With work to spare, gives an agent a fresh local field, which leads it round others before
    /// it meets them.
    void look_ahead(AgentIndex index);
    /// Gives an agent a fresh local field if any work is left, even if it follows a flow field.
    void look_round(AgentIndex index);
    /// About how many steps an agent would lose by going to a tile, behind one that is slower or
    /// will not make way.
    int steps_lost_on(AgentIndex index, Point tile) const;
    /// Where its way leads from its tile, if that takes no looking round.
    std::optional<Point> next(AgentIndex index) const;
    /// Lists its tile, and where its way leads by single steps, for at most so many. With
    /// `jumps` it also goes on by links, and to a route that the agent is not on.
    void list_way(AgentIndex index, std::size_t most_steps, std::vector<Point>& way,
                  bool jumps = false) const;
    /// With `far`, it gets a local field if it has no field and any work is left.
    Bearing of(AgentIndex index, bool far = false);
    /// Whether its corridor has ended, or a wall has closed the next step.
    bool is_blocked(AgentIndex index) const;
    /// Follows its stride from one tile to the next.
    void moved(AgentIndex index, Point to);
    void drop_local_field(AgentIndex index);

    Mover::WayBack way_back(AgentIndex index) const;

    /// After the crowd, whose local fields it adds. `kinds` are by slot.
    void archive(Archive& io, std::span<const Agents::KindView> kinds);

private:
    static constexpr int short_horizon = 12;

    LocalField* local_field_of(AgentIndex index) const;
    Bearing near_route(AgentIndex index) const;
    void make_local_field(AgentIndex index);
    LocalField::Hindrance hindrance_of(AgentIndex index) const;
    Distance hindrance(AgentIndex index, Point tile, int direction) const;
    /// A crowd too large for all to look ahead is better off leaving the work undone.
    bool is_crowd_small() const { return Work{crowd_.agents.slots()} * 20 <= given_; }
    bool has_spare_work() const { return allowance_ > given_ / 4 && is_crowd_small(); }
    /// How many waypoints ahead a local field's foot is.
    int horizon() const { return is_crowd_small() ? 48 : short_horizon; }
    std::optional<int> waypoint_at(AgentIndex index, Point tile) const;

    TileCrowd& crowd_;
    std::vector<AgentIndex> with_local_fields_;  // It may list others too.
    std::size_t local_fields_ = 0;
    Work given_ = 0;
    Work allowance_ = 0;
};

}  // namespace wayfare::pathing::detail
