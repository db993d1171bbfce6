#include "pathing/schedule/budget_splitter.hpp"

#include <algorithm>
#include <cmath>

namespace wayfare::pathing::detail {

Work BudgetSplitter::spend(Budget budget) {
    // Far more than any call can do, and low enough to be multiplied.
    constexpr Work most_work = Work{1} << 50;
    Work left = budget.per_search > 0 ? std::clamp<Work>(budget.work, 0, most_work) : 0;
    const double threads = std::max(
        1.0, static_cast<double>(left) / static_cast<double>(std::max<Work>(budget.per_search, 1)));
    const auto for_one_thread = [&](Work work) -> Work {
        return std::llround(static_cast<double>(work) / threads);
    };

    std::vector<Task*> hungry;
    hungry.reserve(tasks_.size());
    for (Task& task : tasks_) hungry.push_back(&task);

    ++turn_;
    Work done = 0;
    while (left > 0 && !hungry.empty()) {
        Work weights = 0;
        for (const Task* task : hungry) weights += task->weight;
        // What does not divide evenly goes to another task each time.
        Work remainder = turn_ % weights;
        const Work pot = left;

        for (Task*& task : hungry) {
            remainder += pot * task->weight;
            const Work part = remainder / weights;
            remainder %= weights;

            const Work repaid = std::min(part, task->debt);
            const Work offered = part - repaid;
            task->debt -= repaid;
            left -= repaid;
            if (offered == 0) continue;

            const Work alone =
                std::max<Work>(1, for_one_thread(left) - for_one_thread(left - offered));
            const Spent spent = task->run({offered, alone});
            const Work used =
                spent.longest >= alone
                    ? offered
                    : std::clamp(static_cast<Work>(static_cast<double>(spent.longest) * threads),
                                 std::min(spent.total, offered), offered);
            task->debt += std::max<Work>(0, spent.total - offered);
            done += spent.total;
            left -= used;
            if (used < offered) task = nullptr;
        }
        std::erase(hungry, nullptr);
    }
    return done;
}

}  // namespace wayfare::pathing::detail
