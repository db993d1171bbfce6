#include "pathing/guide/sectors/sectors.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace wayfare::pathing::detail {
namespace {

constexpr Work usual_sector_work = 3000;
constexpr int largest_sector_batch = 64;

int sectors_along(int tiles) {
    return std::max(1, (tiles - 2) / sector_span + 1);
}

}  // namespace

Sectors::Sectors(const Grid& grid)
    : grid_(grid),
      columns_(sectors_along(grid.width())),
      rows_(sectors_along(grid.height())),
      sectors_(static_cast<std::size_t>(columns_) * rows_),
      waits_(sectors_.size()),
      unbuilt_(count()),
      version_(grid.version()) {
    queue(grid.bounds());
}

Work Sectors::advance(Work budget, Workers& workers) {
    for (const Change& change : grid_.changes_since(version_)) queue(change.area);
    version_ = grid_.version();

    Work spent = 0;
    while (spent < budget && !waiting_.empty()) {
        const Work most = std::min<Work>(largest_sector_batch, std::ssize(waiting_));
        const auto batch =
            static_cast<int>(std::clamp<Work>((budget - spent) / usual_sector_work, 1, most));
        std::array<Work, largest_sector_batch> work{};
        workers.run(batch, [&](int i) { work[i] = build(waiting_[i]); });
        spent = std::accumulate(work.begin(), work.end(), spent);
        for (int i = 0; i < batch; ++i) {
            waits_[waiting_.front()] = false;
            waiting_.pop_front();
        }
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

Rect Sectors::area_of(int sector) const {
    return intersection({sector % columns_ * sector_span, sector / columns_ * sector_span,
                         sector_span + 1, sector_span + 1},
                        grid_.bounds());
}

int Sectors::sector_at(Point tile) const {
    return std::min(tile.y / sector_span, rows_ - 1) * columns_ +
           std::min(tile.x / sector_span, columns_ - 1);
}

Rect Sectors::touched_by(Rect area) const {
    area = intersection(area, grid_.bounds());
    if (area.empty()) return {};
    const int left = (area.x - 1) / sector_span;
    const int top = (area.y - 1) / sector_span;
    const int right = (area.right() - 1) / sector_span + 1;
    const int bottom = (area.bottom() - 1) / sector_span + 1;
    return intersection({left, top, right - left, bottom - top}, {0, 0, columns_, rows_});
}

void Sectors::queue(Rect area) {
    const Rect touched = touched_by(area);
    for (int row = touched.y; row < touched.bottom(); ++row) {
        for (int column = touched.x; column < touched.right(); ++column) {
            const int sector = row * columns_ + column;
            if (!waits_[sector]) waiting_.push_back(sector);
            waits_[sector] = true;
        }
    }
}

Work Sectors::build(int sector) {
    const Tiles& tiles = grid_.tiles();
    const Rect area = area_of(sector);
    std::vector<Portal> portals;
    const auto add_side = [&](int first_node, Point first, Point step) {
        std::vector<std::uint16_t> costs;
        costs.reserve(sector_span + 1);
        for (Point tile = first; area.contains(tile); tile = tile + step) {
            costs.push_back(tiles.costs[tiles.index_of(tile)]);
        }
        std::uint32_t node = first_node;
        for (const int place : place_portals(costs, thrifty() ? 8 : 3)) {
            portals.push_back({node++, static_cast<std::uint16_t>(first.x + step.x * place),
                               static_cast<std::uint16_t>(first.y + step.y * place)});
        }
    };
    const auto west_of = [](int other) { return other * nodes_per_sector; };
    const auto north_of = [&](int other) { return west_of(other) + most_portals_on_a_side; };

    // In the order of their numbers. The rim of the map has no portals.
    if (area.x > 0) add_side(west_of(sector), {area.x, area.y}, {0, 1});
    if (area.y > 0) add_side(north_of(sector), {area.x, area.y}, {1, 0});
    if (sector % columns_ + 1 < columns_) {
        add_side(west_of(sector + 1), {area.right() - 1, area.y}, {0, 1});
    }
    if (sector / columns_ + 1 < rows_) {
        add_side(north_of(sector + columns_), {area.x, area.bottom() - 1}, {1, 0});
    }
    return sectors_[sector].build(tiles, area, std::move(portals));
}

}  // namespace wayfare::pathing::detail
