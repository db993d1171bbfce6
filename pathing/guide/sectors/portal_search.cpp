#include "pathing/guide/sectors/portal_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <ranges>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Work work_per_portal = 8;

// The 1 makes g rise even between two portals on one corner, so that tracing back always ends.
constexpr Distance crossing(std::uint32_t cost) {
    return cost * Sector::unit + 1;
}

bool doubles_back(const std::vector<Point>& path, Point tile) {
    return path.size() >= 2 &&
           std::max(std::abs(path.end()[-2].x - tile.x), std::abs(path.end()[-2].y - tile.y)) <= 1;
}

// Adds a step to a path, and cuts off the spike that a visit to a portal can leave. Returns the
// cost that this saves.
[[gnu::noinline]] Distance extend_without_spike(const Grid& grid, std::vector<Point>& path,
                                                Point tile) {
    Distance saved = 0;
    while (doubles_back(path, tile)) {
        const Point earlier = path[path.size() - 2];
        const std::optional<Distance> direct = earlier == tile ? 0 : grid.step_cost(earlier, tile);
        if (!direct) break;
        const Distance by_spike = grid.step_cost(earlier, path.back()).value_or(0) +
                                  grid.step_cost(path.back(), tile).value_or(0);
        if (*direct > by_spike) break;
        saved += by_spike - *direct;
        path.pop_back();
        if (earlier == tile) return saved;
    }
    path.push_back(tile);
    return saved;
}

// A leg is a best way, so a spike can only begin where it meets the path.
Distance append_leg(const Grid& grid, std::vector<Point>& path, std::span<const Point> leg) {
    Distance saved = 0;
    auto next = leg.begin();
    for (int plain = 0; next != leg.end() && plain < 2; ++next) {
        const std::size_t size = path.size();
        if (doubles_back(path, *next)) {
            saved += extend_without_spike(grid, path, *next);
        } else {
            path.push_back(*next);
        }
        plain = path.size() > size ? plain + 1 : 0;
    }
    path.insert(path.end(), next, leg.end());
    return saved;
}

}  // namespace

PortalSearch::PortalSearch(const SearchParts& parts, const SectorGuide& guide)
    : grid_(parts.grid),
      options_(parts.options),
      workspace_(*parts.workspace),
      sectors_(guide.sectors()),
      landmarks_(guide.landmarks()),
      distance_(parts.options.heuristic) {}

void PortalSearch::begin(Point from, Point to, SearchObserver* observer) {
    from_ = from;
    to_ = to;
    observer_ = observer;
    set_out_ = false;
    best_.reset();
}

Progress PortalSearch::resume(Allowance& allowance, std::vector<Point>& path) {
    if (!std::exchange(set_out_, true)) {
        aim();
        allowance.work -= Sector::work_per_approach * std::ssize(departures_);
        allowance.work -= Sector::work_per_approach * std::ssize(arrivals_);
    }
    if (landmarks_.revision_of(columns_) != revision_) revision_ = columns_ = 0;

    OpenHeap& open = workspace_.heap;
    const NodeStore::View nodes = workspace_.nodes.view();
    while (!open.empty() && !(best_ && best_->cost <= open.top().key)) {
        if (!allowance.left()) return Progress::running;
        const Node node = open.pop();
        if (nodes[static_cast<Index>(node)].closed()) continue;
        allowance.spend_expansion(work_per_portal);
        with_wide_vectors([&] { expand(node); });
    }
    left_gaps_ = best_ && !trace(path);
    if (backwards_) std::ranges::reverse(path);
    return path.empty() ? Progress::exhausted : Progress::arrived;
}

void PortalSearch::archive(Archive& io) {
    io.tile(from_, grid_.extent());
    io.tile(to_, grid_.extent());
    io(set_out_);
    if (!set_out_) return;
    io(backwards_, distance_, ranking_, revision_, bound_);
    io.index(columns_, std::size_t{1} << landmarks_.table().columns());
    const auto archive_approach = [&](Approach& approach) {
        approach.archive(io, sectors_.nodes(), grid_.extent());
    };
    io.each(arrivals_, archive_approach);
    if (io.pass(best_.has_value())) archive_approach(io.loading() ? best_.emplace() : *best_);
    workspace_.nodes.archive_below(
        io, node_count(), sectors_.has_had_ports() ? sectors_.nodes() : sectors_.first_port_of(0));
    workspace_.heap.archive(io, [&](Node node) {
        return node < sectors_.nodes() &&
               workspace_.nodes.view()[static_cast<Index>(node)].reached();
    });
}

/// Lists the tiles after `from` on a sector's way to a portal, and gives their cost if it got
/// there.
std::optional<Distance> PortalSearch::walk(int sector, Point from, Node to, Way way,
                                           std::vector<Point>& leg) const {
    leg.clear();
    const int place = sectors_.place_in(sector, to);
    if (place < 0 || !sectors_[sector].area().contains(from)) return std::nullopt;
    return sectors_[sector].follow(grid_.tiles(), from, place, way, leg);
}

void PortalSearch::aim() {
    departures_ =
        sectors_[sectors_.layout().at(from_)].approaches(grid_.tiles(), from_, Way::forward);
    arrivals_ = sectors_[sectors_.layout().at(to_)].approaches(grid_.tiles(), to_, Way::backward);
    consult_landmarks();
    distance_.aim(grid_, from_, {&to_, 1});
    ranking_ = Ranking(options_, distance_(from_, 0));

    workspace_.nodes.reset(node_count());
    workspace_.heap.clear();
    if (arrivals_.empty()) return;
    const int sector = sectors_.layout().at(from_);
    for (const auto& [portal, cost] : departures_) {
        reach(portal, cost, sector, from_);
        if (sector == sectors_.layout().at(to_)) try_to_arrive(portal.node, cost);
    }
}

inline void PortalSearch::try_to_arrive(Node node, Distance g) {
    for (const auto& [portal, cost] : arrivals_) {
        if (portal.node == node && (!best_ || g + cost < best_->cost)) best_ = {portal, g + cost};
    }
}

// No bound is promised, so landmarks that are a few edits behind will do. Under a brush they are
// never any better than that.
void PortalSearch::consult_landmarks() {
    columns_ = landmarks_.nearly_current();
    revision_ = landmarks_.revision_of(columns_);
    const LandmarkRow at_start = distances_to(departures_);
    aim_at(distances_to(arrivals_));
    // Where costs are the same both ways, it runs towards the landmark that knows most.
    const auto [beyond, behind] = bound_.at(at_start.data());
    backwards_ = options_.weight <= 1 && observer_ == nullptr && !grid_.tiles().directed() &&
                 behind > beyond;
    if (!backwards_) return;
    std::swap(from_, to_);
    std::swap(departures_, arrivals_);
    aim_at(at_start);
}

PortalSearch::LandmarkRow PortalSearch::distances_to(std::span<const Approach> end) const {
    LandmarkRow least;
    least.fill(LandmarkTable::far);
    if (columns_ == 0) return least;
    for (const auto& [portal, cost] : end) {
        const LandmarkTable::Value* row = landmarks_.table().row(portal.node);
        const auto rest = static_cast<LandmarkTable::Value>(
            std::min<Distance>(cost / Sector::unit, Sector::no_way));
        for (std::size_t column = 0; column < least.size(); ++column) {
            least[column] = std::min(least[column], row[column] + rest);
        }
    }
    return least;
}

void PortalSearch::aim_at(const LandmarkRow& goal) {
    bound_ = {};
    for (unsigned left = columns_; left != 0; left &= left - 1) {
        const int column = std::countr_zero(left);
        if (goal[column] != LandmarkTable::far) bound_.use(column, goal[column], goal[column]);
    }
}

// The weight multiplies the distance alone. On the landmarks' bound it would hardly change a route,
// and a weight below 1 would throw away what they know.
inline Distance PortalSearch::estimate(Portal portal) const {
    const Distance plain = ranking_(0, distance_(portal.tile(), 0));
    if (columns_ == 0) return plain;
    const auto [beyond, behind] = bound_.at(landmarks_.table().row(portal.node));
    const Distance bound = std::max(beyond, behind);
    const bool newer_than_the_landmarks = bound > -LandmarkTable::origin / 2;
    if (newer_than_the_landmarks) return plain;
    // The higher bound often ties over a wide fan of portals. Leaning a little on the two measures
    // that point at the goal settles those ties, and halves the search.
    return std::max(plain, (bound + beyond / 16) * Sector::unit + plain / 64);
}

/// `sector` is -1 for a hop.
inline void PortalSearch::reach(Portal portal, Distance g, int sector, Point parent) {
    const bool after = sector == sectors_.sector_after(portal.node);
    workspace_.nodes.allow(g);
    workspace_.nodes.view().open(static_cast<Index>(portal.node), g,
                                 sector < 0 ? by_hop
                                 : after    ? through_sector_after
                                            : through_sector_before);
    const Distance h = estimate(portal);
    workspace_.heap.push(g + h, h, portal.node);
    if (observer_ != nullptr) observer_->opened(describe(portal, parent));
}

void PortalSearch::take_hops(Node node) {
    const NodeStore::View nodes = workspace_.nodes.view();
    const int sector = sectors_.sector_after(node);
    const int place = sectors_.place_in(sector, node);
    if (place < 0) return;
    const Portal port = sectors_[sector].portals()[place];
    if (observer_ != nullptr && !came_by_hop(node)) {
        const auto before = portal_before(node);
        observer_->expanded(describe(port, before ? before->tile() : from_));
    }
    for (const Hop& hop : grid_.tiles().hops.at(port.tile())) {
        const std::optional<Portal> exit = sectors_.port_at(hop.to);
        if (!exit) continue;
        const Distance g = nodes[static_cast<Index>(node)].g() + hop.cost;
        const NodeStore::Node next = nodes[static_cast<Index>(exit->node)];
        if (next.improved_by(g) && !(next.reached() && next.closed()))
            reach(*exit, g, -1, port.tile());
    }
}

inline bool PortalSearch::came_by_hop(Node node) const {
    return workspace_.nodes.view()[static_cast<Index>(node)].direction() == by_hop;
}

// The sector that a portal was reached through holds no better way on from it.
inline void PortalSearch::expand(Node node) {
    const NodeStore::View nodes = workspace_.nodes.view();
    nodes.close(static_cast<Index>(node));
    const Distance g = nodes[static_cast<Index>(node)].g();
    if (sectors_.is_port(node)) [[unlikely]]
        take_hops(node);
    const int ahead =
        sectors_.sector_after(node) + sectors_.sector_before(node) - sector_behind(node);
    const int from = sectors_.place_in(ahead, node);
    if (from < 0) return;
    const std::span<const Portal> portals = sectors_[ahead].portals();
    if (observer_ != nullptr) {
        const auto before = portal_before(node);
        observer_->expanded(describe(portals[from], before ? before->tile() : from_));
    }
    if (ahead == sectors_.layout().at(to_)) try_to_arrive(node, g);
    const std::uint32_t* costs = sectors_[ahead].costs_from(from);
    // Which portals gain cannot be predicted, so they are listed without a branch.
    std::array<std::uint8_t, Sector::most_portals> gainers;
    std::size_t count = 0;
    for (std::size_t to = 0; to < portals.size(); ++to) {
        prefetch(landmarks_.table().row(portals[to].node));
        gainers[count] = static_cast<std::uint8_t>(to);
        count += nodes[static_cast<Index>(portals[to].node)].improved_by(g + crossing(costs[to]))
                     ? 1
                     : 0;
    }
    for (const int to : std::span(gainers).first(count)) {
        const NodeStore::Node next = nodes[static_cast<Index>(portals[to].node)];
        if (costs[to] == Sector::no_way || (next.reached() && next.closed())) continue;
        reach(portals[to], g + crossing(costs[to]), ahead, portals[from].tile());
    }
}

inline int PortalSearch::sector_behind(Node node) const {
    const int way = workspace_.nodes.view()[static_cast<Index>(node)].direction();
    return way == through_sector_after ? sectors_.sector_after(node) : sectors_.sector_before(node);
}

std::optional<Portal> PortalSearch::port_before(Node node) const {
    const NodeStore::View nodes = workspace_.nodes.view();
    const int sector = sectors_.sector_after(node);
    const int place = sectors_.place_in(sector, node);
    if (place < 0) return std::nullopt;
    for (const Hop& back :
         grid_.tiles().hops.at(sectors_[sector].portals()[place].tile(), Way::backward)) {
        const std::optional<Portal> port = sectors_.port_at(back.to);
        if (!port) continue;
        const NodeStore::Node other = nodes[static_cast<Index>(port->node)];
        if (other.reached() && other.g() + back.cost == nodes[static_cast<Index>(node)].g())
            return port;
    }
    return std::nullopt;
}

// The portal that one was reached from, or nothing if it was reached from the start. If its sector
// has been rebuilt since, it is the one that leads there best now, among those expanded at a lower
// g.
std::optional<Portal> PortalSearch::portal_before(Node node) const {
    if (came_by_hop(node)) return port_before(node);
    const NodeStore::View nodes = workspace_.nodes.view();
    const int sector = sector_behind(node);
    if (sector < 0) return std::nullopt;
    const int place = sectors_.place_in(sector, node);
    const Distance g = nodes[static_cast<Index>(node)].g();
    const std::span<const Portal> portals = sectors_[sector].portals();

    std::optional<Portal> stand_in;
    Distance least = std::numeric_limits<Distance>::max();
    for (std::size_t i = 0; i < portals.size(); ++i) {
        const NodeStore::Node other = nodes[static_cast<Index>(portals[i].node)];
        if (!other.is_closed_below(g)) continue;
        const Distance by_way_of =
            other.g() +
            crossing(place >= 0 ? sectors_[sector].costs_from(static_cast<int>(i))[place] : 0);
        if (by_way_of == g) return portals[i];
        if (by_way_of >= least) continue;
        least = by_way_of;
        stand_in = portals[i];
    }
    return sector == sectors_.layout().at(from_) ? std::nullopt : stand_in;
}

// Where the arrows no longer lead to a portal, the path leaps there. Returns whether it never does.
bool PortalSearch::trace(std::vector<Point>& path) {
    std::vector<Portal> passed;
    passed.reserve(64);
    passed.push_back(best_->portal);
    while (const auto before = portal_before(passed.back().node)) {
        const Node node = passed.back().node;
        const int sector = came_by_hop(node) ? -1 : sector_behind(node);
        if (const int place = sectors_.place_in(sector, node); place >= 0)
            sectors_[sector].expect_way(before->tile(), place, Way::forward);
        passed.push_back(*before);
    }

    bool whole = true;
    cost_ = 0;
    const auto leap_to = [&](Point tile) {
        whole = false;
        if (path.back() != tile) path.push_back(tile);
    };
    path.reserve((passed.size() + 1) * sector_span);
    path.push_back(from_);
    std::vector<Point> leg;
    leg.reserve(4 * sector_span);
    for (const Portal portal : std::views::reverse(passed)) {
        if (came_by_hop(portal.node) && grid_.step_cost(path.back(), portal.tile())) {
            extend_without_spike(grid_, path, portal.tile());
            continue;
        }
        const std::optional<Distance> cost =
            walk(sector_behind(portal.node), path.back(), portal.node, Way::forward, leg);
        cost_ += cost.value_or(0) - append_leg(grid_, path, leg);
        if (!cost) leap_to(portal.tile());
    }
    const std::optional<Distance> cost =
        walk(sectors_.layout().at(to_), to_, passed.front().node, Way::backward, leg);
    if (cost && (leg.empty() ? to_ : leg.back()) == path.back()) {
        std::ranges::reverse(leg);
        leg.push_back(to_);
        cost_ += *cost - append_leg(grid_, path, std::span(leg).subspan(1));
    } else {
        leap_to(to_);
    }
    return whole;
}

SearchNode PortalSearch::describe(Portal portal, Point parent) const {
    const Distance g = workspace_.nodes.view()[static_cast<Index>(portal.node)].g();
    const Distance h = estimate(portal);
    return {portal.tile(), parent, to_cost(g), to_cost(h), to_cost(g + h)};
}

}  // namespace wayfare::pathing::detail
