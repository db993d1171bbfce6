#pragma once

#include "pathing/grid/point.hpp"

namespace wayfare::pathing {

/// A node as a search sees it.
struct SearchNode {
    Point tile;             ///< Where it is.
    Point parent;           ///< Where it is reached from; the tile itself at the search's root.
    double g = 0;           ///< The cost from the root.
    double h = 0;           ///< The estimate of the rest, before any weight.
    double f = 0;           ///< The key that orders the open list.
    bool backward = false;  ///< Whether the root is the goal.
};

/// Receives the steps of a search, such as for a debugger. A search with no observer runs at full
/// speed.
class SearchObserver {
public:
    virtual ~SearchObserver() = default;

    /// A node entered the open list, or got a new g while in it.
    virtual void opened(const SearchNode& node) = 0;
    /// A node left the open list to be expanded. The calls to opened() that follow are for its
    /// neighbours.
    virtual void expanded(const SearchNode& node) = 0;
};

}  // namespace wayfare::pathing
