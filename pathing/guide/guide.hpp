#pragma once

#include <cstddef>

#include "pathing/grid/change_log.hpp"
#include "pathing/search/options.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// One thing that Guides work out ahead for a grid, and repair after its edits.
///
/// Its work has two parts. The pressing part is what an edit costs in its own neighbourhood, and
/// soon ends. The rest, its landmarks, spans the map, and may never end under a moving brush.
/// The outcome of both is the same on any number of threads. A guide is for one size of grid and
/// one set of rules: Guides make a new one when those change.
class Guide {
public:
    Guide() = default;
    Guide(const Guide&) = delete;
    Guide& operator=(const Guide&) = delete;
    virtual ~Guide() = default;

    /// Each works until its part is done or `budget` is spent, and returns the work spent.
    virtual Work advance_pressing(Work budget, Workers& workers) = 0;
    virtual Work advance_rest(Work budget, Workers& workers) = 0;

    virtual bool ready() const = 0;
    /// From 0 to 1.
    virtual double progress() const = 0;
    /// In bytes.
    virtual std::size_t memory() const = 0;

    /// What is large and follows from the tiles as they are now is not saved. A new guide that is
    /// loaded takes that from `former` where it can, and builds the rest. `former` is null, or of
    /// the same class and has followed the edits of the same grid. A checkpoint shares all that
    /// instead, and has no use for `former`.
    virtual void archive(Archive& io, const Guide* former, Workers& workers) = 0;
};

}  // namespace wayfare::pathing::detail
