#include "pathing/guide/flow/flow_search.hpp"

#include "pathing/grid/archive.hpp"
#include "pathing/guide/flow/flow_directions.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

class FlowSearch final : public SearchBase {
public:
    explicit FlowSearch(const Grid& grid)
        : SearchBase(grid, Algorithm::flow_field), directions_(grid) {}

private:
    bool takes_many_goals() const override { return true; }

    void begin(Point from, std::span<const Point> goals) override {
        from_ = from;
        directions_.clear();
        directions_.rewind_queue(cheapest_move(grid()));
        for (const Point goal : goals) {
            directions_.add_goal(grid().tiles().index_of(goal));
            report_opened(grid().tiles().index_of(goal));
        }
    }

    Progress resume(Allowance& allowance, std::vector<Point>& path) override {
        const Index start = grid().tiles().index_of(from_);
        directions_.begin_slice();
        while (allowance.left()) {
            const std::optional<Index> index = directions_.dequeue();
            if (!index) return Progress::exhausted;
            allowance.spend_expansion();
            if (observer() != nullptr) observer()->expanded(describe(*index));
            if (*index == start) {
                path.push_back(from_);
                while (const auto next = directions_.next(path.back())) path.push_back(*next);
                return Progress::arrived;
            }
            directions_.expand(*index, [this](Index improved) { report_opened(improved); });
        }
        return Progress::running;
    }

    void archive_progress(Archive& io) override {
        io(directions_);
        io.tile(from_, grid().extent());
        if (io.checks() && !io.failed()) io.require(directions_.leads_downhill());
    }

    void report_opened(Index index) const {
        if (observer() != nullptr) observer()->opened(describe(index));
    }

    SearchNode describe(Index index) const {
        const Point tile = grid().tiles().point_of(index);
        const double g = to_cost(directions_.label(index));
        return {.tile = tile,
                .parent = directions_.next(tile).value_or(tile),
                .g = g,
                .f = g,
                .backward = true};
    }

    FlowDirections directions_;
    Point from_;
};

}  // namespace

std::unique_ptr<SearchBase> make_flow_search(const SearchParts& parts) {
    return std::make_unique<FlowSearch>(parts.grid);
}

}  // namespace wayfare::pathing::detail
