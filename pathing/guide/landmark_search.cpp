#include "pathing/guide/landmark_search.hpp"

namespace wayfare::pathing::detail {

void LandmarkEstimate::consult(const TileLandmarks* landmarks, unsigned columns) {
    landmarks_ = landmarks;
    columns_ = columns;
}

void LandmarkEstimate::aim(const Grid& grid, Point from, std::span<const Point> goals) {
    distance_.aim(grid, from, goals);
    if (columns_ == 0) return;
    const LandmarkTable& table = landmarks_->table();
    first_row_ = table.row(0);
    per_tile_ = table.columns();
    strips_ = landmarks_->graph().strips();
    unit_ = landmarks_->graph().unit();
    bound_ = {};
    for (unsigned left = columns_; left != 0; left &= left - 1) {
        const int column = std::countr_zero(left);
        const auto value_at = [&](Point tile) { return row_at(tile)[column]; };
        const auto [nearest, farthest] = std::ranges::minmax(goals, {}, value_at);
        bound_.use(column, value_at(nearest), value_at(farthest));
    }
}

LandmarkSearch::LandmarkSearch(const SearchParts& parts)
    : BestFirst(parts, LandmarkEstimate(parts.options.heuristic)),
      guides_(parts.options.heuristic == Heuristic::landmarks ? parts.guides : nullptr),
      may_turn_round_(parts.options.weight == 1 && !parts.options.strict_order) {}

void LandmarkSearch::begin(Point from, std::span<const Point> goals) {
    start_ = from;
    ends_.assign(goals.begin(), goals.end());
    restarts_ = 0;
    set_out();
}

Progress LandmarkSearch::resume(Allowance& allowance, std::vector<Point>& path) {
    if (columns_ != 0 && (drops_ != guides_->state().drops || landmarks() == nullptr ||
                          (columns_ & ~landmarks()->usable()) != 0 ||
                          landmarks()->revision_of(columns_) != revision_)) {
        ++restarts_;
        set_out();
    }
    const Progress progress = with_wide_vectors([&] { return BestFirst::resume(allowance, path); });
    if (backwards_) std::ranges::reverse(path);
    return progress;
}

const TileLandmarks* LandmarkSearch::landmarks() const {
    return landmarks_usable(guides_) ? guides_->state().landmarks.get() : nullptr;
}

void LandmarkSearch::set_out() {
    columns_ = landmarks() != nullptr && restarts_ < 2 ? landmarks()->usable() : 0;
    revision_ = columns_ != 0 ? landmarks()->revision_of(columns_) : 0;
    drops_ = columns_ != 0 ? guides_->state().drops : 0;
    estimate().consult(landmarks(), columns_);
    backwards_ = better_backwards();
    if (backwards_) {
        BestFirst::begin(ends_.front(), {&start_, 1});
    } else {
        BestFirst::begin(start_, ends_);
    }
}

bool LandmarkSearch::better_backwards() {
    // Someone who watches a search expects it to grow from the start.
    if (!may_turn_round_ || ends_.size() > 1 || observer() != nullptr) return false;
    estimate().aim(grid(), start_, ends_);
    return estimate().better_backwards(start_);
}

}  // namespace wayfare::pathing::detail
