#include "engine/study/sealed_areas.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace wayfare {

SealedAreaSearch::SealedAreaSearch(const pathing::Grid& grid, std::optional<Point> home)
    : grid_(grid), found_{.access = TilePages<Access>(grid.bounds())} {
    if (home && grid.is_open(*home)) found_.home = home;
    begin(found_.home ? Step::go_out : Step::find_home);
}

pathing::Work SealedAreaSearch::advance(pathing::Work budget) {
    pathing::Work spent = 0;
    for (; !done() && spent < budget; ++spent) {
        if (step_ == Step::find_home) {
            find_home();
        } else if (step_ == Step::list_areas) {
            list_areas();
        } else if (!flood_->done()) {
            flood_->spread();
        } else if (step_ == Step::go_out) {
            from_home_ = flood_->take_marks();
            begin(Step::come_back);
        } else {
            to_home_ = flood_->take_marks();
            begin(Step::list_areas);
        }
    }
    return spent;
}

void SealedAreaSearch::begin(Step step) {
    using Way = Flood::Way;
    constexpr std::array ways{Way::there_and_back, Way::forwards, Way::backwards, Way::either};
    step_ = step;
    scanned_ = {};
    flood_.emplace(grid_, ways[static_cast<std::size_t>(step)]);
    if (step == Step::go_out || step == Step::come_back) flood_->start_at(*found_.home);
}

/// Each tile of the map in turn, and then nothing.
std::optional<Point> SealedAreaSearch::next_tile() {
    const Point tile = scanned_;
    if (!grid_.extent().contains(tile)) return std::nullopt;
    if (++scanned_.x == grid_.width()) scanned_ = {0, tile.y + 1};
    if (!grid_.extent().contains(scanned_)) scanned_ = Place{0, 0, level_of(tile) + 1};
    return tile;
}

Access SealedAreaSearch::access_of(Point tile) const {
    const bool has_way_out = to_home_.at(tile) != 0;
    if (from_home_.at(tile) != 0) return has_way_out ? Access::usual : Access::no_way_out;
    return has_way_out ? Access::no_way_in : Access::sealed;
}

void SealedAreaSearch::find_home() {
    if (!flood_->done()) {
        const Point tile = flood_->spread().tile;
        if (++size_ > largest_) found_.home = tile;
        largest_ = std::max(largest_, size_);
    } else if (const std::optional<Point> tile = next_tile()) {
        flood_->start_at(*tile);
        size_ = 0;
    } else if (found_.home) {
        begin(Step::go_out);
    } else {
        step_ = Step::finished;
    }
}

void SealedAreaSearch::list_areas() {
    if (!flood_->done()) {
        SealedArea& area = found_.areas.back();
        const Point tile =
            flood_->spread([&](Point other) { return access_of(other) == area.access; }).tile;
        found_.access[tile] = area.access;
        ++area.size;
        if (level_of(tile) == level_of(area.tile))
            area.bounds = enclosing(area.bounds, {tile.x, tile.y, 1, 1});
    } else if (const std::optional<Point> tile = next_tile()) {
        const Access access = access_of(*tile);
        if (access != Access::usual && flood_->start_at(*tile))
            found_.areas.push_back({*tile, access});
    } else {
        std::ranges::stable_sort(found_.areas, std::greater(), &SealedArea::size);
        step_ = Step::finished;
    }
}

}  // namespace wayfare
