#pragma once

#include <array>
#include <vector>

#include "pathing/navigate/move/tile/gatherings.hpp"
#include "pathing/navigate/move/tile/narrows.hpp"
#include "pathing/navigate/move/tile/striding.hpp"

namespace wayfare::pathing::detail {

/// Chooses solid agents' next steps, by priority inheritance with backtracking (Okumura and others'
/// PIBT), for agents that do not move in step.
///
/// An agent tries its options from the best. If another stands in the way, that one must find a
/// step first, with the first one's rank, and may push others in turn. If one is only on its way to
/// the tile, the whole chain stands ready until it has come. An agent that is bound the same way is
/// pushed on, but not out of the queue.
class GivingWay {
public:
    GivingWay(TileCrowd& crowd, Bearings& bearings, Striding& striding, Gatherings& gatherings,
              const DrivenBodies& driven)
        : crowd_(crowd),
          bearings_(bearings),
          striding_(striding),
          gatherings_(gatherings),
          driven_(driven),
          narrows_(crowd, bearings) {}

    /// In one round, agents decide in the order of their ranks, and none twice.
    void next_round() { ++round_; }
    bool has_decided(AgentIndex index) const { return crowd_[index].round == round_; }
    Rank rank_of(AgentIndex index) const;

    /// Has an agent that stands, and is bound somewhere, step or wait. Returns false if it should
    /// rather stay for good, having come to the crowd at its goal.
    bool decide(AgentIndex index);
    bool has_come_to_gathering(AgentIndex index);
    /// Has an agent take this step, with the highest rank. Returns whether it did.
    bool insist(AgentIndex index, Point tile);
    /// Has an agent step off the course of a driven one, likewise.
    bool make_way(AgentIndex index);
    /// Has one that must wait its turn stand. It may still be pushed in this round.
    void stand_in_line(AgentIndex index);

    /// Between two decisions.
    void archive(auto& io) { io(round_); }

private:
    enum class Outcome {
        moved,
        soon,    ///< It waits for one that is on its way.
        queued,  ///< Others have the right to all its ways on.
        stuck,
    };

    struct Option {
        Striding::Step step;
        Distance gain = 0;
        Distance score = 0;  ///< The lowest is tried first.
        bool is_best = false;
    };

    /// Who asks an agent to make room.
    struct Push {
        AgentIndex by;
        const Bearing& bearing;
        const Stride& stride;
        bool is_gentle;
    };

    bool walk_on(AgentIndex index);
    Rank own_rank_of(AgentIndex index) const;
    bool is_held_back(AgentIndex index) const;
    bool is_breaking(AgentIndex index) const;
    bool stands_in_jam(AgentIndex index);
    Outcome choose(AgentIndex index, const Push* push);
    Outcome try_options(AgentIndex index, const Push* push, const Bearing& bearing,
                        std::size_t first);
    void list_options(AgentIndex index, const Push* push, const Bearing& bearing);
    void weigh(AgentIndex index, const Push* push, const Bearing& bearing, Option& option) const;
    Outcome clear_way(AgentIndex index, const Bearing& bearing, const Stride& stride);
    Outcome ask_to_move(AgentIndex index, AgentIndex other, const Bearing& bearing,
                        const Stride& stride);
    bool minds_lanes(AgentIndex index) const;
    bool change_lane(AgentIndex index, const Bearing& bearing, std::size_t first, bool must_stand);
    bool opens_new_lane(AgentIndex index, const Bearing& bearing, Point aside) const;
    bool joins_outer_lane(AgentIndex index, const Bearing& bearing, Point aside,
                          bool must_stand) const;
    bool closes_ring(const Stride& stride) const;
    bool goes_same_way(AgentIndex other, const Bearing& bearing, const Stride& stride) const;
    void draw_on(AgentIndex partner, Point tile);
    void begin_ordered_step(AgentIndex index, const Striding::Step& step);
    void wait(AgentIndex index);

    TileCrowd& crowd_;
    Bearings& bearings_;
    Striding& striding_;
    Gatherings& gatherings_;
    const DrivenBodies& driven_;
    Narrows narrows_;
    std::uint32_t round_ = 0;

    // Of the decision under way.
    Rank rank_;
    std::vector<Option> options_;  // Those of each agent in the chain, one after another.
    std::vector<std::pair<AgentIndex, Stride>> chain_;  // The strides that wait for room.
    std::vector<AgentIndex> ring_;
    Time ready_at_ = never;
};

}  // namespace wayfare::pathing::detail
