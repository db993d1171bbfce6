#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing {

namespace detail {
class Archive;
}

/// Counts the changes made to a map.
using Version = std::uint64_t;

/// One edit of a map.
struct Change {
    Rect area;             ///< Holds every tile that changed.
    bool cheaper = false;  ///< A cost fell or a wall opened, so a better route may exist.
    bool dearer = false;   ///< A cost rose or a wall appeared.
};

/// The recent edits of a map. Each reader remembers the version that it last saw, and asks for the
/// edits since then. A Grid has a log, and a game can keep one for a map of its own.
class ChangeLog {
public:
    /// An empty log for a map with these bounds, starting at `version`.
    explicit ChangeLog(Rect bounds, Version version = 0)
        : everything_{bounds, true, true}, first_(version) {}

    /// Adds a change.
    void record(const Change& change);
    /// The number of changes so far.
    Version version() const { return first_ + changes_.size(); }

    /// The changes after `version`, oldest first, valid until the next record().
    /// A reader that has fallen too far behind is told that the whole map changed.
    std::span<const Change> since(Version version) const;

    /// @cond
    void archive(detail::Archive& io, Version origin);
    /// @endcond

private:
    Change everything_;
    Version first_;
    std::vector<Change> changes_;
};

}  // namespace wayfare::pathing
