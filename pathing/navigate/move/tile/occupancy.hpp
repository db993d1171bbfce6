#pragma once

#include <optional>
#include <vector>

#include "pathing/grid/pages.hpp"
#include "pathing/navigate/agents/agents.hpp"
#include "pathing/navigate/move/tile/surroundings.hpp"

namespace wayfare::pathing::detail {

inline constexpr AgentIndex nobody = ~AgentIndex{0};

/// How far off the end of a paused stride is put: some years.
inline constexpr Time pause_length = Time{1} << 58;

/// A step or a link that a solid agent takes at an even pace. One that stands has the same tile at
/// both ends.
struct Stride {
    Point from;
    Point to;
    Time start = 0;
    Time end = 0;
    std::int8_t direction = -1;  ///< -1 for a link.
    std::uint8_t width = 0;      ///< 0 for an agent that takes up no room.

    bool is_under_way() const { return from != to; }
    /// Whether its agent is paused, or has to wait for one that is.
    bool is_suspended(Time now) const { return is_under_way() && end - now > pause_length / 2; }
    Rect body_at(Point tile) const {
        const int behind = (width - 1) / 2;
        return {tile.x - behind, tile.y - behind, width, width};
    }
    /// All that the body passes over, but for a link's first end.
    Rect sweep() const {
        return width == 1 || direction < 0 ? body_at(to) : enclosing(body_at(from), body_at(to));
    }
};

/// Which tiles solid agents take up.
///
/// An agent *holds* the tiles that its stride ends on, and no tile has two holders. It is the
/// *leaver* of those that it is on its way out of. Another may enter those at once if it does not
/// turn back across the leaver's way, and ends its stride no sooner. It is then never ahead of the
/// leaver, so their centres stay at least the square root of a half apart. Otherwise, and where
/// diagonals cross, it starts when the other has ended. No other two strides between tiles can come
/// nearer than that.
class Occupancy {
public:
    /// Empties it, for a map of this size.
    void reset(Extent map);
    /// Call it before any agent below this number is seated or asked about.
    void make_room_for(std::size_t agents) { strides_.resize(agents); }

    const Stride& stride_of(AgentIndex index) const { return strides_[index]; }
    bool is_seated(AgentIndex index) const {
        return index < strides_.size() && strides_[index].width > 0;
    }
    AgentIndex holder(Point tile) const { return cell(tile).holder - 1; }
    AgentIndex leaver(Point tile) const { return cell(tile).leaver - 1; }
    /// Lends a tile with no holder to a driven agent, or with `nobody` takes it back.
    void lend(Point tile, AgentIndex index) { cell(tile).holder = index + 1; }
    /// The direction in which a tile was last left, if that was after `time`; or -1.
    int trail_on(Point tile, Time time) const {
        return cell(tile).left_at > std::max(0.0F, static_cast<float>(time)) ? cell(tile).left_by
                                                                             : -1;
    }

    /// Calls `visit` with the holder of each tile that is in a stride's way, but for the agent
    /// itself.
    template <typename Visit>
    void for_each_in_the_way(AgentIndex index, const Stride& stride, Visit visit) const {
        for_each_tile(stride.sweep(), [&](Point tile) {
            if (const AgentIndex other = holder(tile); other != nobody && other != index)
                visit(other);
        });
    }

    void warm_up(Point tile) const { prefetch(&cell(tile)); }

    /// Whether nobody is in a stride's way.
    bool is_clear(AgentIndex index, const Stride& stride) const {
        bool clear = true;
        for_each_in_the_way(index, stride, [&](AgentIndex) { clear = false; });
        return clear;
    }
    bool is_free(Rect body) const;
    /// The nearest tile to `tile` where a body of the grid's can stand at once, if any.
    std::optional<Point> nearest_free(const Grid& grid, Point tile);
    void forget_grids() { last_asked_.reset(); }
    void seat(AgentIndex index, Point tile, int width);
    void unseat(AgentIndex index);

    /// Delays and slows a stride, with nobody in its way, as far as its leavers need.
    Stride timed(AgentIndex index, Stride stride) const;
    void begin(AgentIndex index, const Stride& stride);
    void finish(AgentIndex index);
    void set_times(AgentIndex index, Time start, Time end) {
        strides_[index].start = start;
        strides_[index].end = end;
    }

    /// How one agent's stride is timed by another's.
    enum class Tie { none, follows, waits };
    Tie tie_of(AgentIndex index, AgentIndex leader) const;
    /// The others under way whose strides may be tied to an agent's, in either direction.
    std::vector<AgentIndex> striding_near(AgentIndex index) const;

    Extent map() const { return map_; }

    /// `level` is the size of a level. Loading checks that every body is on the map.
    void archive(Archive& io, Rect level, AgentIndex agents, Time now);

private:
    /// Each is an index plus 1.
    struct Cell {
        AgentIndex holder;
        AgentIndex leaver;
        float left_at;
        std::int8_t left_by;
    };

    Cell& cell(Point tile) { return cells_.touch(map_.number_of(tile)); }
    const Cell& cell(Point tile) const { return cells_[map_.number_of(tile)]; }

    Extent map_;
    PagedArray<Cell> cells_;
    std::vector<Stride> strides_;
    // A crowd is seated round one tile, and need not look again at what is taken.
    std::optional<Surroundings> last_asked_;
    std::size_t taken_ = 0;
};

}  // namespace wayfare::pathing::detail
