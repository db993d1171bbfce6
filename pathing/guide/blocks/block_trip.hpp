#pragma once

#include <memory>
#include <span>
#include <vector>

#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/blocks/side_estimate.hpp"

namespace wayfare::pathing::detail {

/// A trip as the blocks see it: its ends joined to the nodes of their blocks, and the estimate that
/// follows from those. Both the search by blocks and the landmarks heuristic start from it.
class BlockTrip {
public:
    /// `guides` may be null.
    BlockTrip(const Grid& grid, const Guides* guides) : guides_(guides), reader_(grid) {}

    /// If it `may_turn_round`, the start and the goal are swapped where the landmarks guide better
    /// so.
    void begin(Point from, std::span<const Point> goals, bool may_turn_round);
    /// Must be called before each slice of work. Returns whether the estimate has lost a landmark.
    bool look_at_guides();
    /// Chooses the landmarks afresh, if there are any. It must be prepared().
    void consult_again(WorkMeter& meter);
    /// Joins one more end, and after the last chooses the landmarks.
    void prepare_more(WorkMeter& meter);
    bool prepared() const { return prepared_; }

    BlockReader& reader() { return reader_; }
    const SideEstimate& estimate() const { return estimate_; }
    bool turned_round() const { return turned_round_; }
    Point from() const { return from_; }
    const TripEnd& start() const { return start_; }
    /// The goals that belong to a block.
    std::span<const Point> goals_in(int block) const;
    /// Their costs from its nodes, or null if it has none.
    const TripEnd* end_in(int block) const;
    /// The cost to the nearest goal without leaving the start's block, or far_in<Wide>.
    Wide direct_cost() const { return direct_cost_; }
    /// No route costs less. It must be prepared().
    Distance least_cost(WorkMeter& meter) const;

    void archive(Archive& io);

private:
    void choose_landmarks(WorkMeter& meter);

    const Guides* guides_;
    std::weak_ptr<const BlockGuide> guide_;
    BlockReader reader_;
    SideEstimate estimate_;

    Point from_;
    std::vector<Point> goals_;  // By block.
    TripEnd start_;
    std::vector<TripEnd> ends_;  // By block.
    std::size_t goals_joined_ = 0;
    Wide direct_cost_ = 0;
    bool may_turn_round_ = false;
    bool turned_round_ = false;
    bool prepared_ = false;
};

}  // namespace wayfare::pathing::detail
