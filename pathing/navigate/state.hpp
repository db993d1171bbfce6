#pragma once

#include "pathing/navigate/move/route/route_mover.hpp"
#include "pathing/navigate/move/tile/tile_mover.hpp"
#include "pathing/navigate/navigator.hpp"
#include "pathing/navigate/plan/edit_watcher.hpp"

namespace wayfare::pathing {

/// The parts of a Navigator. A frame is in frame.cpp, and the calls are in navigator.cpp.
struct Navigator::State {
    State(Extent map, const NavigatorSettings& its_settings,
          std::shared_ptr<detail::Workers> its_workers);

    /// Throws unless the handle is live.
    detail::AgentIndex index_of(AgentHandle agent) const;
    detail::Kind& kind_of(KindHandle kind) const;
    const Grid& grid_of(detail::AgentIndex index) const {
        return kinds[agents.walker(index).kind]->grid;
    }
    /// Throws if a grid has changed its size.
    void check_sizes() const;
    /// Throws if `wanted` cannot work on `grid`.
    static void check_settings(const NavigatorSettings& wanted, const Grid& grid);

    /// Every call that changes an agent starts with this.
    void notice_edits();
    /// Turns solid walking on or off, or starts it afresh.
    void follow_solidity();
    void give(AgentHandle agent, detail::Order order);
    Work advance(const Frame& frame);

    /// All but the settings and the grids, which are there already, as are the kinds. `former` is
    /// the state that this one is loaded in place of, if any.
    void archive(detail::Archive& io, const State* former);

    Rect bounds;  ///< Of level 0.
    NavigatorSettings settings;
    std::shared_ptr<detail::Workers>
        workers;  ///< The state that is restored over this one keeps them.
    detail::Agents agents;
    detail::Kinds kinds;
    std::uint32_t kinds_added = 0;
    detail::Planner planner;
    detail::EditWatcher edit_watcher;
    detail::RouteMover walking;
    std::unique_ptr<detail::TileMover> solid;  ///< While the setting is on.

    std::vector<AgentEvent> events;
    std::vector<Point> tiles_entered;
    std::vector<Holdup> holdups;
    /// The length of the last snapshot with plans, so that the next need not be moved as it grows.
    std::size_t snapshot_size = 0;

private:
    std::vector<detail::BudgetSplitter::Task> tasks();
    template <typename Run>
    detail::Spent for_kinds_in_turn(Budget budget, Run run);

    detail::BudgetSplitter splitter_;
    Work work_between_frames_ = 0;
    std::size_t turn_ = 0;
};

}  // namespace wayfare::pathing
