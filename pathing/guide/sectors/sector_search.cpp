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

/// In expansions. A weighted search that needs many has met a wall.
std::int64_t patience_on_tiles(const SearchOptions& options) {
    return options.weight > 1 ? 300 : 2000;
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
        io(patience_, on_portals_, retried_, is_last_try_);
        io.require(!patience_ || (*patience_ > 0 && !on_portals_));
        if (!on_portals_) LandmarkSearch::archive_progress(io);
        io.require(unproven_.empty() || (!on_portals_ && goes_by_blocks()));
        if (!(on_portals_ || patience_) || io.pass(guide_.expired())) return;
        if (io.loading()) {
            guide_ = built_sectors(parts_.guides);
            if (!io.require(!guide_.expired())) return;
            portals_.emplace(parts_, *guide_.lock());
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

    void begin_check(std::vector<Point> path) {
        on_portals_ = false;
        const auto walked = walk_steps<Point>(grid(), path);
        if (walked.places < path.size()) return begin_within_bound();
        if (minds_the_way()) remove_zig_zags(grid(), path);
        const bool knights = grid().movement().neighbours == Neighbours::sixteen;
        // After a head start, the bound must hold for the whole trip too.
        const Departure before = departure();
        const bool has_set_off = before.walked > 0 && grid().connected(before.origin, to_);
        const double ceiling = std::ceil(
            (static_cast<double>(walked.cost + cost_of_turns(grid(), path)) / checked_route_bound +
             static_cast<double>(has_set_off ? before.walked : 0)) /
            (knights ? knight_discount() : 1));
        if (ceiling > static_cast<double>(SideSearch::highest_cost)) return begin_within_bound();
        unproven_ = std::move(path);
        begin_below(has_set_off ? before.origin : from_, to_, static_cast<Distance>(ceiling));
    }

    Progress resume_check(Allowance& allowance, std::vector<Point>& path) {
        const Progress progress = resume_below(allowance, path);
        if (progress == Progress::running) return progress;
        std::vector<Point> over_portals = std::exchange(unproven_, {});
        if (progress == Progress::exhausted) {
            path = std::move(over_portals);
            // Its turns were counted as they are.
            if (minds_the_way()) keep_as_found();
        } else if (blocks_are_exact() && path.front() == from_) {
            ran_as(Algorithm::blocks);
        } else {
            path.clear();
            begin_within_bound();
            return allowance.left() ? resume(allowance, path) : Progress::running;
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
