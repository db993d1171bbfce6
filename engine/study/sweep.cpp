#include "engine/study/sweep.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/sim/pricing.hpp"
#include "engine/study/lines.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare {
namespace {

pathing::SearchOptions taking_a_weight(const Settings& settings) {
    pathing::SearchOptions options = settings.search;
    options.weight = 2;
    // Sectors accept a weight, but their own loss would hide its effect. So would `auto`, which
    // searches differently at weight 1.
    if (options.algorithm == pathing::Algorithm::sectors ||
        options.algorithm == pathing::Algorithm::automatic ||
        pathing::refusal(options, settings.movement)) {
        options.algorithm = pathing::Algorithm::astar;
    }
    options.weight = 1;
    return options;
}

}  // namespace

std::vector<double> standard_weights() {
    return {1, 1.1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3, 4, 5};
}

std::optional<SweepRow> fastest_within(std::span<const SweepRow> rows, double loss) {
    std::optional<SweepRow> fastest;
    for (const SweepRow& row : rows) {
        if (row.mean_excess <= loss && (!fastest || row.mean_expanded < fastest->mean_expanded)) {
            fastest = row;
        }
    }
    return fastest;
}

Sweep::Sweep(Scene scene, std::vector<Trip> trips, std::vector<double> weights)
    : scene_(std::move(scene)),
      options_(taking_a_weight(scene_.settings)),
      trips_(std::move(trips)),
      weights_(std::move(weights)) {
    for (std::size_t run = 1; run <= weights_.size(); ++run) {
        if (const auto reason = pathing::refusal(options_of_run(run), scene_.settings.movement)) {
            throw std::invalid_argument(*reason);
        }
    }
    std::ranges::sort(weights_);
    weights_.erase(std::unique(weights_.begin(), weights_.end()), weights_.end());
    totals_.resize(weights_.size());

    std::ranges::stable_sort(trips_, {}, &Trip::kind);
    if (!trips_.empty() && trips_.back().kind >= scene_.kinds.size()) {
        throw std::invalid_argument("a trip's kind must be one of the scene's");
    }
}

pathing::SearchOptions Sweep::options_of_run(std::size_t run) const {
    if (run == 0) return {};
    pathing::SearchOptions options = options_;
    options.weight = weights_[run - 1];
    return options;
}

pathing::Work Sweep::advance(pathing::Work budget) {
    pathing::Work spent = 0;
    while (!done() && spent < budget) spent += std::max<pathing::Work>(1, step(budget - spent));
    return spent;
}

pathing::Work Sweep::step(pathing::Work budget) {
    if (kind_ != trips_[trip_].kind) begin_kind(trips_[trip_].kind);
    if (rows_laid_ < grid_->height()) return lay_rows();
    if (!guides_->ready()) return guides_->advance(budget);
    return search(budget);
}

void Sweep::begin_kind(KindId kind) {
    searches_.clear();
    guides_.reset();
    grid_.reset();
    kind_ = kind;
    rows_laid_ = 0;
    grid_ = std::make_unique<pathing::Grid>(scene_.world.map.width(), scene_.world.map.height(),
                                            Cost::wall());
    grid_->set_movement(scene_.settings.movement);
}

pathing::Work Sweep::lay_rows() {
    const World& world = scene_.world;
    const Rect band = intersection({0, rows_laid_, grid_->width(), 32}, grid_->bounds());
    price_tiles(*grid_, world, scene_.kinds[*kind_], band, nullptr);
    // Left to the first search, finding the regions of a huge map would be one long step.
    grid_->regions();
    for_each_tile(band, [&](Point tile) {
        has_roads_ |= world.palette[world.map.at(tile).terrain].pattern == Pattern::road;
    });
    rows_laid_ = band.bottom();
    if (rows_laid_ < grid_->height()) return band.area();

    const auto memory = static_cast<std::size_t>(scene_.settings.guide_memory) << 20;
    guides_ = std::make_unique<pathing::Guides>(*grid_, pathing::GuideOptions{memory});
    const auto workspace = std::make_shared<pathing::detail::Workspace>();
    for (std::size_t run = 0; run <= weights_.size(); ++run) {
        guides_->require(options_of_run(run));
        searches_.push_back(
            pathing::detail::make_search({*grid_, options_of_run(run), workspace, guides_.get()}));
    }
    return band.area();
}

pathing::Work Sweep::search(pathing::Work budget) {
    pathing::Search& search = *searches_[runs_.size()];
    if (!searching_) search.start({.from = trips_[trip_].from, .to = trips_[trip_].to});
    const pathing::Work spent = search.advance(budget);
    searching_ = !search.done();
    if (searching_) return spent;

    const bool can_be_made = search.result().path.size() > 1;
    if (can_be_made) runs_.push_back(measure(search.result()));
    if (runs_.size() == searches_.size()) count_trip();
    if (runs_.size() == searches_.size() || !can_be_made) {
        runs_.clear();
        ++trip_;
    }
    return spent + std::ssize(search.result().path);
}

Sweep::Tally Sweep::measure(const pathing::Result& result) const {
    Tally run{.expanded = static_cast<double>(result.expanded), .cost = result.cost};
    for (const Crossing& crossing : crossings_of(line_through(result.path))) {
        run.length += crossing.length;
        if (is_road(crossing.tile)) run.on_roads += crossing.length;
    }
    return run;
}

bool Sweep::is_road(Point tile) const {
    const World& world = scene_.world;
    if (has_roads_) return world.palette[world.map.at(tile).terrain].pattern == Pattern::road;
    const Cost cheapest = grid_->cheapest();
    const bool uniform =
        grid_->count(cheapest) + grid_->count(Cost::wall()) == grid_->bounds().area();
    return !uniform && grid_->cost(tile) == cheapest;
}

void Sweep::count_trip() {
    // A route at any angle can beat the exact search, which takes steps.
    const double best = std::ranges::min(runs_, {}, &Tally::cost).cost;
    for (std::size_t i = 0; i < totals_.size(); ++i) {
        const Tally& run = runs_[i + 1];
        const double excess = run.cost / best - 1;
        Tally& total = totals_[i];
        total.expanded += run.expanded;
        total.length += run.length;
        total.on_roads += run.on_roads;
        total.excess += excess;
        total.max_excess = std::max(total.max_excess, excess);
    }
    ++trips_made_;
}

double Sweep::progress() const {
    if (done()) return 1;
    if (preparing()) return guides_->progress();
    const double of_trip =
        static_cast<double>(runs_.size()) / static_cast<double>(weights_.size() + 1);
    return (static_cast<double>(trip_) + of_trip) / static_cast<double>(trips_.size());
}

std::vector<SweepRow> Sweep::rows() const {
    std::vector<SweepRow> rows;
    for (std::size_t i = 0; i < totals_.size() && trips_made_ > 0; ++i) {
        const Tally& total = totals_[i];
        rows.push_back({.weight = weights_[i],
                        .mean_expanded = total.expanded / trips_made_,
                        .mean_excess = total.excess / trips_made_,
                        .max_excess = total.max_excess,
                        .road_share = total.on_roads / total.length});
    }
    return rows;
}

}  // namespace wayfare
