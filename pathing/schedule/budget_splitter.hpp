#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "pathing/schedule/scheduler.hpp"

namespace wayfare::pathing::detail {

/// The work that a task did.
struct Spent {
    Work total = 0;
    Work longest = 0;  ///< The part that had to be done one step after another.

    /// Work that no other thread could help with.
    static Spent alone(Work work) { return {work, work}; }
    void operator+=(Spent other) {
        total += other.total;
        longest += other.longest;
    }
};

/// The one policy by which a budget is shared among the tasks of a frame.
///
/// 1. Each task is offered a part of the budget in proportion to its weight. What it leaves is
///    offered in the same way to those that used all of theirs. So none starves, whatever the
///    others want and however small the budget, and none is wasted.
/// 2. A task that overdraws, to finish an indivisible step, pays that back from its own parts.
/// 3. Where Budget::per_search says that the budget is meant for several threads, work that one
///    thread does alone counts for all of them.
class BudgetSplitter {
public:
    struct Task {
        Work weight;
        std::function<Spent(Budget)> run;
        Work debt = 0;
    };

    /// Tasks run in the order given.
    explicit BudgetSplitter(std::vector<Task> tasks) : tasks_(std::move(tasks)) {}

    /// Runs the tasks, and returns the work that they did.
    Work spend(Budget budget);

    /// Has a task pay for work that was done outside spend().
    void charge(std::size_t task, Work work) { tasks_[task].debt += work; }
    Work debt_of(std::size_t task) const { return tasks_[task].debt; }

    void archive(auto& io) {
        io.amounts(turn_);
        for (Task& task : tasks_) io.amounts(task.debt);
    }

private:
    std::vector<Task> tasks_;
    Work turn_ = 0;
};

// The weights of the tasks that a Scheduler and a Navigator both have. Unbudgeted work, such as the
// repair of regions, is done when it must be, and only paid for here. Building the guides that
// searches wait for soon ends, and makes them many times faster. The other guides get only a
// trickle while searches wait, for under a moving brush their repair never ends.
inline constexpr Work unbudgeted_weight = 4;
inline constexpr Work pressing_guides_weight = 40;
inline constexpr Work searches_weight = 16;
inline constexpr Work other_guides_weight = 1;

}  // namespace wayfare::pathing::detail
