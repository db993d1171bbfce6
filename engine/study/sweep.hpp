#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/study/grid_builder.hpp"
#include "engine/study/trips.hpp"
#include "pathing/guide/guides.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// How a figure varies from trip to trip: a tenth of them lie below `low`, and a tenth above
/// `high`.
struct Spread {
    double low = 0;
    double high = 0;

    friend bool operator==(Spread, Spread) = default;
};

/// What one weight does to a set of trips. Shares run from 0 to 1: 0.02 is 2%.
struct SweepRow {
    double weight = 1;
    double mean_work = 0;
    double mean_excess = 0;  ///< Over the best route of each trip.
    double max_excess = 0;
    double mean_expanded = 0;
    /// Of the length travelled. On a map with no road, its cheapest ground stands for one.
    double road_share = 0;
    Spread work_spread{};
    Spread excess_spread{};
    bool slower = false;  ///< Whether it takes more work than the scene's own search at weight 1.

    friend bool operator==(const SweepRow&, const SweepRow&) = default;
};

/// What the window and the terminal both use, unless they are told otherwise.
inline constexpr int usual_sweep_trips = 50;
inline constexpr double usual_loss_percent = 2;

/// From 1 to 5, closest where routes start to suffer. No weight below 1 is faster or better.
std::vector<double> standard_weights();

/// The row with the least work whose mean excess is at most `loss`, and that is not `slower`; on a
/// tie the first.
std::optional<SweepRow> fastest_within(std::span<const SweepRow> rows, double loss);

/// What fastest_within() advises, and what any faster weight would cost, in a sentence or two.
std::string advice_in_words(std::span<const SweepRow> rows, double loss);

/// Searches every trip at every weight, a slice at a time. To cancel it, destroy it.
///
/// It works on its own copy of the scene, so every weight meets the same map whatever is painted
/// meanwhile. Each trip gets the search that an agent would get, with the guides ready and the rest
/// of the `crowd` waiting too. A* stands in for an algorithm that takes no weight. Trips that
/// cannot be made are left out.
class Sweep {
public:
    /// Throws std::invalid_argument if a weight has a refusal, or a trip's kind is not the scene's.
    Sweep(Scene scene, std::vector<Trip> trips, std::vector<double> weights = standard_weights(),
          std::size_t crowd = 0);

    /// Works until it is done or about `budget` is spent, and returns the work spent.
    /// How the work is sliced does not change the rows.
    pathing::Work advance(pathing::Work budget = pathing::unlimited);

    bool done() const { return first_ == trips_.size(); }
    /// Whether it is building guides, and not yet searching.
    bool preparing() const { return guides_ && !guides_->ready(); }
    /// From 0 to 1: of the guides while it is preparing, and then of the searches.
    double progress() const;

    /// The search that is swept, but for its weight.
    const pathing::SearchOptions& options() const { return options_; }
    /// How many trips could be made, once it is done.
    int trips_made() const;
    /// Once it is done: one for each weight, in rising order, or none if no trip could be made.
    std::vector<SweepRow> rows() const;

private:
    /// Each trip is searched exactly, by the scene's own search at weight 1, and at each weight.
    enum Run : std::size_t { exact_run, own_run, first_weight_run };

    /// One search.
    struct Tally {
        double expanded = 0;
        double work = 0;
        double cost = 0;
        double length = 0;
        double on_roads = 0;
    };

    std::size_t runs() const { return first_weight_run + weights_.size(); }
    pathing::SearchOptions options_of_run(std::size_t run) const;
    pathing::Work step(pathing::Work budget);
    void begin_kind(KindId kind);
    pathing::Work lay_rows();
    void begin_search();
    pathing::Work search(pathing::Work budget);
    Tally measure(const pathing::Result& result) const;
    bool is_road(Point tile) const;
    SweepRow row_of(std::size_t run) const;

    Scene scene_;
    pathing::SearchOptions options_;
    std::vector<Trip> trips_;  // By kind, so that one grid at a time is enough.
    std::vector<double> weights_;
    std::size_t crowd_;

    std::optional<KindId> kind_;
    std::unique_ptr<GridBuilder> builder_;
    const pathing::Grid* grid_ = nullptr;  // The builder's.
    bool has_roads_ = false;
    std::unique_ptr<pathing::Guides> guides_;
    std::unique_ptr<pathing::Search> search_;
    pathing::SearchOptions searching_with_;

    // The trips of one kind go through each run in turn.
    std::size_t first_ = 0;
    std::size_t end_ = 0;
    std::size_t run_ = 0;
    std::size_t trip_ = 0;
    std::size_t searches_done_ = 0;
    std::vector<std::vector<Tally>> tallies_;  // By trip and run; empty if it cannot be made.
};

}  // namespace wayfare
