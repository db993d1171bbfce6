#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {

/// A grid's rows as they were last stored, so that a checkpoint or a hash reads only the rows that
/// have been edited since. It is empty until the first of those.
struct RowCopies {
    struct Row;
    /// Level by level. Null for a row that has been edited.
    using Rows = std::vector<std::shared_ptr<const Row>>;

    RowCopies() = default;
    RowCopies(const RowCopies& other);
    RowCopies& operator=(const RowCopies&) = delete;

    /// Notes an edit of `area`, which lies on one level.
    void forget(Rect area, Extent map);

    Rows rows;
    mutable std::mutex mutex;  ///< Several threads may read a grid at once.
};

}  // namespace wayfare::pathing::detail
