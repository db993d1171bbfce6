#pragma once

#include "pathing/guide/guide_state.hpp"
#include "pathing/search/best_first.hpp"
#include "pathing/search/heuristic.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// The higher of a distance heuristic and the bound from landmarks: an estimate for BestFirst.
class LandmarkEstimate {
public:
    explicit LandmarkEstimate(Heuristic heuristic) : distance_(heuristic) {}

    /// Chooses the columns, a bit for each, that the next aim() takes. There may be none.
    void consult(const TileLandmarks* landmarks, unsigned columns);

    void aim(const Grid& grid, Point from, std::span<const Point> goals);
    bool better_backwards(Point from) const {
        return columns_ != 0 && bound_.better_backwards(row_at(from));
    }
    bool overestimates() const { return distance_.overestimates(); }
    Work price() const { return distance_.price() + (columns_ != 0 ? 1 : 0); }
    /// Landmarks leave many tiles with nearly the same f, which wide buckets would keep reopening.
    int buckets_per_step() const { return columns_ != 0 ? 64 : 4; }

    Distance operator()(Point tile, Index index) const {
        const Distance plain = distance_(tile, index);
        if (columns_ == 0) return plain;
        const LandmarkTable::Value* row = row_at(tile);
        // The rows beside it will be wanted when this tile is expanded, and are seldom in the
        // cache.
        prefetch(row, per_tile_);
        prefetch(row, -per_tile_);
        prefetch(row, per_tile_ * Strips::width);
        prefetch(row, -per_tile_ * Strips::width);
        const Distance bound = per_tile_ > 8 ? bound_.at<16>(row) : bound_.at<8>(row);
        return std::max(plain, bound * unit_);
    }

private:
    const LandmarkTable::Value* row_at(Point tile) const {
        return first_row_ + strips_.row_of(tile) * per_tile_;
    }

    DistanceEstimate distance_;
    const TileLandmarks* landmarks_ = nullptr;
    unsigned columns_ = 0;
    LandmarkBound bound_;
    const LandmarkTable::Value* first_row_ = nullptr;
    std::ptrdiff_t per_tile_ = 0;
    Strips strips_;
    Distance unit_ = 0;
};

/// A* with whichever landmarks are usable when it begins: with none, it is plain A*.
///
/// If one of them stops being usable between two slices, it begins again with those that still
/// are. The next time it does without, so that neither edits nor repairs can starve it.
class LandmarkSearch : public BestFirst<LandmarkEstimate> {
public:
    explicit LandmarkSearch(const SearchParts& parts);

protected:
    void begin(Point from, std::span<const Point> goals) override;
    Progress resume(Allowance& allowance, std::vector<Point>& path) override;

private:
    const TileLandmarks* landmarks() const;
    void set_out();
    bool better_backwards();

    const Guides* guides_;
    bool may_turn_round_;
    Point start_;
    std::vector<Point> ends_;
    int restarts_ = 0;
    unsigned columns_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t drops_ = 0;
    bool backwards_ = false;
};

}  // namespace wayfare::pathing::detail
