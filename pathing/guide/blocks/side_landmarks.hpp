#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "pathing/grid/pages.hpp"
#include "pathing/guide/blocks/side_search.hpp"
#include "pathing/guide/landmark_plan.hpp"

namespace wayfare::pathing::detail {

/// The cost from every node on the blocks' sides to a few landmarks: a column for each. Where
/// the way back can cost more than the way there, every other column holds the costs from its
/// landmark instead.
///
/// A column gives lower bounds as long as no way between two nodes costs less than their values
/// differ. So it stays in use while costs only rise. Once some fall, it still bounds the routes
/// that keep out of the cheapened() blocks. It is *renewed* by searching afresh, aside, and
/// swapping that in, which works under a moving brush too. But if the cheapened blocks lie all over
/// the map, few routes keep out of them. Then it is *repaired*: a search from those blocks lowers
/// just the values that have become too high.
class SideLandmarks {
public:
    using Value = std::int32_t;
    static constexpr int most_columns = 32;
    static std::size_t column_memory(const BlockLayout& layout) {
        return sizeof(Value) * block_side * layout.sides();
    }

    struct Column {
        std::vector<Point> tiles;  ///< The landmarks: one in each sizeable region.
        Distance unit = 0;         ///< What its values count in; 0 until it has any.
        Value slack = 0;  ///< By rounding, two values may differ by so much more than a way costs.
        Distance highest = 0;  ///< Of its nodes' costs.
        Value unknown =
            0;  ///< The value of nodes that cannot reach a landmark, or only too dearly.
        bool whole = false;          ///< Whether no node was too dear.
        Version version = 0;         ///< Of the grid that it was searched on.
        Version repaired = 0;        ///< It allows for the edits up to this.
        std::uint64_t revision = 0;  ///< Counts the changes to its values.
        /// Backward, it holds the costs to the landmarks, and forward those from them.
        Way way = Way::backward;
        std::map<Point, Value> ports{};  ///< Those that reach a landmark.

        Value at_port(Point tile) const {
            const auto found = ports.find(tile);
            return found != ports.end() ? found->second : unknown;
        }
    };

    SideLandmarks(const Grid& grid, const Blocks& blocks, int columns);
    ~SideLandmarks();

    /// Reads the grid's latest edits, and returns whether any made it cheaper.
    bool follow_edits();
    /// Whether those were few enough for a column to be of use that was searched before them.
    bool survived_last_edits() const { return cheapened_since_ < spoiled_; }
    /// Whether any column has yet to catch up with edits that were scattered.
    bool is_behind() const;
    /// Repairs the columns that are behind, or renews those that are too far behind, and if it
    /// `renews_all`, every column that is not current. The blocks must be ready, and the edits
    /// followed.
    Work advance(Work budget, Workers& workers, bool renews_all);
    bool ready() const { return current_columns() == std::ssize(columns_); }
    double progress() const;
    std::size_t memory() const { return values_.size() * sizeof(Value); }

    std::span<const Column> columns() const { return columns_; }
    /// A bit for each column that gives lower bounds on the grid as it is now.
    std::uint32_t usable() const;
    /// Those that do so outside the cheapened() blocks, while those are few.
    std::uint32_t usable_elsewhere() const;
    /// In order.
    std::span<const int> cheapened() const { return cheapened_; }
    /// A column's values along one side.
    const Value* values(int side, int column) const {
        return values_.data() + place_of(side, column);
    }

    void archive(Archive& io);

private:
    struct Lane;

    std::size_t place_of(int side, int column) const {
        return (side * columns_.size() + column) * block_side;
    }
    std::uint32_t columns_since(Version version) const;
    void note_cheapened(Rect area);
    void forget_cheapened_until(Version version);
    void forget_needless_cheapened();
    std::ptrdiff_t current_columns() const;
    /// Every second column keeps up, which guides nearly as well for half the work.
    bool is_behind(int number, const Column& column) const {
        return number % 2 == 0 && column.repaired < scattered_;
    }
    bool can_repair(const Column& column) const;
    std::optional<int> choose_column(bool renews_all);
    Work begin_column(Lane& lane, int number);
    SideSearch::Known known_of(const Lane& lane) const;
    Work run(Lane& lane, Work budget);
    void measure_side(Lane& lane) const;
    void choose_unit(Column& column) const;
    void write_side(Lane& lane);
    void write_repaired_side(Lane& lane);
    Value* values_to_write(Lane& lane, int side);
    void archive_values(Archive& io);

    const Grid& grid_;
    const Blocks& blocks_;
    std::vector<Column> columns_;
    PagedArray<Value> values_;                  // Never written for an empty level.
    std::vector<std::unique_ptr<Lane>> lanes_;  // Only while there is work for them.
    LandmarkPlan plan_;
    Version planned_ = 0;
    Version followed_;
    Version spoiled_ = 0;  // Columns older than this may overestimate.
    Version cheapened_since_;
    Version scattered_ = 0;  // When a cost last fell far from where one fell before.
    Rect last_cheapened_;
    std::vector<int> cheapened_;
    std::vector<Version> cheapened_at_;  // When each of those last was.
    int turn_ = 0;
};

}  // namespace wayfare::pathing::detail
