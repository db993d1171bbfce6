#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>

#include "engine/sim/simulation.hpp"
#include "engine/study/explanation.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// Finds out why an agent takes its route, a slice at a time, and changes nothing.
///
/// A route that is not the best has two suspects: a search that promises less than the best, and
/// an edit since. Where both are possible, the search is run again on today's map. The edit is to
/// blame only if that changes the answer, and planning afresh wins back most of the loss.
///
/// Ticks and Paint commands with no arrow may come between slices. Any other command ends its use,
/// because it reads the simulation's grid and guides.
class RouteExplainer {
public:
    /// With `via`, it also prices the best route through that tile.
    RouteExplainer(const Simulation& simulation, AgentId agent, std::optional<Point> via = {});
    /// The same for a route of the first kind that no agent walks, such as the markers'. It must
    /// have been found on the map as it is.
    RouteExplainer(const Simulation& simulation, AgentRoute route, std::optional<Point> via = {});

    /// Works until it is done or about `budget` is spent, and returns the work spent.
    pathing::Work advance(pathing::Work budget = pathing::unlimited);

    bool done() const { return step_ == Step::finished; }

    /// Once done: the route as it was at the start, priced on the map as it is at the end.
    /// Nothing for an agent that has no way to follow.
    const std::optional<Explanation>& explanation() const { return explanation_; }

private:
    enum Step { best, as_planned, afresh, to_via, from_via, conclusion, finished };

    void begin(KindId kind);
    bool begin_search();
    void conclude();
    std::optional<PricedLine> line_of(std::initializer_list<Step> legs) const;
    Cause cause_of_loss(const Explanation& explanation) const;

    const Simulation& simulation_;
    const pathing::Grid* grid_ = nullptr;
    const pathing::Guides* guides_ = nullptr;
    pathing::Version version_ = 0;
    Point goal_;
    std::optional<Point> via_;
    AgentRoute route_;
    std::optional<PlanRecord> plan_;
    bool planned_exactly_ = true;
    pathing::Smoothing smoothing_ = pathing::Smoothing::none;
    double first_turn_ = 0;  // The most that the route may pay to turn from the agent's heading.

    Step step_ = Step::best;
    std::unique_ptr<pathing::Search> search_;
    std::array<pathing::Result, Step::conclusion> results_;
    std::optional<Explanation> explanation_;
};

}  // namespace wayfare
