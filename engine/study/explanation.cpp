#include "engine/study/explanation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

std::string loss_of(const Explanation& explanation) {
    return fmt::format("This route costs {} more than the best.",
                       percentage(explanation.route.cost / explanation.best.cost - 1));
}

}  // namespace

std::string verdict_of(const Explanation& explanation) {
    const PricedLine& route = explanation.route;
    const PricedLine& straight = explanation.straight;
    switch (explanation.cause) {
        case Cause::direct:
            return "This is the best route. Nothing is gained by going straighter, as far as the "
                   "rules of movement allow it.";
        case Cause::cheaper_detour:
            return fmt::format(
                "The detour really is cheaper: it is {} longer than the straight line, and costs "
                "{} less.",
                percentage(route.length / straight.length - 1),
                percentage(1 - route.cost / straight.cost));
        case Cause::links:
            return fmt::format("This is the best route. It takes {} link{}.", route.links,
                               route.links == 1 ? "" : "s");
        case Cause::timetable:
            return "The cheapest way leads through a door with a timetable, but going round is "
                   "quicker than waiting for it.";
        case Cause::walls:
            return "This is the best route. The straight line is blocked for this kind of agent.";
        case Cause::weight:
            return fmt::format("The weight of {:g} skipped a better way. {}",
                               explanation.planned_with.weight, loss_of(explanation));
        case Cause::heuristic:
            return fmt::format("The {} heuristic overestimates here, and skipped a better way. {}",
                               title_of(explanation.planned_with.heuristic), loss_of(explanation));
        case Cause::greedy:
            return "Greedy search ignores costs, and skipped a better way. " + loss_of(explanation);
        case Cause::hierarchy:
            return "The hierarchy of sectors, chosen for speed, skipped a better way. " +
                   loss_of(explanation);
        case Cause::older_than_edit:
            return "The plan is older than an edit of the map or its costs. " +
                   loss_of(explanation);
        case Cause::blocked_by_edit:
            return "The plan is older than an edit that blocked it. The agent walks as far as it "
                   "can until it has a new one.";
        case Cause::head_start:
            return "This is only a head start: so many agents want routes that it walks towards "
                   "its goal until its turn comes.";
        case Cause::shaping:
            return "The search was exact, but another route smooths better, or this one was joined "
                   "to an earlier plan. " +
                   loss_of(explanation);
    }
    return {};
}

pathing::Smoothing smoothing_for(const Kind& kind, const Settings& settings) {
    const bool finds_own_way = settings.steer || (settings.solid && !kind.body.passes_through);
    return finds_own_way ? pathing::Smoothing::none : settings.smoothing;
}

std::string words_for(PlanReason reason) {
    switch (reason) {
        case PlanReason::new_goal:
            return "A new goal";
        case PlanReason::blocked:
            return "Its route was blocked";
        case PlanReason::dearer:
            return "Its route became dearer";
        case PlanReason::shortcut:
            return "A possible shortcut";
        case PlanReason::settings:
            return "New settings";
        case PlanReason::woken:
            return "Its goal came within reach";
        case PlanReason::displaced:
            return "It was painted over";
        case PlanReason::timetable:
            return "A door's timetable";
        case PlanReason::asked:
            return "It was asked to";
    }
    return {};
}

std::string percentage(double share) {
    const double size = std::abs(share);
    const int decimals = size < 0.00005 || size >= 0.0995 ? 0 : size >= 0.001 ? 1 : 2;
    return fmt::format("{:.{}f}%", size < 0.00005 ? 0 : 100 * share, decimals);
}

}  // namespace wayfare
