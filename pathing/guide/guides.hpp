#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <span>

#include "pathing/grid/grid.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing {

namespace detail {
struct GuideState;
class Workers;
}  // namespace detail

/// Limits on what Guides keep.
struct GuideOptions {
    /// The default `landmark_memory`: what the map needs, but from 128 to 352 MiB.
    static constexpr std::size_t by_map_size = std::numeric_limits<std::size_t>::max() - 1;

    /// The most memory for the blocks and their landmarks, in bytes. With less than a map needs,
    /// searches are slower, but their routes are as good.
    std::size_t landmark_memory = by_map_size;

    /// That limit on this grid, in bytes.
    std::size_t memory_on(const Grid& grid) const;

    /// Compares every limit.
    friend bool operator==(GuideOptions, GuideOptions) = default;
};

/// Whether searches with these options are faster with Guides.
bool uses_guides(const SearchOptions& options);

/// Precomputed data that speeds up searches on one grid, and is repaired after edits: sectors,
/// blocks, and the landmarks of both.
///
/// Searches only read the guides. They keep their guarantees while the guides are out of date, and
/// are just slower until ready(). Guides must not outlive their grid.
class Guides {
public:
    /// Guides that keep nothing yet.
    explicit Guides(const Grid& grid, GuideOptions options = {});
    /// Deleted, because a temporary grid would be destroyed while still in use.
    explicit Guides(const Grid&& grid, GuideOptions options = {}) = delete;
    ~Guides();

    /// From now on, also builds and repairs the guides that searches with these options use.
    void require(const SearchOptions& options);

    /// Frees every guide that none of these options use. Searches under way go on without it.
    void keep_only(std::span<const SearchOptions> options);

    /// Changes the limits. Any guide that they affect is rebuilt.
    void set_options(GuideOptions options);

    /// Builds and repairs until ready() or until `budget` is spent, and returns the work spent.
    ///
    /// Call it every frame, even when ready(). After a small edit, the blocks' landmarks are not
    /// rebuilt at once, since another edit would waste that work. Later calls rebuild them if the
    /// map stays unchanged.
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
    // The part that checks of routes over portals need, once there have been any.
    Work advance_for_checks(Work budget, detail::Workers& workers);
    const detail::GuideState& state() const { return *state_; }
    detail::GuideState& state() { return *state_; }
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
