#include "pathing/navigate/agents/shared_fields.hpp"

#include <algorithm>
#include <numeric>

#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/navigate/agents/joining.hpp"

namespace wayfare::pathing::detail {

bool SharedField::knew_a_way_from(Point tile) const {
    const FlowDirections* const directions = field.directions();
    return directions != nullptr && directions->next(tile);
}

std::shared_ptr<SharedField> SharedFields::field_for(Point goal, int travellers, bool changing_over,
                                                     const NavigatorSettings& settings) {
    if (!allows_fields(settings.search, grid_)) return nullptr;
    if (auto kept = find(goal)) return kept;

    // A field visits every tile, so it pays only when it saves that many searches. A lone agent
    // that is to be smoothed is better off with a route of its own, which is smoothed whole.
    const bool asked_for =
        settings.search.algorithm == Algorithm::flow_field && settings.smoothing == Smoothing::none;
    const std::int64_t worthwhile =
        asked_for ? 1 : std::max<std::int64_t>(16, grid_.extent().area() / 16'384);
    if (travellers < worthwhile) return nullptr;

    const std::size_t most =
        std::clamp<std::size_t>(settings.field_memory / FlowField::memory_on(grid_), 1, 256);
    if (fields_.size() >= most) drop_unused();
    if (fields_.size() >= most + (changing_over ? 1 : 0)) return nullptr;
    return fields_[goal] = std::make_shared<SharedField>(grid_, goal);
}

std::shared_ptr<SharedField> SharedFields::find(Point goal) const {
    const auto kept = fields_.find(goal);
    return kept != fields_.end() ? kept->second : nullptr;
}

Spent SharedFields::advance(Budget budget, Workers& workers) {
    std::vector<SharedField*> behind;
    for (const auto& [goal, shared] : fields_) {
        if (!shared->field.ready()) behind.push_back(shared.get());
    }
    if (behind.empty()) return {};

    // Tiny slices waste time, so with many fields they take turns.
    constexpr Work least_slice = 4096;
    const auto count = std::clamp<Work>(budget.work / least_slice, 1, std::ssize(behind));
    const Work slice = std::min((budget.work + count - 1) / count, budget.per_search);
    std::vector<Work> spent(count);
    workers.run(static_cast<int>(count), [&](int task) {
        SharedField& shared = *behind[(turn_ + task) % behind.size()];
        shared.pieces.clear();
        spent[task] = shared.field.advance(slice);
    });
    turn_ += count;
    return {std::reduce(spent.begin(), spent.end()), std::ranges::max(spent)};
}

void SharedFields::drop_unused() {
    std::erase_if(fields_, [](const auto& entry) { return entry.second.use_count() == 1; });
}

void SharedFields::drop_pieces() {
    for (const auto& [goal, shared] : fields_) shared->pieces.clear();
}

bool allows_fields(const SearchOptions& options, const Grid& grid) {
    if (options.algorithm == Algorithm::flow_field) return true;
    return options.algorithm == Algorithm::automatic && grid.movement().turn_cost == 0 &&
           !grid.has_timed_doors();
}

std::vector<Point> trace(const FlowField& field, Point tile, std::int64_t most) {
    std::vector<Point> path{tile};
    for (auto next = field.next(tile); next && most > 0; next = field.next(*next), --most) {
        path.push_back(*next);
    }
    return path;
}

std::vector<Point> last_known_way(const FlowField& field, Point tile) {
    std::vector<Point> path{tile};
    const FlowDirections* const directions = field.directions();
    if (directions == nullptr) return path;
    while (const std::optional<Point> next = directions->next(path.back())) path.push_back(*next);
    return path;
}

Route smoothed_piece(const Grid& grid, const FlowField& field, Point tile, Smoothing smoothing,
                     Work& work) {
    constexpr std::size_t least_steps = 24;
    constexpr int block_side = 32;
    const auto block_of = [](Point place) {
        return Point{place.x / block_side, place.y / block_side};
    };

    std::vector<Point> path{tile};
    while (const std::optional<Point> next = field.next(path.back())) {
        const bool ends = path.size() > least_steps && block_of(*next) != block_of(path.back());
        path.push_back(*next);
        if (ends) break;
    }
    return shape(grid, {tile}, path, smoothing, work);
}

}  // namespace wayfare::pathing::detail
