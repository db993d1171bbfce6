#include "pathing/guide/sectors/sectors.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr Work usual_sector_work = 3000;
constexpr int largest_sector_batch = 64;

}  // namespace

Sectors::Sectors(const Grid& grid)
    : grid_(grid),
      layout_(grid.extent()),
      side_nodes_(layout_.count() * nodes_per_sector),
      sectors_(layout_.count()),
      waiting_(count()),
      unbuilt_(count()),
      version_(grid.version()) {
    queue(grid.extent().all());
}

Work Sectors::advance(Work budget, Workers& workers) {
    for (const Change& change : grid_.changes_since(version_)) queue(change.area);
    version_ = grid_.version();
    has_had_ports_ |= !grid_.tiles().hops.empty();

    Work spent = 0;
    while (spent < budget && !waiting_.empty()) {
        const Work most = std::min<Work>(largest_sector_batch, waiting_.size());
        const auto batch =
            static_cast<int>(std::clamp<Work>((budget - spent) / usual_sector_work, 1, most));
        std::array<Work, largest_sector_batch> work{};
        workers.run(batch, [&](int i) { work[i] = build(waiting_[i]); });
        spent = std::accumulate(work.begin(), work.end(), spent);
        for (int i = 0; i < batch; ++i) waiting_.pop();
        // The first builds are at the front of the queue, ahead of any repair.
        unbuilt_ = std::max(0, unbuilt_ - batch);
        builds_ += batch;
    }
    return spent;
}

double Sectors::progress() const {
    return 1 - static_cast<double>(waiting_.size()) / count();
}

std::size_t Sectors::memory() const {
    std::size_t bytes = 0;
    for (const Sector& sector : sectors_) bytes += sector.memory();
    return bytes;
}

std::optional<Portal> Sectors::port_at(Point tile) const {
    for (const Portal portal : std::views::reverse(sectors_[layout_.at(tile)].portals())) {
        if (!is_port(portal.node)) break;
        if (portal.tile() == tile) return portal;
    }
    return std::nullopt;
}

void Sectors::archive(Archive& io, const Sectors* former, Workers& workers) {
    io(has_had_ports_, waiting_);
    io.within(unbuilt_, 0, count());
    io.amounts(builds_);
    io.versions(grid_, version_);
    if (io.copied(sectors_)) return;
    const std::vector<bool> edited = layout_.touched_by(grid_.changes_since(version_));
    std::vector<int> missing;
    for (int sector = 0; sector < count() && !io.failed(); ++sector) {
        if (waits(sector) || edited[sector]) {
            sectors_[sector].archive(io, layout_.area_of(sector));
            for (const Portal portal : sectors_[sector].portals())
                io.require(portal.node < nodes());
        } else if (former != nullptr && !former->waits(sector)) {
            sectors_[sector] = former->sectors_[sector];
        } else if (io.loading()) {
            missing.push_back(sector);
        }
    }
    if (io.failed()) return;
    workers.run(static_cast<int>(missing.size()), [&](int i) { build(missing[i]); });
}

void Sectors::queue(Rect area) {
    layout_.for_each(area, [this](int sector) { waiting_.push(sector); });
}

Work Sectors::build(int sector) {
    const Tiles& tiles = grid_.tiles();
    const Rect area = layout_.area_of(sector);
    if (intersection(area, tiles.used[level_of(area)]).empty())
        return sectors_[sector].build(tiles, area, {});
    std::vector<Portal> portals;
    const auto add_side = [&](int first_node, Point first, Point step) {
        std::vector<std::uint16_t> costs;
        costs.reserve(sector_span + 1);
        std::array<std::uint8_t, sector_span + 1> arrows{};
        for (Point tile = first; area.contains(tile); tile = tile + step) {
            if (tiles.arrows > 0)
                arrows[costs.size()] =
                    static_cast<std::uint8_t>(tiles.bars_at(tiles.index_of(tile)));
            costs.push_back(tiles.costs[tiles.index_of(tile)]);
        }
        std::uint32_t next = first_node;
        for (const int place : place_portals(costs, arrows, thrifty() ? 8 : 3)) {
            portals.push_back({next++, pack(first + Point{step.x * place, step.y * place})});
        }
    };
    const auto west_of = [](int other) { return other * nodes_per_sector; };
    const auto north_of = [&](int other) { return west_of(other) + most_portals_on_a_side; };

    // In the order of their numbers. The rim of the map has no portals.
    const auto [column, row] = layout_.position_of(sector);
    if (column > 0) add_side(west_of(sector), {area.x, area.y}, {0, 1});
    if (row > 0) add_side(north_of(sector), {area.x, area.y}, {1, 0});
    if (column + 1 < layout_.columns()) {
        add_side(west_of(sector + 1), {area.right() - 1, area.y}, {0, 1});
    }
    if (row + 1 < layout_.rows()) {
        add_side(north_of(sector + layout_.columns()), {area.x, area.bottom() - 1}, {1, 0});
    }
    std::uint32_t node = first_port_of(sector);
    tiles.hops.for_each_port(area, [&](Point port) {
        if (layout_.at(port) == sector && node < first_port_of(sector + 1))
            portals.push_back({node++, pack(port)});
    });
    return sectors_[sector].build(tiles, area, std::move(portals));
}

}  // namespace wayfare::pathing::detail
