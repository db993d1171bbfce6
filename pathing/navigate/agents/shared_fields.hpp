#pragma once

#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "pathing/navigate/agents/walker.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/schedule/budget_splitter.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// A flow field that a crowd follows. It lasts while any agent holds it.
struct SharedField {
    SharedField(const Grid& grid, Point goal) : field(grid, goal) {}

    /// Whether the field knows a way from `tile`.
    bool reaches(Point tile) const { return tile == field.goal() || field.next(tile); }
    /// Like reaches(), but a wall may have closed the first step since.
    bool knew_a_way_from(Point tile) const;

    FlowField field;
    std::deque<Ticket> waiting;  ///< The requests of agents that it has not reached yet.
    /// Smoothed pieces of its ways, by the tile that they start from.
    std::map<Point, std::shared_ptr<const Route>> pieces;

    void archive(Archive& io);
};

/// The flow fields of one kind: one for each goal that enough agents share, as memory allows.
class SharedFields {
public:
    explicit SharedFields(const Grid& grid) : grid_(grid) {}

    /// The field for one of so many `travellers` to `goal`, or null if they should search.
    std::shared_ptr<SharedField> field_for(Point goal, int travellers, bool changing_over,
                                           const NavigatorSettings& settings);

    /// Null if none is kept.
    std::shared_ptr<SharedField> find(Point goal) const;

    /// Grows and repairs the fields side by side.
    Spent advance(Budget budget, Workers& workers);
    void drop_unused();
    void drop_pieces();

    const std::map<Point, std::shared_ptr<SharedField>>& all() const { return fields_; }

    void archive(Archive& io);

private:
    const Grid& grid_;
    std::map<Point, std::shared_ptr<SharedField>> fields_;
    std::size_t turn_ = 0;
};

/// Whether crowds share fields under these options. A field knows nothing of turn costs and
/// timetables.
bool allows_fields(const SearchOptions& options, const Grid& grid);

/// The path along which a field leads from `tile`, for at most `most` steps.
std::vector<Point> trace(const FlowField& field, Point tile, std::int64_t most);

/// The whole path along which it led before the edits that it has yet to repair.
std::vector<Point> last_known_way(const FlowField& field, Point tile);

/// The next stretch of a field's way from `tile`, smoothed. It ends just inside a block of the map,
/// where the ways of a crowd have mostly merged, so few such pieces serve them all.
Route smoothed_piece(const Grid& grid, const FlowField& field, Point tile, Smoothing smoothing,
                     Work& work);

}  // namespace wayfare::pathing::detail
