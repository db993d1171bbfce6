#include "pathing/guide/sectors/sector_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/blocks/landmark_search.hpp"
#include "pathing/guide/sectors/portal_search.hpp"
#include "pathing/search/turns.hpp"

namespace wayfare::pathing::detail {
namespace {

/// In expansions. A weighted search that needs many has met a wall, and one that heads almost
/// straight for its goal shows that sooner.
std::int64_t patience_on_tiles(const SearchOptions& options) {
    return options.weight >= 10 ? 32 : options.weight > 1 ? 300 : 2000;
}

// A portal can lead a route some tiles out of its way. That matters if the route has few steps, or
// not many and its cost is that of few tiles of the dearest ground on which it changes sector.
bool worth_searching_exactly(const Grid& grid, std::span<const Point> path) {
    constexpr int few_tiles = 48;
    constexpr int not_many_steps = 128;
    if (path.size() > not_many_steps) return false;
    int total = 0;
    int dearest = 0;
    for (const Point tile : path) {
        total += grid.cost(tile).hundredths();
        const bool on_a_side = tile.x % sector_span == 0 || tile.y % sector_span == 0;
        if (on_a_side) dearest = std::max(dearest, grid.cost(tile).hundredths());
    }
    return path.empty() || total <= few_tiles * dearest;
}

/// The parts of the A* that takes the trips which do not go over portals.
SearchParts on_tiles(SearchParts parts) {
    parts.options.algorithm = Algorithm::astar;
    return parts;
}

class SectorSearch final : public LandmarkSearch {
public:
    explicit SectorSearch(const SearchParts& parts)
        : LandmarkSearch(on_tiles(parts)), parts_(parts) {}

private:
    void begin(Point from, std::span<const Point> goals) override {
        from_ = from;
        to_ = goals.front();
        retried_ = is_last_try_ = false;
        patience_.reset();
        unproven_.clear();
        const auto guide = built_sectors(parts_.guides);
        if (goals.size() > 1 || !guide) return begin_on_tiles(goals);
        if (guide_.lock() != guide) portals_.emplace(parts_, *guide);
        guide_ = guide;
        if (worth_portals(guide->sectors())) return begin_on_portals();
        begin_on_tiles(goals);
        patience_ = patience_on_tiles(parts_.options);
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        if (!unproven_.empty()) return resume_check(allowance, path);
        if (on_portals_ && guide_.expired()) begin(from_, std::array{to_});
        if (patience_) return resume_with_patience(allowance, path);
        if (!on_portals_) return LandmarkSearch::resume(allowance, path);
        const Progress progress = portals_->resume(allowance, path);
        if (progress == Progress::running) return progress;

        // SearchBase patches the gaps that rebuilt sectors leave. Sectors that are behind the grid
        // would only leave the same gaps in the patch.
        const bool disturbed = builds_ != sectors().builds();
        // A weighted search on tiles that has lost patience would do no better a second time.
        const bool has_tried_tiles =
            !path.empty() &&
            (is_last_try_ || (parts_.options.weight > 1 && !worth_portals(sectors())));
        const bool will_do = portals_->left_gaps()
                                 ? disturbed
                                 : has_tried_tiles || !worth_searching_exactly(grid(), path);
        if (will_do && !checks_routes(parts_.options)) {
            if (!portals_->left_gaps() && grid().tiles().hops.empty()) priced_at(portals_->cost());
            return progress;
        }

        if (will_do && !portals_->left_gaps()) {
            begin_check(std::exchange(path, {}));
        } else if (path.empty() && disturbed && !std::exchange(retried_, true)) {
            begin_on_portals();
        } else {
            // Where links beat walking, A* has no estimate to keep a short trip's search small.
            if (!path.empty() && !portals_->left_gaps() && !checks_routes(parts_.options) &&
                share_left_by_links(grid()) < 1) {
                patience_ = 2 * patience_on_tiles(parts_.options);
                is_last_try_ = true;
            }
            path.clear();
            begin_on_tiles({&to_, 1});
        }
        return allowance.left() ? resume(allowance, path) : Progress::running;
    }

    void archive_progress(Archive& io) override {
        io.tile(from_, grid().extent());
        io.tile(to_, grid().extent());
        io.tiles(unproven_, grid().extent());
        if (!unproven_.empty()) {
            io.amounts(unproven_cost_);
            io.versions(grid(), checked_on_);
        }
        io(patience_, on_portals_, retried_, is_last_try_);
        io.require(!patience_ || (*patience_ > 0 && !on_portals_));
        if (!on_portals_) LandmarkSearch::archive_progress(io);
        io.require(unproven_.empty() || (!on_portals_ && goes_by_blocks()));
        const auto guide = kept_guide<SectorGuide>(parts_.guides);
        if (!(on_portals_ || patience_) || io.pass(!guide || guide != guide_.lock())) return;
        if (io.loading()) {
            if (!io.require(guide && guide->sectors().built())) return;
            guide_ = guide;
            portals_.emplace(parts_, *guide);
        }
        if (on_portals_) io(builds_, *portals_);
    }

    /// Ends that lie close together may be a long way round from each other.
    Progress resume_with_patience(Allowance& allowance, std::vector<Point>& path) {
        const std::int64_t granted = std::min(allowance.expansions, *patience_);
        Allowance part{allowance.work, granted};
        const Progress progress = LandmarkSearch::resume(part, path);
        const std::int64_t expanded = granted - part.expansions;
        allowance = {part.work, allowance.expansions - expanded};
        *patience_ -= expanded;
        if (progress != Progress::running || *patience_ > 0) return progress;
        patience_.reset();
        if (!guide_.expired()) begin_on_portals();
        return allowance.left() ? resume(allowance, path) : Progress::running;
    }

    /// What a path costs with its turns and waits, which may straighten it. Nothing if it has a
    /// gap.
    std::optional<Distance> price(std::span<Point> path) const {
        const Walk walked = walk_steps<Point>(grid(), path);
        if (walked.places < path.size()) return std::nullopt;
        if (!minds_the_way()) return walked.cost;
        remove_zig_zags(grid(), path);
        return cost_after(departure(), grid(), path);
    }

    /// The most that a route may cost, if the blocks' best way costs 1.
    double bound_on_blocks() const {
        const bool knights = grid().movement().neighbours == Neighbours::sixteen;
        return checked_route_bound * (knights ? knight_discount() : 1);
    }

    void begin_check(std::vector<Point> path) {
        on_portals_ = false;
        const std::optional<Distance> cost =
            grid().tiles().hops.empty() && !minds_the_way() ? portals_->cost() : price(path);
        if (!cost) return begin_within_bound();
        // After a head start, the bound must hold for the whole trip too, unless it was a long one.
        const Departure before = departure();
        const auto walked = static_cast<double>(before.walked);
        const bool counts_head_start =
            walked > 0 && walked <= head_start_share * (walked + static_cast<double>(*cost)) &&
            grid().connected(before.origin, to_);
        const double ceiling = std::ceil(
            (static_cast<double>(*cost) + (counts_head_start ? walked * checked_route_bound : 0)) /
            bound_on_blocks());
        if (ceiling > static_cast<double>(SideSearch::highest_cost)) return begin_within_bound();
        unproven_ = std::move(path);
        unproven_cost_ = *cost;
        checked_on_ = grid().version();
        begin_below(counts_head_start ? before.origin : from_, to_, static_cast<Distance>(ceiling));
    }

    Progress resume_check(Allowance& allowance, std::vector<Point>& path) {
        const Progress progress = resume_below(allowance, path);
        if (progress == Progress::running) return progress;
        if (progress == Progress::exhausted) return take_unproven(path);
        if (path.front() != from_) {
            begin_below(from_, to_, SideSearch::highest_cost);
        } else if (blocks_are_exact()) {
            unproven_.clear();
            ran_as(Algorithm::blocks);
            return Progress::arrived;
        } else {
            // The best way without turns and waits is a bound, and often near enough to it itself.
            const double most =
                bound_on_blocks() * static_cast<double>(walk_steps<Point>(grid(), path).cost);
            const std::optional<Distance> cost = price(path);
            if (cost && *cost < unproven_cost_) {
                unproven_ = path;
                unproven_cost_ = *cost;
                ran_as(Algorithm::blocks);
            }
            if (cost && static_cast<double>(unproven_cost_) <= most) return take_unproven(path);
            unproven_.clear();
            begin_within_bound();
        }
        path.clear();
        return allowance.left() ? resume(allowance, path) : Progress::running;
    }

    Progress take_unproven(std::vector<Point>& path) {
        path = std::exchange(unproven_, {});
        if (minds_the_way()) {
            keep_as_found();  // Its turns were counted as they are.
        } else if (checked_on_ == grid().version()) {
            priced_at(unproven_cost_);
        }
        return Progress::arrived;
    }

    void begin_within_bound() {
        begin_with_weight(from_, {&to_, 1}, blocks_are_exact() ? 1 : checked_route_bound);
    }

    const Sectors& sectors() const { return guide_.lock()->sectors(); }

    bool worth_portals(const Sectors& sectors) const {
        const Point apart = to_ - from_;
        return std::max(std::abs(apart.x), std::abs(apart.y)) > sector_span / 4 &&
               sectors.layout().at(from_) != sectors.layout().at(to_);
    }

    void begin_on_portals() {
        ran_as(Algorithm::sectors);
        on_portals_ = true;
        builds_ = sectors().builds();
        portals_->begin(from_, to_, observer());
    }

    void begin_on_tiles(std::span<const Point> goals) {
        on_portals_ = false;
        LandmarkSearch::begin(from_, goals);
    }

    SearchParts parts_;
    std::weak_ptr<const SectorGuide> guide_;  // What portals_ was made for.
    std::optional<PortalSearch> portals_;
    Point from_;
    Point to_;
    std::optional<std::int64_t> patience_;  // The expansions left before it tries the portals.
    std::vector<Point> unproven_;           // The route over portals, while it is checked.
    Distance unproven_cost_ = 0;
    Version checked_on_ = 0;
    bool on_portals_ = false;
    bool retried_ = false;
    bool is_last_try_ = false;  // Whether the next route over portals is taken, however short.
    std::int64_t builds_ = 0;
};

}  // namespace

std::unique_ptr<SearchBase> make_sector_search(const SearchParts& parts) {
    return std::make_unique<SectorSearch>(parts);
}

}  // namespace wayfare::pathing::detail
