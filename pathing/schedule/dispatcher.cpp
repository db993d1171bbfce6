#include "pathing/schedule/dispatcher.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr std::size_t fewest_lanes = 2;
constexpr std::size_t most_lanes = 8;

/// A lane can come to hold 8 bytes for every tile, so a huge map gets fewer.
std::size_t lanes_for(Extent map) {
    constexpr std::int64_t lane_memory = std::int64_t{256} << 20;
    return std::clamp<std::int64_t>(lane_memory / 8 / map.area(), fewest_lanes, most_lanes);
}

}  // namespace

Dispatcher::Dispatcher(Requester& requester, Workers& workers, Extent map)
    : requester_(requester), workers_(workers), lanes_(lanes_for(map)) {}

void Dispatcher::submit(Ticket ticket, Priority priority) {
    if (under_way(ticket) == nullptr) queue_.push({ticket, priority, now_});
}

const Job* Dispatcher::under_way(Ticket ticket) const {
    for (const Lane& lane : lanes_) {
        if (lane.under_way && lane.under_way->ticket == ticket) return lane.under_way.get();
    }
    return nullptr;
}

Spent Dispatcher::advance(Budget budget) {
    Spent spent;
    while (spent.total < budget.work && spent.longest < budget.per_search) {
        const Spent round =
            run_round({budget.work - spent.total, budget.per_search - spent.longest});
        if (round.total == 0) break;
        spent += round;
    }
    return spent;
}

void Dispatcher::forget(const Guides& guides) {
    drop_unwanted_jobs();
    for (Lane& lane : lanes_) {
        if (lane.under_way && lane.under_way->guides == &guides) put_back(lane);
        lane.forget(guides);
    }
}

void Dispatcher::archive(Archive& io, const JobArchiving& jobs) {
    io(queue_, rounds_);
    io.amounts(now_, usual_work_, work_unsettled_);
    std::size_t count = lanes_.size();
    io.within(count, fewest_lanes, most_lanes);
    if (count != lanes_.size()) lanes_ = std::vector<Lane>(count);
    for (Lane& lane : lanes_) {
        lane.archive(io, jobs);
        io.require(!lane.under_way || under_way(lane.under_way->ticket) == lane.under_way.get());
    }
}

void Dispatcher::put_back(Lane& lane) {
    const Ticket ticket = std::exchange(lane.under_way, nullptr)->ticket;
    queue_.put_back({ticket, *requester_.priority_of(ticket), 0});
}

void Dispatcher::drop_unwanted_jobs() {
    for (Lane& lane : lanes_) {
        if (lane.under_way && !requester_.priority_of(lane.under_way->ticket))
            lane.under_way = nullptr;
    }
}

/// Deals requests to the lanes, runs the lanes side by side, and delivers their answers in order.
Spent Dispatcher::run_round(Budget budget) {
    drop_unwanted_jobs();
    Spent round;
    const std::vector<RequestQueue::Entry> dealt = deal(budget.work, round);
    const std::vector<Work> shares = share_out(budget);

    std::vector<int> busy;
    for (int lane = 0; lane < std::ssize(lanes_); ++lane) {
        if (shares[lane] > 0) busy.push_back(lane);
    }
    std::vector<Work> spent(busy.size());
    workers_.run(static_cast<int>(busy.size()),
                 [&](int task) { spent[task] = lanes_[busy[task]].run(shares[busy[task]]); });
    put_back_unstarted(dealt);

    Spent searching;
    for (const Work work : spent) {
        searching = {searching.total + work, std::max(searching.longest, work)};
    }
    round += searching;

    Work finished = 0;
    for (Lane& lane : lanes_) {
        for (const std::unique_ptr<Job>& job : std::exchange(lane.finished, {})) {
            round += Spent::alone(requester_.deliver(*job));
            ++finished;
        }
    }
    work_unsettled_ += searching.total;
    if (finished > 0)
        usual_work_ = (usual_work_ + std::exchange(work_unsettled_, 0) / finished) / 2;
    return round;
}

/// Takes about as many requests from the queue as `budget` will serve.
std::vector<RequestQueue::Entry> Dispatcher::deal(Work budget, Spent& spent) {
    constexpr Work price_without_search = 8;
    // A forged snapshot can queue a request twice.
    std::set<std::pair<std::uint32_t, std::uint32_t>> taken;
    const auto wanted = [&](const RequestQueue::Entry& queued) {
        const Ticket ticket = queued.ticket;
        return requester_.priority_of(ticket) == queued.priority && under_way(ticket) == nullptr &&
               !taken.contains({ticket.index, ticket.generation});
    };
    std::vector<RequestQueue::Entry> dealt;
    const auto deal_to = [&](std::size_t lane) {
        // The first lane takes no spare work, so that it is soon free for what cannot wait. The
        // others queue nothing behind a less urgent search, and the last serves the overdue.
        RequestQueue::Terms terms{.overdue_first = lane + 1 == lanes_.size()};
        if (lane == 0) {
            terms.lowest = Priority::normal;
        } else if (const Job* const job = lanes_[lane].under_way.get()) {
            terms.highest = *requester_.priority_of(job->ticket);
        }
        const auto entry = queue_.pop(now_, terms, wanted);
        if (!entry) return;
        if (std::unique_ptr<Job> job = requester_.job_for(entry->ticket)) {
            lanes_[lane].upcoming.push_back(std::move(job));
            dealt.push_back(*entry);
            taken.emplace(entry->ticket.index, entry->ticket.generation);
        } else {
            spent += Spent::alone(price_without_search);
        }
    };

    for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
        if (!lanes_[lane].under_way) deal_to(lane);
    }
    constexpr Work most_turns = 64;
    const Work turns = std::min(most_turns, 1 + budget / std::ssize(lanes_) / (usual_work_ + 1));
    for (Work turn = 0; turn < turns; ++turn) {
        for (std::size_t lane = 0; lane < lanes_.size(); ++lane) deal_to(lane);
    }
    return dealt;
}

/// Splits the budget among the lanes with work. Each step of priority gets four times as much.
std::vector<Work> Dispatcher::share_out(Budget budget) {
    const auto weight_of = [&](const Job& job) {
        return Work{1} << 2 * static_cast<int>(*requester_.priority_of(job.ticket));
    };
    std::vector<Work> shares;
    Work weights = 0;
    for (const Lane& lane : lanes_) {
        Work weight = lane.under_way ? weight_of(*lane.under_way) : 0;
        for (const auto& job : lane.upcoming) weight = std::max(weight, weight_of(*job));
        shares.push_back(weight);
        weights += weight;
    }

    // A budget too small to go round starts at another lane each time.
    Work left = budget.work;
    ++rounds_;
    for (std::size_t turn = 0; turn < lanes_.size(); ++turn) {
        Work& share = shares[(rounds_ + turn) % lanes_.size()];
        if (share > 0)
            share = std::min({budget.work * share / weights + 1, budget.per_search, left});
        left -= share;
    }
    return shares;
}

void Dispatcher::put_back_unstarted(const std::vector<RequestQueue::Entry>& dealt) {
    for (const RequestQueue::Entry& entry : std::views::reverse(dealt)) {
        for (Lane& lane : lanes_) {
            if (lane.upcoming.empty() || lane.upcoming.back()->ticket != entry.ticket) continue;
            lane.upcoming.pop_back();
            queue_.put_back(entry);
        }
    }
}

}  // namespace wayfare::pathing::detail
