#pragma once

#include "pathing/navigate/move/queue_counter.hpp"
#include "pathing/navigate/move/route/route_mover.hpp"
#include "pathing/navigate/move/solid_mover.hpp"
#include "pathing/navigate/navigator.hpp"
#include "pathing/navigate/orders/order_book.hpp"
#include "pathing/navigate/plan/edit_watcher.hpp"

namespace wayfare::pathing {

/// The parts of a Navigator. A frame is in frame.cpp, and the calls are in navigator.cpp.
struct Navigator::State {
    State(Extent map, const NavigatorSettings& its_settings,
          std::shared_ptr<detail::Workers> its_workers);

    bool has_kind(KindHandle kind) const {
        return kind.index < kinds.size() && kinds[kind.index] && kinds[kind.index]->handle == kind;
    }
    /// Throws unless the handle is live.
    detail::AgentIndex index_of(AgentHandle agent) const;
    detail::Kind& kind_of(KindHandle kind) const;
    /// Makes a kind in a slot.
    void put_kind(KindHandle handle, const Grid& grid);
    /// Throws if a grid has changed its size.
    void check_sizes() const;
    /// Null while the agent's grid has been reset, and the movers know nothing of that.
    const detail::Mover* mover_of(detail::AgentIndex index) const;

    /// Every call that changes an agent starts with this.
    void notice_edits();
    /// Gives an agent the mover that its control and the settings call for.
    void choose_mover(detail::AgentIndex index);
    void drop_solid_mover();
    /// Makes or drops the SolidMover, and tells it of the agents that were put somewhere.
    void seat_solid_agents();
    /// Passes a mover's reports to the planner, until it has no more.
    void run(detail::Mover& mover);
    /// Throws unless the agent can take the order, and readies it for that.
    detail::AgentIndex check(AgentHandle agent, const Order& order);
    void remove(detail::AgentIndex index);
    void set_pace(detail::AgentIndex index, double speed, detail::Control control);
    /// The game has placed or ordered an agent, so at speed 0 it drives it from now on.
    void take_over(detail::AgentIndex index);
    void report(detail::AgentIndex index, Point position);
    Work advance(const Frame& frame);

    /// All but the settings and the grids, which are there already, as are the kinds. `former` is
    /// the state that this one is loaded in place of, if any. A rewind takes its memory.
    void archive(detail::Archive& io, State* former);

    Rect bounds;  ///< Of level 0.
    NavigatorSettings settings;
    std::shared_ptr<detail::Workers>
        workers;  ///< The state that is restored over this one keeps them.
    detail::Agents agents;
    detail::Kinds kinds;
    std::uint32_t kinds_added = 0;
    detail::Planner planner;
    detail::EditWatcher edit_watcher;
    detail::OrderBook order_book;
    detail::RouteMover route_mover;
    std::unique_ptr<detail::SolidMover> solid_mover;  ///< While agents are solid.
    detail::QueueCounter queue_counter{agents};

    std::vector<AgentEvent> events;
    std::vector<Point> tiles_entered;
    /// The length of the last snapshot with plans, so that the next need not be moved as it grows.
    std::size_t snapshot_size = 0;
    std::size_t checkpoint_size = 0;  ///< The same for a checkpoint.

private:
    bool finds_room(detail::AgentIndex index, Point tile);
    Work unbudgeted_share(Work budget, Work parts) const;
    Work move_agents(detail::Time duration, Work budget);
    Work carry_on_orders(detail::Time duration, Work budget);
    std::vector<detail::BudgetSplitter::Task> tasks();
    template <typename Run>
    detail::Spent for_kinds_in_turn(Budget budget, Run run);

    detail::BudgetSplitter splitter_;
    Work work_between_frames_ = 0;
    std::size_t turn_ = 0;
};

}  // namespace wayfare::pathing
