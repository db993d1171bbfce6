#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "pathing/schedule/scheduler.hpp"
#include "pathing/search/search_base.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

/// One request on its way through a lane. start() and finish() run on any thread, so they may read
/// what their requester keeps, but write only to the job.
class Job {
public:
    Job(Ticket its_ticket, const Guides& its_guides, const SearchOptions& its_options)
        : ticket(its_ticket), guides(&its_guides), options(its_options) {}
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// Starts a search that was made for `guides` and `options`. Returns the work that this took.
    virtual Work start(SearchBase& search) = 0;
    /// Takes the result. Returns the work that this took.
    virtual Work finish(const Result& result) = 0;

    Ticket ticket;
    const Guides* guides;
    SearchOptions options;
};

void archive(auto& io, Ticket& ticket) {
    io(ticket.index, ticket.generation);
}

/// What only a requester can archive for its lanes.
struct JobArchiving {
    /// All that searches may use.
    std::vector<const Guides*> guides;
    /// Archives a job, which is null while loading, for these guides and options.
    std::function<void(std::unique_ptr<Job>&, const Guides&, const SearchOptions&)> job;
};

/// Runs searches one after another in the memory of one. There is a fixed number of lanes, whatever
/// the number of threads, and a lane touches nothing of another's: that is why threads never change
/// an answer.
class Lane {
public:
    std::unique_ptr<Job> under_way;
    std::deque<std::unique_ptr<Job>> upcoming;   ///< run() takes them off the front.
    std::vector<std::unique_ptr<Job>> finished;  ///< For the caller to clear.

    /// Works until `share` is spent or no job is left, and returns the work spent.
    Work run(Work share);

    /// Drops the searches that it keeps for these guides. None may be under way.
    void forget(const Guides& guides);

    /// With no job upcoming or finished.
    void archive(Archive& io, const JobArchiving& jobs);

private:
    struct Kept {
        const Guides* guides = nullptr;
        SearchOptions options;
        std::unique_ptr<SearchBase> search;
    };

    SearchBase& search_for(const Job& job);

    std::shared_ptr<Workspace> workspace_ = std::make_shared<Workspace>();
    std::vector<Kept> kept_;
};

}  // namespace wayfare::pathing::detail
