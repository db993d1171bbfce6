#pragma once

#include <optional>
#include <vector>

#include "pathing/navigate/move/tile/giving_way.hpp"
#include "pathing/navigate/move/tile/joint_search.hpp"

namespace wayfare::pathing::detail {

/// Takes over where giving way gets nowhere. An agent that has long made no headway, though nobody
/// had the right of way over it, stands with its nearest neighbours for a JointSearch, and they
/// then make its moves. Each failure takes in other neighbours. After several it is jammed, and
/// tries again only now and then.
class Untangling {
public:
    Untangling(TileCrowd& crowd, Bearings& bearings, Striding& striding, GivingWay& giving_way)
        : crowd_(crowd), bearings_(bearings), striding_(striding), giving_way_(giving_way) {}

    /// Begins a search for an agent that stands, if it needs one and none is under way. Returns
    /// whether it did.
    bool consider(AgentIndex index);
    /// Returns the work spent.
    Work search(Work budget);
    /// Makes what moves it can in this round.
    void make_moves();
    /// Frees an agent, and those that it is tangled with.
    void release(AgentIndex index);

    /// After the crowd.
    void archive(Archive& io);

private:
    struct Tangle {
        std::vector<AgentIndex> agents;
        std::vector<JointSearch::Move> moves{};
        std::size_t next = 0;
        int hitches = 0;
    };

    void archive_agents(Archive& io, Tangle& tangle);
    bool is_stalled(AgentIndex index) const;
    std::vector<AgentIndex> group_for(AgentIndex index, std::span<const Point> patch);
    bool go_on(Tangle& tangle);
    void note_failure(const Tangle& tangle);
    void free(const Tangle& tangle);

    TileCrowd& crowd_;
    Bearings& bearings_;
    Striding& striding_;
    GivingWay& giving_way_;
    std::optional<JointSearch> search_;
    Tangle searching_;
    int frames_searched_ = 0;
    std::vector<Tangle> moving_;
};

}  // namespace wayfare::pathing::detail
