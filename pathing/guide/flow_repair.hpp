#pragma once

#include <deque>
#include <limits>

#include "pathing/guide/area_queue.hpp"
#include "pathing/guide/arrows.hpp"
#include "pathing/guide/effort.hpp"

namespace wayfare::pathing::detail {

/// Grows a flow field and brings it back to exact after edits, while its arrows stay in use.
///
/// It works in passes. A pass examines the edits made before it began, marks as stale every tile
/// whose way got dearer, and floods from the tiles around those and from any that got cheaper.
/// Edits that come meanwhile wait for the next pass, so painting cannot keep one from ending.
///
/// A stale tile keeps its arrow until the flood reaches it. Arrows never form a circle, because
/// each leads to a tile of lower rank(): ranks are labels, and once the marking is complete, and no
/// fresh tile points at a stale one, the stale tiles rank above all the fresh.
class FlowRepair {
public:
    static constexpr Distance stale_rank = Distance{1} << 62;
    static constexpr Distance no_rank = std::numeric_limits<Distance>::max();

    FlowRepair(const Grid& grid, Point goal);

    void advance(Effort& effort);
    bool ready() const {
        return phase_ == Phase::resting && version_ == grid_.version() && redirected_.empty();
    }
    const Arrows& arrows() const { return arrows_; }

    Distance rank(Index index) const;

    /// Whether a tile has an arrow that is no longer legal, and that is worth replacing.
    bool is_blocked(Index index) const;

    /// Gives a tile a stopgap arrow, to a tile that ranks below `rank`, and lowers it to that rank.
    void redirect(Index index, int direction, Distance rank);

private:
    enum class Phase { resting, examining, marking, seeding, flooding, sweeping };

    bool stale_tiles_all_marked() const { return phase_ > Phase::marking; }
    void begin_pass();
    void examine(Effort& effort);
    void mark(Effort& effort);
    void seed(Effort& effort);
    void flood(Effort& effort);
    void sweep(Effort& effort);
    void make_stale(Index index);

    const Grid& grid_;
    Arrows arrows_;
    Phase phase_ = Phase::flooding;
    Version version_;
    int directions_ = 8;  // How many kinds of arrow there may be.
    AreaQueue unexamined_;
    AreaQueue redirected_;  // For the next pass.
    std::deque<Index> stale_;
    std::size_t stale_done_ = 0;
};

}  // namespace wayfare::pathing::detail
