#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "pathing/schedule/scheduler.hpp"

namespace wayfare::pathing::detail {

/// Runs searches one after another in the memory of one. A Scheduler has a fixed number of lanes,
/// whatever its number of threads, and a lane touches nothing of another's: that is why threads
/// never change an answer.
class Lane {
public:
    struct Job {
        Ticket ticket;
        Priority priority;
        const Query* query;  ///< Read only when the job starts.
        SearchOptions options;
    };

    explicit Lane(const Guides& guides);

    /// Jobs to start after the one under way. run() takes them off the front.
    std::vector<Job> docket;
    /// What run() finished, for the caller to clear.
    std::vector<std::pair<Ticket, Result>> answers;

    /// Works until `share` is spent or no job is left, and returns the work spent.
    Work run(Work share);

    const std::optional<Job>& under_way() const { return under_way_; }
    void abandon() { under_way_.reset(); }

    /// Also forgets the searches that it keeps, which were made for other rules.
    void reset();

private:
    Search& search_for(const SearchOptions& options);

    const Guides* guides_;
    std::shared_ptr<Workspace> workspace_;
    std::vector<std::pair<SearchOptions, std::unique_ptr<Search>>> searches_;
    std::optional<Job> under_way_;
};

}  // namespace wayfare::pathing::detail
