#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "pathing/guide/guides.hpp"
#include "pathing/search/options.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

/// How soon a request is served. Its priority rises as it waits, so every request is served in the
/// end.
enum class Priority {
    spare,   ///< For an improvement that no agent is waiting for.
    normal,  ///< The usual.
    urgent,  ///< Before the others.
};

/// Identifies one request until its answer is taken.
struct Ticket {
    std::uint32_t index = 0;  ///< A slot of the scheduler.
    /// Distinguishes requests that have had the same slot; 0 means no request.
    std::uint32_t generation = 0;

    /// Whether both identify the same request.
    friend bool operator==(Ticket, Ticket) = default;
};

/// The work that one Scheduler::advance() may do.
struct Budget {
    Work work = 0;  ///< The total for all threads.
    /// For any one search. A search uses one thread, so this bounds the time that the call takes
    /// when there are fewer searches than threads.
    Work per_search = unlimited;
};

/// How a Scheduler is set up.
struct SchedulerOptions {
    /// The number of threads to use; 0 means one for each core. Answers never depend on it.
    int threads = 1;
    GuideOptions guides{};  ///< Limits on the guides that it keeps.
};

/// Answers many requests for routes, within a budget for each call, on a grid that you may edit
/// between calls. It also builds the guides that its requests use, from the same budget.
///
/// An edit restarts no search. Each answer is walkable when the advance() that finishes it returns,
/// as Search describes. If an edit leaves a request's algorithm unable to search the grid, an exact
/// A* answers instead, and Result::algorithm says so.
///
/// Call a scheduler from one thread at a time. It must not outlive its grid.
class Scheduler {
public:
    /// A scheduler with no requests.
    explicit Scheduler(const Grid& grid, const SchedulerOptions& options = {});
    /// Deleted, because a temporary grid would be destroyed while still in use.
    explicit Scheduler(const Grid&& grid, const SchedulerOptions& options = {}) = delete;
    ~Scheduler();

    /// Queues a request. Throws std::invalid_argument if refusal() rejects the options.
    Ticket request(const Query& query, const SearchOptions& options = {},
                   Priority priority = Priority::normal);

    /// Works on guides and requests, and returns the work spent. If it exceeds the budget to finish
    /// a step that cannot be split, the next call spends that much less.
    Work advance(Budget budget);

    /// Returns a request's answer, once. Returns nothing if the answer is not ready, or was already
    /// taken. An answer is kept until you take it, but is not patched after later edits.
    std::optional<Result> take(Ticket ticket);

    /// The requests that the last advance() answered, in order.
    const std::vector<Ticket>& answered() const;

    /// Discards a request or its answer, and invalidates the ticket. Returns whether there was
    /// anything to discard.
    bool cancel(Ticket ticket);

    /// How many requests have no answer yet.
    std::size_t pending() const;

    /// The guides that it keeps. Guides::require() has them built before the first request.
    Guides& guides();
    /// The guides that it keeps.
    const Guides& guides() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace wayfare::pathing
