#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/study/flood.hpp"
#include "pathing/search/options.hpp"

namespace wayfare {

/// How a tile is joined to a map's main area.
enum class Access : std::uint8_t {
    usual,       ///< Both ways; or the body cannot stand there.
    sealed,      ///< Neither way.
    no_way_in,   ///< One can only leave it.
    no_way_out,  ///< One can only enter it.
};

/// Open tiles that join each other, and have the same Access.
struct SealedArea {
    Point tile;  ///< The first of them, row by row.
    Access access = Access::sealed;
    std::int64_t size = 0;
    Rect bounds{};  ///< Of its part on the level of `tile`.
};

struct SealedAreas {
    std::vector<SealedArea> areas{};  ///< The largest first.
    TilePages<Access> access{};
    std::optional<Point> home{};  ///< A tile of the main area; nothing if no tile is open.
};

/// Finds the areas from which an agent cannot get to the main area and back, a slice at a time.
/// The grid must not change meanwhile.
class SealedAreaSearch {
public:
    /// The main area is the one round `home`, if that is open. Otherwise it is round the most tiles
    /// that are joined by two-way moves.
    explicit SealedAreaSearch(const pathing::Grid& grid, std::optional<Point> home = {});

    /// Works until it is done or about `budget` is spent, and returns the work spent.
    pathing::Work advance(pathing::Work budget = pathing::unlimited);
    bool done() const { return step_ == Step::finished; }

    /// Call it once, when it is done.
    SealedAreas take_result() { return std::move(found_); }

private:
    enum class Step { find_home, go_out, come_back, list_areas, finished };

    void begin(Step step);
    std::optional<Point> next_tile();
    Access access_of(Point tile) const;
    void find_home();
    void list_areas();

    const pathing::Grid& grid_;
    Step step_ = Step::find_home;
    Point scanned_;  // The next tile to start a flood from.
    std::optional<Flood> flood_;
    std::int64_t size_ = 0;  // Of the piece that is being flooded.
    std::int64_t largest_ = 0;
    FloodMarks from_home_;
    FloodMarks to_home_;
    SealedAreas found_;
};

}  // namespace wayfare
