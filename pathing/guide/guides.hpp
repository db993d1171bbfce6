#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "pathing/search/recipe.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing {

namespace detail {
struct GuideState;
}

/// Limits on what Guides keep.
struct GuideOptions {
    /// The most memory for landmark tables, in bytes. A large map gets fewer landmarks.
    std::size_t landmark_memory = std::size_t{128} << 20;

    /// Compares every limit.
    friend bool operator==(GuideOptions, GuideOptions) = default;
};

/// What is worked out ahead for one grid, and repaired after its edits: landmarks and sectors.
///
/// Searches only read it, and keep their promises however far behind it is: they are just slower
/// until it is ready(). It must not outlive its grid.
class Guides {
public:
    /// Guides that keep nothing yet.
    explicit Guides(const Grid& grid, GuideOptions options = {});
    /// A temporary grid would be gone before it was used.
    explicit Guides(const Grid&& grid, GuideOptions options = {}) = delete;
    ~Guides();

    /// From now on, also keeps whatever searches with these options use.
    void require(const SearchOptions& options);

    /// Frees every guide that none of these options use. Searches under way go on without it.
    void keep_only(std::span<const SearchOptions> options);

    /// Changes the limits. A guide that they bear on is built anew.
    void set_options(GuideOptions options);

    /// Builds and repairs until ready() or `budget` is spent, and returns the work spent.
    Work advance(Work budget = unlimited);

    /// Whether everything required is built and matches the grid.
    bool ready() const;

    /// How much of the building and repair is done, from 0 to 1.
    double progress() const;

    /// The memory that they hold, in bytes.
    std::size_t memory() const;

    /// The grid that they are for.
    const Grid& grid() const { return grid_; }

    /// @cond
    // The same as advance(), with the same outcome, on several threads.
    Work advance(Work budget, detail::Workers& workers);
    // Only the part that should come before any search, which is the sectors. That work soon
    // ends, whereas the repair of landmarks never does while roads are being painted.
    Work advance_pressing(Work budget, detail::Workers& workers);
    const detail::GuideState& state() const { return *state_; }
    /// @endcond

private:
    void make_what_is_required();
    void follow_resets();

    const Grid& grid_;
    GuideOptions options_;
    std::unique_ptr<detail::GuideState> state_;
};

namespace detail {

/// The algorithms that use guides. With Heuristic::landmarks, its `astar` replaces the plain one.
std::span<const Recipe> guided_recipes();

}  // namespace detail
}  // namespace wayfare::pathing
