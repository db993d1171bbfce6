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

/// How soon a request is served. Waiting raises it, so that none starves.
enum class Priority {
    spare,   ///< Nobody is standing still for it.
    normal,  ///< The usual.
    urgent,  ///< Before the others.
};

/// Stands for one request until its answer is taken.
struct Ticket {
    std::uint32_t index = 0;       ///< A slot of the scheduler.
    std::uint32_t generation = 0;  ///< Tells this use of the slot from others; 0 is no request.

    /// Whether both stand for the same request.
    friend bool operator==(Ticket, Ticket) = default;
};

/// The work that one Scheduler::advance() may do.
struct Budget {
    Work work = 0;  ///< In all, over every thread.
    /// For any one search. A search uses one thread, so this bounds the time that the call takes
    /// when there are fewer searches than threads.
    Work per_search = unlimited;
};

/// How a Scheduler is set up.
struct SchedulerOptions {
    int threads = 1;  ///< How many threads search; 0 for one a core. Answers never depend on it.
    GuideOptions guides{};  ///< Limits on the guides that it keeps.
};

/// Answers many requests for routes, a budget of work at a time, on a grid that may be edited
/// between calls. It keeps the guides that its requests use, from the same budget.
///
/// An edit restarts no search. Each answer is walkable when the advance() that finishes it
/// returns, in the way that Search describes. If the grid comes to refuse the algorithm of a
/// request, an exact A* answers it, and Result::algorithm says so.
///
/// Call it from one thread at a time. It must not outlive its grid.
class Scheduler {
public:
    /// A scheduler with no requests.
    explicit Scheduler(const Grid& grid, const SchedulerOptions& options = {});
    /// A temporary grid would be gone before it was used.
    explicit Scheduler(const Grid&& grid, const SchedulerOptions& options = {}) = delete;
    ~Scheduler();

    /// Queues a request. Throws std::invalid_argument if the options have a refusal().
    Ticket request(const Query& query, const SearchOptions& options = {},
                   Priority priority = Priority::normal);

    /// Works on guides and requests, and returns the work spent. What it spends beyond the budget
    /// to finish an indivisible step, it spends less the next time.
    Work advance(Budget budget);

    /// The answer, once: nothing before it is ready, or after it has been taken.
    /// It is kept until then, and patched no further.
    std::optional<Result> take(Ticket ticket);

    /// The requests that the last advance() answered, in order.
    const std::vector<Ticket>& answered() const;

    /// Drops a request or its answer, and voids the ticket. Returns whether there was either.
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
