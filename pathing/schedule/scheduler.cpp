#include "pathing/schedule/scheduler.hpp"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <utility>

#include "pathing/guide/choice.hpp"
#include "pathing/schedule/ageing_queue.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/schedule/lane.hpp"

namespace wayfare::pathing {

class Scheduler::State {
public:
    State(const Grid& grid, const SchedulerOptions& options)
        : guides(grid, options.guides), movement_(grid.movement()), workers_(options.threads) {
        // A lane can come to hold 8 bytes for every tile, so a huge map gets fewer.
        constexpr std::int64_t lane_memory = std::int64_t{256} << 20;
        const auto lanes = std::clamp<std::int64_t>(lane_memory / 8 / grid.bounds().area(), 2, 8);
        for (int i = 0; i < lanes; ++i) lanes_.emplace_back(guides);
    }

    Ticket request(const Query& query, const SearchOptions& options, Priority priority) {
        if (const auto reason = refusal(options, guides.grid().movement())) {
            throw std::invalid_argument(*reason);
        }
        guides.require(options);
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const Ticket ticket{free_slots_.back(), slots_[free_slots_.back()].generation};
        free_slots_.pop_back();
        slots_[ticket.index] = {ticket.generation, true, query, options, std::nullopt};
        queue_.push({ticket, priority, now_});
        ++pending;
        return ticket;
    }

    Work advance(Budget budget) {
        ++now_;
        answered.clear();
        follow_movement();
        const Work allowed = std::clamp<Work>(budget.work, 0, most_work) - debt_;
        Work spent = 0;
        if (allowed > 0 && pending > 0) {
            // What waiting searches need goes first. The rest of the guides get only a trickle
            // until the requests are answered, for under a moving brush their repair never ends.
            spent += guides.advance_pressing(allowed * 3 / 4, workers_);
            spent += guides.advance(allowed / 16, workers_);
        }
        Work longest_chain = 0;
        while (spent < allowed && pending > 0 && longest_chain < budget.per_search) {
            const Round round = run_round(allowed - spent, budget.per_search - longest_chain);
            spent += round.total;
            longest_chain += round.longest;
        }
        if (spent < allowed) spent += guides.advance(allowed - spent, workers_);
        debt_ = std::max<Work>(0, spent - allowed);
        return spent;
    }

    std::optional<Result> take(Ticket ticket) {
        if (!holds(ticket) || !slots_[ticket.index].answer) return std::nullopt;
        std::optional<Result> answer = std::move(slots_[ticket.index].answer);
        release(ticket);
        return answer;
    }

    bool cancel(Ticket ticket) {
        if (!holds(ticket)) return false;
        if (!slots_[ticket.index].answer) --pending;
        for (detail::Lane& lane : lanes_) {
            if (lane.under_way() && lane.under_way()->ticket == ticket) lane.abandon();
        }
        release(ticket);
        return true;
    }

    Guides guides;
    std::vector<Ticket> answered;
    std::size_t pending = 0;

private:
    using Queue = detail::AgeingQueue<Ticket>;

    /// Far more than any call can do, and low enough to be multiplied.
    static constexpr Work most_work = Work{1} << 50;

    struct Slot {
        std::uint32_t generation = 1;
        bool used = false;
        Query query;
        SearchOptions options;
        std::optional<Result> answer;
    };
    struct Round {
        Work total = 0;
        Work longest = 0;
    };

    bool holds(Ticket ticket) const {
        return ticket.index < slots_.size() && slots_[ticket.index].used &&
               slots_[ticket.index].generation == ticket.generation;
    }

    void release(Ticket ticket) {
        slots_[ticket.index] = {.generation = std::max(1U, ticket.generation + 1)};
        free_slots_.push_back(ticket.index);
    }

    void answer(Ticket ticket, Result result) {
        slots_[ticket.index].answer = std::move(result);
        answered.push_back(ticket);
        --pending;
    }

    /// New rules spoil the searches under way, and may refuse what was requested.
    void follow_movement() {
        if (std::exchange(movement_, guides.grid().movement()) == guides.grid().movement()) return;
        for (detail::Lane& lane : lanes_) {
            if (const auto& job = lane.under_way())
                queue_.put_back({job->ticket, job->priority, 0});
            lane.reset();
        }
        for (std::uint32_t index = 0; index < slots_.size(); ++index) {
            const Slot& slot = slots_[index];
            if (slot.used && !slot.answer && refusal(slot.options, movement_)) {
                answer({index, slot.generation}, {.algorithm = slot.options.algorithm});
            }
        }
    }

    /// Deals requests to the lanes, runs the lanes side by side, and gathers their answers in
    /// order.
    Round run_round(Work budget, Work per_lane) {
        const std::vector<Queue::Entry> dealt = deal(budget);
        const std::vector<Work> shares = share_out(budget, per_lane);
        std::vector<int> busy;
        for (int lane = 0; lane < std::ssize(lanes_); ++lane) {
            if (shares[lane] > 0) busy.push_back(lane);
        }
        std::vector<Work> spent(lanes_.size());
        workers_.run(static_cast<int>(busy.size()), [&](int task) {
            spent[busy[task]] = lanes_[busy[task]].run(shares[busy[task]]);
        });

        Round round;
        for (const int lane : busy) {
            round.total += spent[lane];
            round.longest = std::max(round.longest, spent[lane]);
            for (auto& [ticket, result] : lanes_[lane].answers) {
                usual_work_ += (result.work - usual_work_) / 8;
                answer(ticket, std::move(result));
            }
            lanes_[lane].answers.clear();
        }
        put_back_unstarted(dealt);
        return round;
    }

    /// Takes about as many requests from the queue as `budget` will serve.
    std::vector<Queue::Entry> deal(Work budget) {
        std::vector<Queue::Entry> dealt;
        const auto deal_to = [&](std::size_t lane) {
            // The first lane takes no spare work, so that it is soon free for what cannot wait.
            const auto entry =
                queue_.pop(now_, lane == 0 ? Priority::normal : Priority::spare,
                           [&](const Queue::Entry& queued) {
                               return holds(queued.item) && !slots_[queued.item.index].answer;
                           });
            if (!entry) return;
            const Slot& slot = slots_[entry->item.index];
            const SearchOptions chosen = detail::choose(
                slot.options, &guides, {slot.query.from, slot.query.to, pending - 1});
            lanes_[lane].docket.push_back({entry->item, entry->priority, &slot.query, chosen});
            dealt.push_back(*entry);
        };
        for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
            if (!lanes_[lane].under_way()) deal_to(lane);
        }
        constexpr Work most_turns = 64;
        const Work turns =
            std::min(most_turns, 1 + budget / std::ssize(lanes_) / (usual_work_ + 1));
        for (Work turn = 0; turn < turns; ++turn) {
            for (std::size_t lane = 0; lane < lanes_.size(); ++lane) deal_to(lane);
        }
        return dealt;
    }

    /// Splits `budget` among the lanes with work. Each step of priority gets four times as much.
    std::vector<Work> share_out(Work budget, Work per_lane) {
        const auto weight_of = [](const detail::Lane::Job& job) {
            return Work{1} << 2 * static_cast<int>(job.priority);
        };
        std::vector<Work> shares;
        Work weights = 0;
        for (const detail::Lane& lane : lanes_) {
            Work weight = lane.under_way() ? weight_of(*lane.under_way()) : 0;
            for (const auto& job : lane.docket) weight = std::max(weight, weight_of(job));
            shares.push_back(weight);
            weights += weight;
        }
        // A budget too small to go round starts at another lane each time.
        Work left = budget;
        ++rounds_;
        for (std::size_t turn = 0; turn < lanes_.size(); ++turn) {
            Work& share = shares[(rounds_ + turn) % lanes_.size()];
            if (share > 0) share = std::min({budget * share / weights + 1, per_lane, left});
            left -= share;
        }
        return shares;
    }

    void put_back_unstarted(const std::vector<Queue::Entry>& dealt) {
        for (const Queue::Entry& entry : std::views::reverse(dealt)) {
            for (detail::Lane& lane : lanes_) {
                if (lane.docket.empty() || lane.docket.back().ticket != entry.item) continue;
                lane.docket.pop_back();
                queue_.put_back(entry);
            }
        }
    }

    Movement movement_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    Queue queue_;
    std::vector<detail::Lane> lanes_;
    detail::Workers workers_;
    std::int64_t now_ = 0;
    std::size_t rounds_ = 0;
    Work debt_ = 0;
    Work usual_work_ = 0;
};

Scheduler::Scheduler(const Grid& grid, const SchedulerOptions& options)
    : state_(std::make_unique<State>(grid, options)) {}

Scheduler::~Scheduler() = default;

Ticket Scheduler::request(const Query& query, const SearchOptions& options, Priority priority) {
    return state_->request(query, options, priority);
}

Work Scheduler::advance(Budget budget) {
    return state_->advance(budget);
}
std::optional<Result> Scheduler::take(Ticket ticket) {
    return state_->take(ticket);
}
const std::vector<Ticket>& Scheduler::answered() const {
    return state_->answered;
}
bool Scheduler::cancel(Ticket ticket) {
    return state_->cancel(ticket);
}
std::size_t Scheduler::pending() const {
    return state_->pending;
}
Guides& Scheduler::guides() {
    return state_->guides;
}
const Guides& Scheduler::guides() const {
    return state_->guides;
}

}  // namespace wayfare::pathing
