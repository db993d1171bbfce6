#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pathing/navigate/agents/route.hpp"

namespace wayfare::pathing::detail {

/// One patch of walls that went up together, over agents. They may leave through its tiles, but
/// through no wall that stood before.
class WallEscape {
public:
    WallEscape(const Grid& grid, std::span<const ShortTile> tiles);

    bool covers(Point tile) const;
    /// The open tile at the end of the shortest way out, on the grid as it is now.
    std::optional<Point> exit_from(Point tile);

    void archive(Archive& io);

private:
    std::size_t place_of(Point tile) const { return number_in(area_, tile); }
    void find_exits();

    const Grid& grid_;
    Version seen_;
    Rect area_;
    std::vector<bool> covered_;
    std::vector<ShortTile> exits_;
};

/// Remembers which tiles were open, to tell new walls from old ones.
class NewWalls {
public:
    explicit NewWalls(const Grid& grid) : grid_(grid), seen_(grid.version()) {}

    /// Looks at the whole grid. It must be called first, unless a checkpoint is loaded.
    void begin();

    /// The new walls that hold `tile`, which is closed.
    std::shared_ptr<WallEscape> escape_at(Point tile);
    /// From now on, the walls that stand are old.
    void settle();

    /// `map` is the size that the grid had when it last settled.
    void archive(Archive& io, Extent map);

private:
    std::vector<bool>::reference was_open(Point tile) {
        return was_open_[grid_.extent().number_of(tile)];
    }
    void look_at(Rect area);

    const Grid& grid_;
    Version seen_;
    std::vector<bool> was_open_;
    std::vector<std::shared_ptr<WallEscape>> escapes_;
};

}  // namespace wayfare::pathing::detail
