#pragma once

#include <deque>
#include <map>
#include <memory>
#include <utility>

#include "pathing/guide/flow_field.hpp"
#include "pathing/navigate/agents/route.hpp"
#include "pathing/navigate/settings.hpp"
#include "pathing/schedule/budget_splitter.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

class SharedFields;

/// A flow field that a crowd follows. It lasts while any agent holds it.
struct SharedField {
    SharedField(const Grid& grid, const Goal& its_goal) : goal(its_goal), field(grid, goal) {}

    /// Whether the field knows a way from `tile`.
    bool reaches(Point tile) const { return field.cost_from(tile).has_value(); }

    Goal goal;
    FlowField field;
    /// What FieldRefiner has made of its ways, by the tile and the heading that they start with.
    std::map<std::pair<Point, int>, std::shared_ptr<const Route>> stretches;

    /// See SharedFields::archive().
    void archive(Archive& io, const SharedFields& owner, Extent map);
};

/// The flow fields of one kind: one for each goal that enough agents share, as memory allows.
class SharedFields {
public:
    explicit SharedFields(const Grid& grid) : grid_(grid) {}

    /// Whether so many travellers to one goal would rather share a field than search.
    bool is_worthwhile(int travellers, bool is_kept, const NavigatorSettings& settings) const;
    /// The field for one of them, or null if they should search.
    std::shared_ptr<SharedField> field_for(const Goal& goal, int travellers, bool changing_over,
                                           const NavigatorSettings& settings);

    /// Grows and repairs the fields side by side.
    Spent advance(Budget budget, Workers& workers);
    void drop_unused();
    void drop_stretches();

    const std::map<Goal, std::shared_ptr<SharedField>>& all() const { return fields_; }

    std::deque<Ticket> waiting;  ///< The requests of agents that their fields have not reached.

    /// `map` is the size that the grid had when the navigator last looked.
    void archive(Archive& io, Extent map);

private:
    static constexpr std::size_t most_fields = 256;

    const Grid& grid_;
    std::map<Goal, std::shared_ptr<SharedField>> fields_;
    std::size_t turn_ = 0;
};

}  // namespace wayfare::pathing::detail
