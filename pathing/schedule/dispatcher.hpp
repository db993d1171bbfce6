#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pathing/schedule/budget_splitter.hpp"
#include "pathing/schedule/lane.hpp"
#include "pathing/schedule/request_queue.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// Whoever has requests for a Dispatcher. It is called on the dispatcher's own thread.
class Requester {
public:
    /// Nothing if the request is no longer wanted: that is all there is to cancelling one.
    virtual std::optional<Priority> priority_of(Ticket ticket) const = 0;
    /// A request's turn has come. Null if it turns out to need no search. A job that there is no
    /// time to start is dropped, and asked for again later.
    virtual std::unique_ptr<Job> job_for(Ticket ticket) = 0;
    /// Takes a finished job, and returns the work that this took.
    virtual Work deliver(Job& job) = 0;

protected:
    ~Requester() = default;
};

/// The queue of requests, and the lanes that search for them side by side. The queue holds only
/// tickets, so a search is set up from how things stand when its turn comes.
class Dispatcher {
public:
    /// `map` is the size of the grids that it will search.
    Dispatcher(Requester& requester, Workers& workers, Extent map);

    /// Queues a request, or notes that its priority has risen.
    void submit(Ticket ticket, Priority priority);
    /// Null unless its search has begun.
    const Job* under_way(Ticket ticket) const;

    /// Makes the queued requests one frame older.
    void next_frame() { ++now_; }
    /// Searches until no request is left or `budget` is spent.
    Spent advance(Budget budget);

    /// Puts the requests that are under way with these guides back in the queue, and lets go of
    /// the guides and their grid.
    void forget(const Guides& guides);

    void archive(Archive& io, const JobArchiving& jobs);

private:
    void drop_unwanted_jobs();
    void put_back(Lane& lane);
    Spent run_round(Budget budget);
    std::vector<RequestQueue::Entry> deal(Work budget, Spent& spent);
    std::vector<Work> share_out(Budget budget);
    void put_back_unstarted(const std::vector<RequestQueue::Entry>& dealt);

    Requester& requester_;
    Workers& workers_;
    RequestQueue queue_;
    std::vector<Lane> lanes_;
    std::int64_t now_ = 0;
    std::size_t rounds_ = 0;
    Work usual_work_ = 0;      // Of one job.
    Work work_unsettled_ = 0;  // Since a job last finished.
};

}  // namespace wayfare::pathing::detail
