#include "pathing/guide/blocks/block_guide.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Work column_work_per_block = 150;

/// Landmarks get up to a quarter of the memory. They are few where many blocks must go without a
/// matrix, because each then takes ten times as long to search.
int landmark_columns(const Grid& grid, std::size_t memory) {
    const BlockLayout layout(grid.extent());
    if (layout.count() == 1) return 0;
    const bool most_blocks_fit = memory >= layout.count() * Blocks::usual_matrix_memory / 2;
    const std::size_t wanted = most_blocks_fit ? SideLandmarks::most_columns : 8;
    return static_cast<int>(std::min(wanted, memory / 4 / SideLandmarks::column_memory(layout)));
}

}  // namespace

BlockGuide::BlockGuide(const Grid& grid, GuideOptions options)
    : BlockGuide(grid, options.memory_on(grid), landmark_columns(grid, options.memory_on(grid))) {}

BlockGuide::BlockGuide(const Grid& grid, std::size_t memory, int columns)
    : grid_(grid),
      blocks_(grid, memory - columns * SideLandmarks::column_memory(BlockLayout(grid.extent()))),
      landmarks_(grid, blocks_, columns),
      seen_(grid.version()) {}

Work BlockGuide::advance_rest(Work budget, Workers& workers) {
    decide_on_landmarks(budget);
    if (!(landmarks_due_ || should_catch_up()) || !blocks_.ready()) return 0;
    const Work spent = landmarks_.advance(budget, workers, landmarks_due_);
    if (landmarks_.ready()) {
        landmarks_due_ = false;
        had_landmarks_ = true;
    }
    return spent;
}

bool BlockGuide::should_catch_up() const {
    return landmarks_.is_behind() && offered_since_upheaval_ == column_work();
}

bool BlockGuide::has_enough_landmarks() const {
    return 2 * std::popcount(landmarks_.usable() | landmarks_.usable_elsewhere()) >=
           std::ssize(landmarks_.columns());
}

Work BlockGuide::advance_first_landmarks(Work budget, Workers& workers) {
    if (has_enough_landmarks()) return 0;
    const Work spent = blocks_.advance(budget, workers);
    decide_on_landmarks(budget - spent);
    if (has_enough_landmarks() || offered_since_upheaval_ < column_work() || !blocks_.ready())
        return spent;
    return spent + landmarks_.advance(budget - spent, workers, true);
}

Work BlockGuide::column_work() const {
    return column_work_per_block * blocks_.layout().count();
}

void BlockGuide::decide_on_landmarks(Work offered) {
    const bool spoiled = landmarks_.follow_edits();
    std::int64_t edited = 0;
    for (const Change& change : grid_.changes_since(seen_)) edited += change.area.area();
    seen_ = grid_.version();

    const Work enough = column_work();
    const auto add_offer = [&](Work& total, bool starts_over) {
        total = starts_over ? 0 : std::min(enough, total + std::clamp<Work>(offered, 0, enough));
    };
    add_offer(offered_while_still_, edited > 0);
    add_offer(offered_since_upheaval_, spoiled && !landmarks_.survived_last_edits());
    if (spoiled && had_landmarks_) landmarks_due_ = false;
    if (edited > grid_.bounds().area() / 4 || offered_while_still_ == enough) landmarks_due_ = true;
}

double BlockGuide::progress() const {
    return (blocks_.progress() + (landmarks_due_ ? landmarks_.progress() : 1)) / 2;
}

void BlockGuide::archive(Archive& io, const Guide* former, Workers& workers) {
    blocks_.archive(io,
                    former != nullptr ? &static_cast<const BlockGuide*>(former)->blocks_ : nullptr,
                    workers);
    io(landmarks_, landmarks_due_, had_landmarks_);
    io.amounts(offered_while_still_, offered_since_upheaval_);
    io.versions(grid_, seen_);
}

}  // namespace wayfare::pathing::detail
