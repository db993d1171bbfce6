#include "pathing/navigate/agents/shared_fields.hpp"

#include <algorithm>
#include <numeric>

#include "pathing/search/best_first.hpp"

namespace wayfare::pathing::detail {

bool SharedFields::is_worthwhile(int travellers, bool is_kept,
                                 const NavigatorSettings& settings) const {
    const std::int64_t area = grid_.extent().area();
    if (settings.search.algorithm == Algorithm::automatic) {
        // A field gives best routes, whatever the weight. So agents that are to take quicker and
        // worse ones search for themselves, unless that would take several times the field's work.
        if (!best_first_promise(settings.search, grid_.movement()).exact())
            return travellers >= std::max<std::int64_t>(256, area / 512);
    } else if (settings.search.algorithm != Algorithm::flow_field) {
        return false;
    } else if (settings.smoothing == Smoothing::none) {
        // A lone agent that is to be smoothed is better off with a route, which is smoothed whole.
        return true;
    }
    // A field visits every tile, so it pays only when it saves that many searches.
    return is_kept || travellers >= std::max<std::int64_t>(16, area / 16'384);
}

std::shared_ptr<SharedField> SharedFields::field_for(const Goal& goal, int travellers,
                                                     bool changing_over,
                                                     const NavigatorSettings& settings) {
    const auto kept = fields_.find(goal);
    if (!is_worthwhile(travellers, kept != fields_.end(), settings)) return nullptr;
    if (kept != fields_.end()) return kept->second;

    const std::size_t most = std::clamp<std::size_t>(
        settings.field_memory / FlowField::memory_on(grid_), 1, most_fields);
    if (fields_.size() >= most) drop_unused();
    if (fields_.size() >= most + (changing_over ? 1 : 0)) return nullptr;
    return fields_[goal] = std::make_shared<SharedField>(grid_, goal);
}

Spent SharedFields::advance(Budget budget, Workers& workers) {
    std::vector<SharedField*> behind;
    for (const auto& [goal, shared] : fields_) {
        if (!shared->field.ready()) behind.push_back(shared.get());
    }
    if (behind.empty()) return {};

    // Tiny slices waste time, so with many fields they take turns. Yet each thread that the
    // budget is meant for needs one.
    constexpr Work least_slice = 4096;
    const auto count =
        std::clamp<Work>(std::max(budget.work / least_slice, (budget.work + 1) / budget.per_search),
                         1, std::ssize(behind));
    const Work slice = std::min((budget.work + count - 1) / count, budget.per_search);
    std::vector<Work> spent(count);
    workers.run(static_cast<int>(count), [&](int task) {
        SharedField& shared = *behind[(turn_ + task) % behind.size()];
        shared.stretches.clear();
        spent[task] = shared.field.advance(slice);
    });
    turn_ += count;
    return {std::reduce(spent.begin(), spent.end()), std::ranges::max(spent)};
}

void SharedFields::drop_unused() {
    std::erase_if(fields_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

void SharedFields::drop_stretches() {
    for (const auto& [goal, shared] : fields_) shared->stretches.clear();
}

}  // namespace wayfare::pathing::detail
