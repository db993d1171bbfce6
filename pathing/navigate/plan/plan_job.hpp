#pragma once

#include "pathing/navigate/plan/joining.hpp"
#include "pathing/navigate/plan/kind.hpp"
#include "pathing/schedule/lane.hpp"

namespace wayfare::pathing::detail {

/// All but a `plan` give a route to walk for now, and the agent then asks again.
enum class PlanTask {
    plan,
    mend,   ///< Only to take its way round walls.
    rough,  ///< Only to get it a route soon, with no bound on its cost.
};

/// The search for one agent, with all else that can be done for it on a lane's thread: choosing
/// where to start, and joining, shaping and pricing the answer.
class PlanJob final : public Job {
public:
    struct Brief {
        PlanTask task = PlanTask::plan;
        Distance lead = 0;  ///< How far the agent is expected to walk meanwhile.
        bool by_clock = false;
        bool is_last_resort = false;  ///< See RouteEstimate.
        /// The tiles that the route may end on, if not just the target. Only start() reads them.
        std::vector<Point> ends{};
        Smoothing smoothing = Smoothing::none;
        /// Of a whole search. Mending is given up once it takes about as long.
        Work usual_work = 0;
    };

    enum class Outcome {
        new_route,
        old_route,  ///< It is as good.
        missed,     ///< The agent should ask again.
    };

    PlanJob(Ticket its_ticket, const Guides& its_guides, const SearchOptions& its_options,
            const Agents& agents, const Kind& kind, Brief its_brief);

    Work start(SearchBase& search) override;
    Work finish(const Result& result) override;
    /// Between those two.
    void archive(Archive& io);

    Brief brief;
    Time started;
    Goal goal;  ///< Those of the agent when the job was made.
    Point target;
    int origin = 0;  ///< The waypoint of the old route that the search starts at.

    Outcome outcome = Outcome::missed;
    Plan plan;
    Work search_work = 0;
    bool complete = false;  ///< Whether the route goes all the way.
    RouteEstimate estimate;
    Leg leg;
    Survey survey;

private:
    /// What a walker's route costs from waypoint `first` on, if that leads to `end`.
    std::optional<Distance> old_cost(const Walker& walker, int first, Point end, Work& work) const;
    Departure departure_for(const Walker& walker) const;
    Work start_mending(SearchBase& search, const Walker& walker, Point from);
    std::vector<Point> with_rest_of_route(const Walker& walker,
                                          std::span<const Point> mended) const;

    // The waypoints between which the old route is mended.
    int mends_from_ = 0;
    int mends_to_ = 0;

    const Agents& agents_;
    const Kind& kind_;
};

}  // namespace wayfare::pathing::detail
