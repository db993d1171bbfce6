#pragma once

#include <vector>

#include "pathing/guide/flow_repair.hpp"
#include "pathing/search/open_heap.hpp"

namespace wayfare::pathing::detail {

/// First aid for a flow field: leads the arrows that a new wall blocks round it, long before the
/// exact repair can reach them.
///
/// From a blocked tile it looks for the nearest tile of lower rank, whose arrows therefore cannot
/// lead back, and lays arrows of falling rank to it. Taking the lowest blocked tile first leaves
/// most others a detour of one step.
class FlowDetours {
public:
    explicit FlowDetours(const Grid& grid) : grid_(grid), version_(grid.version()) {}

    void advance(FlowRepair& field, Effort& effort);

private:
    struct Visit {
        Point offset;   // From the blocked tile.
        int previous;   // The visit that it was reached from,
        int direction;  // and by which step.
        int depth;
    };

    void note_edits();
    bool step_aside(FlowRepair& field, Index blocked) const;
    void lead_round(FlowRepair& field, Index blocked, Effort& effort);
    void lay_arrows(FlowRepair& field, Index blocked, Visit end) const;

    const Grid& grid_;
    Version version_;
    AreaQueue unseen_;
    OpenHeap blocked_;
    std::vector<Visit> visits_;
};

}  // namespace wayfare::pathing::detail
