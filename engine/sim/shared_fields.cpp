#include "engine/sim/shared_fields.hpp"

#include <algorithm>
#include <numeric>

namespace wayfare {

bool allows_fields(const Settings& settings) {
    using pathing::Algorithm;
    const pathing::SearchOptions& search = settings.search;
    const bool steers_as_usual =
        search.weight == 1 && (search.heuristic == pathing::Heuristic::octile ||
                               search.heuristic == pathing::Heuristic::landmarks);
    return settings.smoothing == pathing::Smoothing::none &&
           (search.algorithm == Algorithm::flow_field ||
            (search.algorithm == Algorithm::automatic && steers_as_usual));
}

void SharedFields::remove_traveller(Point goal) {
    if (--travellers_[key_of(goal)] > 0) return;
    travellers_.erase(key_of(goal));
    fields_.erase(goal);
}

const pathing::FlowField* SharedFields::field_for(Point goal, const Settings& settings) {
    if (!allows_fields(settings)) return nullptr;
    if (const auto kept = fields_.find(goal); kept != fields_.end()) return &kept->second;

    // A field visits every tile, so it pays only when it saves that many searches.
    const std::int64_t worthwhile =
        settings.search.algorithm == pathing::Algorithm::flow_field
            ? 1
            : std::max<std::int64_t>(16, grid_.bounds().area() / 16'384);
    const std::size_t memory = static_cast<std::size_t>(settings.guide_memory) << 20;
    const std::size_t most =
        std::clamp<std::size_t>(memory / pathing::FlowField::memory_on(grid_), 1, 256);
    if (travellers_[key_of(goal)] < worthwhile || fields_.size() >= most) return nullptr;
    return &fields_.try_emplace(goal, grid_, goal).first->second;
}

bool SharedFields::ready() const {
    return std::ranges::all_of(fields_, [](const auto& entry) { return entry.second.ready(); });
}

pathing::Work SharedFields::advance(pathing::Budget budget, pathing::detail::Workers& workers) {
    std::vector<pathing::FlowField*> behind;
    for (auto& [goal, field] : fields_) {
        if (!field.ready()) behind.push_back(&field);
    }
    if (behind.empty() || budget.work <= 0) return 0;

    // Tiny slices waste time, so with many fields they take turns.
    constexpr pathing::Work least_slice = 4096;
    const auto count = std::clamp<pathing::Work>(budget.work / least_slice, 1, std::ssize(behind));
    const pathing::Work slice = std::min(budget.work / count, budget.per_search);
    std::vector<pathing::Work> spent(count);
    workers.run(static_cast<int>(count), [&](int task) {
        spent[task] = behind[(turn_ + task) % behind.size()]->advance(slice);
    });
    turn_ += count;
    return std::reduce(spent.begin(), spent.end());
}

std::vector<const pathing::FlowField*> SharedFields::all() const {
    std::vector<const pathing::FlowField*> all;
    all.reserve(fields_.size());
    for (const auto& [goal, field] : fields_) all.push_back(&field);
    return all;
}

}  // namespace wayfare
