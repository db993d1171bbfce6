#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/study/trips.hpp"
#include "pathing/guide/guides.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// What one weight does to a set of trips. Shares run from 0 to 1: 0.02 is 2%.
struct SweepRow {
    double weight = 1;
    double mean_expanded = 0;
    double mean_excess = 0;  ///< Over the best route of each trip.
    double max_excess = 0;
    /// Of the length travelled. On a map with no road, its cheapest ground stands for one.
    double road_share = 0;

    friend bool operator==(const SweepRow&, const SweepRow&) = default;
};

/// From 1 to 5, closest where routes start to suffer. No weight below 1 is faster or better.
std::vector<double> standard_weights();

/// The row with the fewest expansions whose mean excess is at most `loss`; on a tie the first.
std::optional<SweepRow> fastest_within(std::span<const SweepRow> rows, double loss);

/// Searches every trip at every weight, a slice at a time. To cancel it, destroy it.
///
/// It works on its own copy of the scene, so every weight meets the same map whatever is painted
/// meanwhile. The scene's settings give the rules and the search; A* stands in for `auto`,
/// `sectors` and any algorithm that takes no weight. Trips that cannot be made are left out.
class Sweep {
public:
    /// Throws std::invalid_argument if a weight has a refusal, or a trip's kind is not the scene's.
    Sweep(Scene scene, std::vector<Trip> trips, std::vector<double> weights = standard_weights());

    /// Works until it is done or about `budget` is spent, and returns the work spent.
    /// How the work is sliced does not change the rows.
    pathing::Work advance(pathing::Work budget = pathing::unlimited);

    bool done() const { return trip_ == trips_.size(); }
    /// Whether it is building guides, and not yet searching.
    bool preparing() const { return guides_ && !guides_->ready(); }
    /// From 0 to 1: of the guides while it is preparing, and then of the searches.
    double progress() const;

    /// The search that is swept, but for its weight.
    const pathing::SearchOptions& options() const { return options_; }
    /// How many trips the rows cover so far.
    int trips_made() const { return trips_made_; }
    /// One for each weight, in rising order; none until a trip is made.
    std::vector<SweepRow> rows() const;

private:
    /// One search, or the sum of one weight's.
    struct Tally {
        double expanded = 0;
        double cost = 0;
        double length = 0;
        double on_roads = 0;
        double excess = 0;
        double max_excess = 0;
    };

    pathing::SearchOptions options_of_run(std::size_t run) const;
    pathing::Work step(pathing::Work budget);
    void begin_kind(KindId kind);
    pathing::Work lay_rows();
    pathing::Work search(pathing::Work budget);
    Tally measure(const pathing::Result& result) const;
    bool is_road(Point tile) const;
    void count_trip();

    Scene scene_;
    pathing::SearchOptions options_;
    std::vector<Trip> trips_;  // By kind, so that one grid at a time is enough.
    std::vector<double> weights_;

    std::optional<KindId> kind_;
    std::unique_ptr<pathing::Grid> grid_;
    int rows_laid_ = 0;
    bool has_roads_ = false;
    std::unique_ptr<pathing::Guides> guides_;
    std::vector<std::unique_ptr<pathing::Search>> searches_;  // The exact one, then each weight's.

    std::size_t trip_ = 0;
    bool searching_ = false;
    std::vector<Tally> runs_;  // Those that this trip has had.
    std::vector<Tally> totals_;
    int trips_made_ = 0;
};

}  // namespace wayfare
