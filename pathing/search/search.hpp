#pragma once

#include <limits>
#include <span>

#include "pathing/search/observer.hpp"
#include "pathing/search/options.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

/// What a search guarantees besides a walkable route whenever one exists.
struct Promise {
    /// The route costs at most this many times the best route of steps: 1 is exact, and
    /// infinity is no guarantee.
    double bound = std::numeric_limits<double>::infinity();
    bool any_angle = false;  ///< Whether the path lists the corners of straight segments.

    /// Whether no route of steps is cheaper.
    bool exact() const { return bound == 1; }
};

/// A search that can be spread over frames. Call start(), call advance() until done(), and read
/// result(). make_search() creates one for any algorithm. You can reuse it for many searches. It
/// must not outlive its grid.
///
/// How you split the work does not change the result. You may edit the grid between calls, and the
/// search does not restart. If an edit blocks the path, the path is patched, so it is walkable when
/// the search ends, but the Promise no longer applies. If edits keep blocking the patches, the
/// result is `limit_reached`, with the part of the path that can be walked. The search starts again
/// only if the grid is assigned to, or its movement rules or body width change.
///
/// No edit makes a search throw. While the grid has movement rules, levels, links or arrows that
/// the algorithm cannot handle, an exact A* runs instead, and Result::algorithm says so.
class Search {
public:
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    virtual ~Search() = default;

    /// Cancels any search under way and starts another. If an end is a wall, or the goal is
    /// unreachable, the search is done() at once.
    virtual void start(const Query& query) = 0;

    /// Like start(), but keeps the parts of `path` that can still be walked, and searches only for
    /// detours round the rest. If the query's ends differ from the path's, they are connected to
    /// it. This is far less work than a new route, but no Promise applies. The search remembers its
    /// detours, so repairing many paths that one wall has broken takes little more work than
    /// repairing the first.
    virtual void mend(const Query& query, std::span<const Point> path) = 0;

    /// Searches until done() or until `budget` is spent, and returns the work spent. That can
    /// exceed the budget by one step that cannot be split, such as writing out the path.
    virtual Work advance(Work budget = unlimited) = 0;

    /// Ends a search under way as `cancelled`.
    virtual void cancel() = 0;

    /// Whether the result is final.
    virtual bool done() const = 0;

    /// The result. Before done(), only its counts of work and expansions mean anything.
    virtual const Result& result() const = 0;

    /// Reports the steps of later searches to `observer`; null turns that off. If the observer
    /// throws, it gets no more calls, the search is cancelled, and start() or advance() rethrows
    /// the exception.
    virtual void observe(SearchObserver* observer) = 0;

protected:
    Search() = default;
};

}  // namespace wayfare::pathing
