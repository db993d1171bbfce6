#include "engine/study/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "engine/study/explanation.hpp"
#include "engine/study/lines.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

pathing::SearchOptions taking_a_weight(const Settings& settings) {
    pathing::SearchOptions options = settings.search;
    options.weight = 2;
    if (pathing::refusal(options, settings.movement)) options.algorithm = pathing::Algorithm::astar;
    options.weight = 1;
    return options;
}

Spread spread_of(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t tenth = values.size() / 10;
    return {values[tenth], values[values.size() - 1 - tenth]};
}

}  // namespace

std::vector<double> standard_weights() {
    return {1, 1.1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3, 4, 5};
}

std::optional<SweepRow> fastest_within(std::span<const SweepRow> rows, double loss) {
    std::optional<SweepRow> fastest;
    for (const SweepRow& row : rows) {
        if (!row.slower && row.mean_excess <= loss &&
            (!fastest || row.mean_work < fastest->mean_work)) {
            fastest = row;
        }
    }
    return fastest;
}

std::string advice_in_words(std::span<const SweepRow> rows, double loss) {
    const std::optional<SweepRow> advised = fastest_within(rows, loss);
    if (!advised) return "No weight within that loss is as fast as the search in use at weight 1.";
    const SweepRow quickest = std::ranges::min(rows, {}, &SweepRow::mean_work);
    if (quickest.mean_work >= advised->mean_work)
        return fmt::format("Weight {:g} is the fastest of all.", advised->weight);
    return fmt::format(
        "Within a loss of {:g}%, weight {:g} is the fastest. Weight {:g} takes {} less work, but "
        "loses {}.",
        100 * loss, advised->weight, quickest.weight,
        percentage(1 - quickest.mean_work / advised->mean_work), percentage(quickest.mean_excess));
}

Sweep::Sweep(Scene scene, std::vector<Trip> trips, std::vector<double> weights, std::size_t crowd)
    : scene_(std::move(scene)),
      options_(taking_a_weight(scene_.settings)),
      trips_(std::move(trips)),
      weights_(std::move(weights)),
      crowd_(crowd),
      tallies_(trips_.size()) {
    for (std::size_t run = first_weight_run; run < runs(); ++run) {
        if (const auto reason = pathing::refusal(options_of_run(run), scene_.settings.movement)) {
            throw std::invalid_argument(*reason);
        }
    }
    std::ranges::sort(weights_);
    weights_.erase(std::unique(weights_.begin(), weights_.end()), weights_.end());

    std::ranges::stable_sort(trips_, {}, &Trip::kind);
    if (!trips_.empty() && trips_.back().kind >= scene_.kinds.size()) {
        throw std::invalid_argument("a trip's kind must be one of the scene's");
    }
}

pathing::SearchOptions Sweep::options_of_run(std::size_t run) const {
    if (run == exact_run) return {.algorithm = pathing::Algorithm::automatic};
    pathing::SearchOptions options = run == own_run ? scene_.settings.search : options_;
    options.weight = run == own_run ? 1 : weights_[run - first_weight_run];
    return options;
}

pathing::Work Sweep::advance(pathing::Work budget) {
    pathing::Work spent = 0;
    while (!done() && spent < budget) spent += std::max<pathing::Work>(1, step(budget - spent));
    return spent;
}

pathing::Work Sweep::step(pathing::Work budget) {
    if (kind_ != trips_[first_].kind) begin_kind(trips_[first_].kind);
    if (!guides_) return lay_rows();
    if (!guides_->ready()) return guides_->advance(budget);
    return search(budget);
}

void Sweep::begin_kind(KindId kind) {
    search_.reset();
    guides_.reset();
    builder_.reset();
    kind_ = kind;
    end_ = std::ranges::upper_bound(trips_, kind, {}, &Trip::kind) - trips_.begin();
    builder_ =
        std::make_unique<GridBuilder>(scene_.world, scene_.settings.movement, scene_.kinds[kind]);
    grid_ = &builder_->grid();
}

pathing::Work Sweep::lay_rows() {
    const World& world = scene_.world;
    const Rect band = builder_->lay_rows(world);
    // Left to the first search, finding the regions of a huge map would be one long step.
    grid_->regions();
    for_each_tile(band, [&](Point tile) {
        has_roads_ |= world.palette[world.map.at(tile).terrain].pattern == Pattern::road;
    });
    if (!builder_->done()) return band.area();

    guides_ = std::make_unique<pathing::Guides>(*grid_, guide_options(scene_.settings));
    for (std::size_t run = own_run; run < runs(); ++run) guides_->require(options_of_run(run));
    return band.area();
}

void Sweep::begin_search() {
    const Trip& trip = trips_[trip_];
    const pathing::SearchOptions options = choose_search(*guides_, options_of_run(run_), trip.from,
                                                         trip.to, run_ == exact_run ? 0 : crowd_);
    if (!search_ || options != searching_with_) search_ = make_search(*guides_, options);
    searching_with_ = options;
    search_->start({trip.from, trip.to});
}

pathing::Work Sweep::search(pathing::Work budget) {
    if (!search_ || search_->done()) begin_search();
    const pathing::Work spent = search_->advance(budget);
    if (!search_->done()) return spent;

    const pathing::Result& result = search_->result();
    if (result.path.size() > 1) tallies_[trip_].push_back(measure(result));
    ++searches_done_;
    if (++trip_ == end_) {
        run_ = (run_ + 1) % runs();
        if (run_ == exact_run) first_ = end_;
        trip_ = first_;
    }
    return spent + std::ssize(result.path);
}

Sweep::Tally Sweep::measure(const pathing::Result& result) const {
    Tally run{.expanded = static_cast<double>(result.expanded),
              .work = static_cast<double>(result.work),
              .cost = result.cost};
    for (const Crossing& crossing : crossings_of(line_through(result.path), *grid_)) {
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
        grid_->count(cheapest) + grid_->count(Cost::wall()) == grid_->extent().area();
    return !uniform && grid_->cost(tile) == cheapest;
}

double Sweep::progress() const {
    if (done()) return 1;
    if (preparing()) return guides_->progress();
    return static_cast<double>(searches_done_) / static_cast<double>(trips_.size() * runs());
}

int Sweep::trips_made() const {
    return static_cast<int>(std::ranges::count(tallies_, runs(), &std::vector<Tally>::size));
}

SweepRow Sweep::row_of(std::size_t run) const {
    Tally total;
    std::vector<double> works;
    std::vector<double> excesses;
    for (const std::vector<Tally>& trip : tallies_) {
        if (trip.size() < runs()) continue;
        // A route at any angle can beat the exact search, which takes steps.
        const double best = std::ranges::min(trip, {}, &Tally::cost).cost;
        excesses.push_back(trip[run].cost / best - 1);
        works.push_back(trip[run].work);
        total.expanded += trip[run].expanded;
        total.work += trip[run].work;
        total.length += trip[run].length;
        total.on_roads += trip[run].on_roads;
    }
    const auto count = static_cast<double>(works.size());
    return {.weight = options_of_run(run).weight,
            .mean_work = total.work / count,
            .mean_excess = std::accumulate(excesses.begin(), excesses.end(), 0.0) / count,
            .max_excess = std::ranges::max(excesses),
            .mean_expanded = total.expanded / count,
            .road_share = total.length > 0 ? total.on_roads / total.length : 0,
            .work_spread = spread_of(works),
            .excess_spread = spread_of(excesses)};
}

std::vector<SweepRow> Sweep::rows() const {
    if (trips_made() == 0) return {};
    const double own_work = row_of(own_run).mean_work;
    std::vector<SweepRow> rows;
    for (std::size_t run = first_weight_run; run < runs(); ++run) {
        rows.push_back(row_of(run));
        rows.back().slower = rows.back().mean_work > own_work;
    }
    return rows;
}

}  // namespace wayfare
