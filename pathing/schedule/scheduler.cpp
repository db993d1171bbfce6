#include "pathing/schedule/scheduler.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/guide/choice.hpp"
#include "pathing/schedule/dispatcher.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing {
namespace {

class QueryJob final : public detail::Job {
public:
    /// `query` is read only when the job starts.
    QueryJob(Ticket its_ticket, const Guides& its_guides, const SearchOptions& its_options,
             const Query& query)
        : Job(its_ticket, its_guides, its_options), query_(query) {}

    Work start(detail::SearchBase& search) override {
        search.start(query_);
        return 0;
    }
    Work finish(const Result& found) override {
        result = found;
        return 0;
    }

    Result result;

private:
    const Query& query_;
};

}  // namespace

class Scheduler::State final : detail::Requester {
public:
    State(const Grid& grid, const SchedulerOptions& options)
        : guides(grid, options.guides),
          seen_(grid.version()),
          workers_(options.threads),
          dispatcher_(*this, workers_, grid.extent()) {}

    Ticket request(const Query& query, const SearchOptions& options, Priority priority) {
        if (const auto reason = refusal(options, guides.grid())) {
            detail::refuse(*reason);
        }
        guides.require(options);
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
            slots_.emplace_back();
        }
        const Ticket ticket{free_slots_.back(), slots_[free_slots_.back()].generation};
        free_slots_.pop_back();
        slots_[ticket.index] = {ticket.generation, true, priority, query, options, std::nullopt};
        dispatcher_.submit(ticket, priority);
        ++pending;
        return ticket;
    }

    Work advance(Budget budget) {
        answered.clear();
        dispatcher_.next_frame();
        const Grid& grid = guides.grid();
        const Version before = std::exchange(seen_, grid.version());
        if (grid.reset_since(before)) dispatcher_.forget(guides);
        // Searches ask the regions first, and that is when those are repaired.
        const Work repair = pending > 0 ? grid.region_work_since(before) : 0;
        splitter_.charge(unbudgeted, repair);
        return repair + splitter_.spend(budget);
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
        release(ticket);
        return true;
    }

    Guides guides;
    std::vector<Ticket> answered;
    std::size_t pending = 0;

private:
    using Spent = detail::Spent;

    struct Slot {
        std::uint32_t generation = 1;
        bool used = false;
        Priority priority = Priority::normal;
        Query query;
        SearchOptions options;
        std::optional<Result> answer;
    };

    std::optional<Priority> priority_of(Ticket ticket) const override {
        if (!holds(ticket) || slots_[ticket.index].answer) return std::nullopt;
        return slots_[ticket.index].priority;
    }

    std::unique_ptr<detail::Job> job_for(Ticket ticket) override {
        const Slot& slot = slots_[ticket.index];
        const SearchOptions chosen = detail::choose(
            slot.options, &guides,
            {slot.query.from, slot.query.to, pending - 1, !slot.query.other_goals.empty()});
        guides.require(chosen);
        return std::make_unique<QueryJob>(ticket, guides, chosen, slot.query);
    }

    Work deliver(detail::Job& job) override {
        answer(job.ticket, std::move(static_cast<QueryJob&>(job).result));
        return 0;
    }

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

    static constexpr std::size_t unbudgeted = 0;

    Version seen_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    detail::Workers workers_;
    detail::Dispatcher dispatcher_;
    detail::BudgetSplitter splitter_{{
        {detail::unbudgeted_weight, [](Budget) { return Spent{}; }},
        {detail::pressing_guides_weight,
         [this](Budget part) {
             const Work spent = guides.advance_for_checks(part.work, workers_);
             return Spent{spent + guides.advance_pressing(part.work - spent, workers_)};
         }},
        {detail::searches_weight, [this](Budget part) { return dispatcher_.advance(part); }},
        {detail::other_guides_weight,
         [this](Budget part) { return Spent{guides.advance(part.work, workers_)}; }},
    }};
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
