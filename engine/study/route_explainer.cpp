#include "engine/study/route_explainer.hpp"

#include <utility>

#include <algorithm>

#include "pathing/route/price.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

using pathing::Algorithm;

/// A difference below this share is rounding.
constexpr double negligible = 1e-4;

/// Why the best route is not the straight line.
Cause cause_of_best(const Explanation& explanation) {
    if (explanation.route.links > 0) return Cause::links;
    if (explanation.straight.blocked) return Cause::walls;
    const bool cheaper = explanation.route.cost * (1 + negligible) < explanation.straight.cost;
    return cheaper ? Cause::cheaper_detour : Cause::direct;
}

bool meets_timed_door(const pathing::Grid& grid, std::span<const Point> path) {
    return std::ranges::any_of(grid.doors(), [&](const pathing::Door& door) {
        return door.timetable && std::ranges::any_of(path, [&](Point tile) {
                   return !intersection(door.area, grid.body_at(tile)).empty();
               });
    });
}

}  // namespace

RouteExplainer::RouteExplainer(const Simulation& simulation, AgentId agent,
                               std::optional<Point> via)
    : simulation_(simulation), via_(via), route_(simulation.route_of(agent)) {
    const std::optional<AgentView> view = simulation.find_agent(agent);
    if (!route_.tiles.empty()) {
        grid_ = simulation.grid(view->kind);
        // Where many tiles would do, the question is about the way to the one that it has chosen.
        const Order order = simulation.orders_of(agent).front();
        const Point end = route_.tiles.back();
        goal_ = order.group || (order.type == OrderType::go && order.goal.contains(*grid_, end))
                    ? end
                    : view->goal;
    }
    if (route_.tiles.empty() || route_.tiles.front() == goal_) {
        step_ = Step::finished;
        return;
    }
    begin(view->kind);
    // Every line starts where the agent is next free to turn.
    route_.points.erase(route_.points.begin());
    // The search does not know which way the agent faces, and so turns round for nothing.
    first_turn_ = 4 * grid_->movement().turn_cost;
    if (const auto plans = simulation.plans_of(agent); !plans.empty()) plan_ = plans.back();
}

RouteExplainer::RouteExplainer(const Simulation& simulation, AgentRoute route,
                               std::optional<Point> via)
    : simulation_(simulation), grid_(simulation.grid()), via_(via), route_(std::move(route)) {
    if (route_.tiles.size() < 2) {
        step_ = Step::finished;
        return;
    }
    goal_ = route_.tiles.back();
    begin(0);
}

void RouteExplainer::begin(KindId kind) {
    guides_ = simulation_.guides(kind);
    version_ = grid_->version();
    smoothing_ = smoothing_for(simulation_.kinds()[kind], simulation_.settings());
    // Options that today's rules refuse are of a plan older than those rules.
    planned_exactly_ = pathing::refusal(route_.planned_with, *grid_) ||
                       pathing::promise_of(route_.planned_with, grid_->movement()).exact();
}

pathing::Work RouteExplainer::advance(pathing::Work budget) {
    pathing::Work spent = 0;
    while (!done() && spent < budget) {
        if (step_ == Step::conclusion) {
            conclude();
        } else if (search_ || begin_search()) {
            spent += search_->advance(budget - spent);
            if (!search_->done()) break;
            results_[step_] = search_->result();
            search_.reset();
        }
        step_ = static_cast<Step>(step_ + 1);
    }
    return spent;
}

/// Starts this step's search, and returns whether it needs one.
bool RouteExplainer::begin_search() {
    pathing::SearchOptions options{.heuristic = pathing::Heuristic::landmarks};
    pathing::Query query{.from = route_.tiles.front(), .to = goal_};
    if (step_ == Step::as_planned || step_ == Step::afresh) {
        if (planned_exactly_ || !route_.older_than_edit || !plan_) return false;
        options = route_.planned_with;
        if (step_ == Step::as_planned) query.from = plan_->from;
    } else if (step_ != Step::best) {
        if (!via_) return false;
        (step_ == Step::to_via ? query.to : query.from) = *via_;
    }
    search_ = pathing::make_search(*guides_, options);
    search_->start(query);
    return true;
}

/// The price of what these steps found, end to end, in the shape that the agent would give it.
/// Nothing unless all of it can still be walked.
std::optional<PricedLine> RouteExplainer::line_of(std::initializer_list<Step> legs) const {
    const Settings& settings = simulation_.settings();
    pathing::Smoothing shape = smoothing_;
    if (shape == pathing::Smoothing::none && settings.search.algorithm == Algorithm::theta) {
        shape = pathing::Smoothing::line;
    }
    std::vector<Location> line{route_.points.front()};
    for (const Step leg : legs) {
        const pathing::Result& result = results_[leg];
        if (result.status != pathing::Status::found || !pathing::price_steps(*grid_, result.path)) {
            return std::nullopt;
        }
        const pathing::Curve curve = pathing::smooth(*grid_, result.path, shape);
        line.insert(line.end(), curve.points.begin(), curve.points.end());
    }
    return price_line(std::move(line), simulation_.world(), *grid_);
}

void RouteExplainer::conclude() {
    const World& world = simulation_.world();
    Explanation found;
    found.planned_with = route_.planned_with;
    found.route = price_line(route_.points, world, *grid_);
    found.route.blocked |= route_.tiles.back() != goal_;
    found.straight = price_line({route_.points.front(), centre_of(goal_)}, world, *grid_);

    const std::optional<PricedLine> searched = line_of({Step::best});
    if (!searched && found.route.blocked) return;
    const bool beaten =
        searched &&
        (found.route.blocked || found.route.cost > searched->cost * (1 + negligible) + first_turn_);
    found.best = beaten ? *searched : found.route;
    found.cause = beaten ? cause_of_loss(found) : cause_of_best(found);
    found.alternative = line_of({Step::to_via, Step::from_via});
    explanation_ = std::move(found);
}

Cause RouteExplainer::cause_of_loss(const Explanation& explanation) const {
    if (route_.head_start) return Cause::head_start;
    if (explanation.route.blocked) return Cause::blocked_by_edit;
    if (planned_exactly_ && meets_timed_door(*grid_, results_[Step::best].path))
        return Cause::timetable;
    const double cost = explanation.route.cost;
    const double loss = cost - explanation.best.cost;
    if (planned_exactly_) {
        const bool edited = route_.older_than_edit || version_ != grid_->version();
        // Smoothing can make up a loss by itself, so the edit must have beaten the plain steps.
        const bool steps_are_cheaper = results_[Step::best].cost < cost;
        return edited && steps_are_cheaper ? Cause::older_than_edit : Cause::shaping;
    }
    const pathing::Result& again = results_[Step::afresh];
    if (again.status == pathing::Status::found && results_[Step::as_planned].cost != plan_->cost &&
        again.cost < cost - loss / 2) {
        return Cause::older_than_edit;
    }
    const pathing::SearchOptions& options = route_.planned_with;
    if (options.algorithm == Algorithm::greedy) return Cause::greedy;
    if (options.weight > 1) return Cause::weight;
    return options.algorithm == Algorithm::sectors ? Cause::hierarchy : Cause::heuristic;
}

}  // namespace wayfare
