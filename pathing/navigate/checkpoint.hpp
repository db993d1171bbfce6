#pragma once

#include <memory>

namespace wayfare::pathing {

namespace detail {
class Snapshot;
}

/// A Navigator or a Stage at one moment, with its grids, to roll back to. It lives only in memory,
/// and shares whatever has not changed with other checkpoints.
///
/// A checkpoint never changes, and copying one costs no more than copying a shared pointer. It may
/// outlive what it was taken of, and any thread may use or destroy it.
class Checkpoint {
public:
    /// An empty one, such as an unused place in a ring.
    Checkpoint() = default;

    /// Whether there is nothing in it to rewind to.
    bool empty() const { return state_ == nullptr; }

private:
    friend class detail::Snapshot;
    std::shared_ptr<const detail::Snapshot> state_;
};

}  // namespace wayfare::pathing
