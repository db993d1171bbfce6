#pragma once

#include <memory>

#include "pathing/guide/blocks/block_search.hpp"
#include "pathing/guide/blocks/landmark_estimate.hpp"
#include "pathing/search/best_first.hpp"

namespace wayfare::pathing::detail {

/// The searches that stand on the blocks: `blocks` itself, and A* with the landmarks heuristic.
///
/// Each stands in for the other, and the result says which ran. A* takes a route too costly for the
/// search by blocks. That takes A*'s place if only a best route is wanted and nobody watches.
/// With no guides, or another heuristic, A* goes by distance alone.
class LandmarkSearch : public BestFirst<LandmarkEstimate> {
public:
    explicit LandmarkSearch(const SearchParts& parts);

protected:
    void begin(Point from, std::span<const Point> goals) override;
    Progress resume(Allowance& allowance, std::vector<Point>& path) override;
    void archive_progress(Archive& io) override;

    /// Like begin(), but if it takes A*, that has this weight.
    void begin_with_weight(Point from, std::span<const Point> goals, double weight);

    /// Whether a route costs just what the blocks say. Otherwise they give only a lower bound.
    bool blocks_are_exact() const;
    /// Begins a search by blocks alone, for a route that costs less than `ceiling`.
    void begin_below(Point from, Point to, Distance ceiling);
    bool goes_by_blocks() const { return mode_ == Mode::by_blocks; }
    /// Goes on with that search. It is exhausted if there is no such route.
    Progress resume_below(Allowance& allowance, std::vector<Point>& path);

private:
    enum class Mode { by_blocks, preparing_landmarks, with_landmarks, by_distance };

    /// Made on first use, since it is large.
    struct OnBlocks {
        OnBlocks(const Grid& grid, const Guides* guides) : trip(grid, guides) {}

        BlockTrip trip;
        BlockSearch search{trip};
    };

    Mode first_mode() const;
    void begin_by_distance();
    void prepare_landmarks(Allowance& allowance);
    Progress resume_with_landmarks(Allowance& allowance, std::vector<Point>& path);

    const Guides* guides_;
    SearchOptions asked_;
    std::unique_ptr<OnBlocks> blocks_;
    Mode mode_ = Mode::by_distance;
    double weight_ = 1;
    Point start_;
    std::vector<Point> ends_;
};

}  // namespace wayfare::pathing::detail
