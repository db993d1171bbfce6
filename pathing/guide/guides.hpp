#pragma once

#include <cstddef>
#include <limits>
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
    /// As `landmark_memory`: what the map needs, but at least 128 MiB and at most 352 MiB.
    static constexpr std::size_t by_map_size = std::numeric_limits<std::size_t>::max() - 1;

    /// The most memory for the blocks and their landmarks, in bytes. With less than a map needs,
    /// searches are slower and as right.
    std::size_t landmark_memory = by_map_size;

    /// That limit on this grid, in bytes.
    std::size_t memory_on(const Grid& grid) const;

    /// Compares every limit.
    friend bool operator==(GuideOptions, GuideOptions) = default;
};

/// Whether searches with these options are faster with Guides.
bool uses_guides(const SearchOptions& options);

/// What is worked out ahead for one grid, and repaired after its edits: sectors, blocks, and the
/// landmarks of both.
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
    ///
    /// Call it every frame, ready() or not. After a small edit the blocks' landmarks are not redone
    /// at once, since the next edit would undo that: later calls do so if the map stays still.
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
    // Only the part that should come before any search: see Guide.
    Work advance_pressing(Work budget, detail::Workers& workers);
    const detail::GuideState& state() const { return *state_; }
    // See Guide::archive().
    void archive(detail::Archive& io, const Guides* former, detail::Workers& workers);
    /// @endcond

private:
    void follow_resets();

    const Grid& grid_;
    GuideOptions options_;
    std::unique_ptr<detail::GuideState> state_;
};

}  // namespace wayfare::pathing
