#include "pathing/guide/blocks/landmark_search.hpp"

namespace wayfare::pathing::detail {

LandmarkSearch::LandmarkSearch(const SearchParts& parts)
    : BestFirst(parts, LandmarkEstimate(parts.options.algorithm == Algorithm::blocks
                                            ? Heuristic::octile
                                            : parts.options.heuristic)),
      guides_(parts.guides),
      asked_(parts.options) {}

LandmarkSearch::Mode LandmarkSearch::first_mode() const {
    if (asked_.algorithm == Algorithm::blocks) return Mode::by_blocks;
    const auto guide = find_guide<BlockGuide>(guides_);
    if (!guide || asked_.heuristic != Heuristic::landmarks) return Mode::by_distance;
    const bool any_best_route = asked_.weight <= 1 && !asked_.strict_order && observer() == nullptr;
    const bool worth_it = guide->blocks().layout().count() > 1 && guide->blocks().coverage() > 0.5;
    if (any_best_route && worth_it && blocks_are_exact()) return Mode::by_blocks;
    return guide->landmarks().usable() != 0 ? Mode::preparing_landmarks : Mode::by_distance;
}

bool LandmarkSearch::blocks_are_exact() const {
    return grid().movement().neighbours != Neighbours::sixteen && !minds_the_way();
}

void LandmarkSearch::begin(Point from, std::span<const Point> goals) {
    begin_with_weight(from, goals, asked_.weight);
}

void LandmarkSearch::begin_with_weight(Point from, std::span<const Point> goals, double weight) {
    set_weight(weight_ = weight);
    start_ = from;
    ends_.assign(goals.begin(), goals.end());
    mode_ = first_mode();
    ran_as(mode_ == Mode::by_blocks ? Algorithm::blocks : Algorithm::astar);
    if (mode_ == Mode::by_distance) return begin_by_distance();
    if (!blocks_) blocks_ = std::make_unique<OnBlocks>(grid(), guides_);
    if (mode_ == Mode::by_blocks) return blocks_->search.begin(from, goals, observer());
    // Someone who watches a search expects it to grow from the start.
    blocks_->trip.begin(
        from, goals,
        weight == 1 && !asked_.strict_order && observer() == nullptr && !minds_the_way());
}

void LandmarkSearch::begin_below(Point from, Point to, Distance ceiling) {
    start_ = from;
    ends_ = {to};
    mode_ = Mode::by_blocks;
    if (!blocks_) blocks_ = std::make_unique<OnBlocks>(grid(), guides_);
    blocks_->search.begin(from, ends_, nullptr, ceiling);
}

Progress LandmarkSearch::resume_below(Allowance& allowance, std::vector<Point>& path) {
    return blocks_->search.resume(allowance, path);
}

void LandmarkSearch::begin_by_distance() {
    mode_ = Mode::by_distance;
    estimate().consult(nullptr);
    BestFirst::begin(start_, ends_);
}

Progress LandmarkSearch::resume(Allowance& allowance, std::vector<Point>& path) {
    if (mode_ == Mode::by_blocks) {
        const Progress progress = blocks_->search.resume(allowance, path);
        if (progress != Progress::exhausted) return progress;
        ran_as(Algorithm::astar);
        begin_by_distance();
    }
    if (mode_ != Mode::by_distance) blocks_->trip.look_at_guides();
    if (mode_ == Mode::preparing_landmarks) prepare_landmarks(allowance);
    if (!allowance.left()) return Progress::running;
    return mode_ == Mode::with_landmarks ? resume_with_landmarks(allowance, path)
                                         : BestFirst::resume(allowance, path);
}

void LandmarkSearch::archive_progress(Archive& io) {
    io.choice(mode_, Mode::by_distance);
    io.tile(start_, grid().extent());
    io.tiles(ends_, grid().extent());
    io.within(weight_, 0, 1000);
    if (!io.require(!ends_.empty())) return;
    if (io.loading()) set_weight(weight_);
    if (mode_ == Mode::by_distance) return BestFirst::archive_progress(io);
    if (io.loading()) blocks_ = std::make_unique<OnBlocks>(grid(), guides_);
    io(blocks_->trip);
    if (mode_ == Mode::by_blocks) io(blocks_->search);
    if (mode_ != Mode::with_landmarks || !io.require(blocks_->trip.prepared())) return;
    estimate().consult(&blocks_->trip);
    BestFirst::archive_progress(io);
}

void LandmarkSearch::prepare_landmarks(Allowance& allowance) {
    BlockTrip& trip = blocks_->trip;
    while (!trip.prepared()) {
        if (!allowance.left()) return;
        WorkMeter meter;
        trip.prepare_more(meter);
        allowance.work -= meter.spent();
    }
    mode_ = Mode::with_landmarks;
    estimate().consult(&trip);
    BestFirst::begin(trip.from(), trip.turned_round() ? std::span<const Point>(&start_, 1) : ends_);
}

// The estimate's sweeps are charged after each short run, so that a slice stays near its budget.
Progress LandmarkSearch::resume_with_landmarks(Allowance& allowance, std::vector<Point>& path) {
    constexpr Work short_run = 128;
    Progress progress = Progress::running;
    while (progress == Progress::running && allowance.left()) {
        const Work later = std::max<Work>(0, allowance.work - short_run);
        allowance.work -= later;
        progress = BestFirst::resume(allowance, path);
        allowance.work += later - estimate().take_work();
    }
    if (blocks_->trip.turned_round()) std::ranges::reverse(path);
    return progress;
}

}  // namespace wayfare::pathing::detail
