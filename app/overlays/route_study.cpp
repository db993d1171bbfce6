#include "app/overlays/route_study.hpp"

#include <fmt/format.h>

#include <utility>

#include "app/editor/frame_share.hpp"

namespace wayfare {

void RouteStudy::forget() {
    asked_.reset();
    via_.reset();
    explainer_.reset();
    explanation_.reset();
}

void RouteStudy::command_issued(const Command& command) {
    commanded_ = true;
    const auto* const paint = std::get_if<command::Paint>(&command);
    if (paint == nullptr || paint->one_way) explainer_.reset();
    // Its terrains are numbered as they were.
    if (std::holds_alternative<command::RemoveTerrain>(command)) explanation_.reset();
}

bool RouteStudy::is_due(const Question& question) const {
    constexpr int ticks_between_answers = 10;
    const int patience = editor_.playback().paused() ? 1 : ticks_between_answers;
    return !asked_ || commanded_ || asked_->via != question.via ||
           question.tick >= asked_->tick + patience;
}

void RouteStudy::update(double /*seconds*/) {
    const Simulation& simulation = editor_.simulation();
    if (!std::exchange(wanted_, false) || editor_.selection().size() != 1) return forget();
    const AgentView agent = *simulation.find_agent(editor_.selection().ids().front());
    if (asked_ && (asked_->agent != agent.id || asked_->goal != agent.goal)) forget();

    const Question question{agent.id, agent.goal, via_, simulation.ticks()};
    if (!explainer_ && is_due(question)) {
        explainer_.emplace(simulation, agent.id, via_);
        asked_ = question;
        commanded_ = false;
    }
    if (!explainer_) return;
    advance_for_a_frame(*explainer_, editor_.frame());
    if (!explainer_->done()) return;
    explanation_ = explainer_->explanation();
    explainer_.reset();
}

void RouteStudy::draw_ground(const MapPainter& painter) {
    if (!explanation_) return;
    painter.route(explanation_->straight.line, colours::straight_line, 1.2F);
    // Wide enough to show on both sides of the agent's own route, where they run together.
    painter.route(explanation_->best.line, colours::best_route, 7);
    if (via_ && explanation_->alternative) {
        painter.route(explanation_->alternative->line, colours::alternative);
    }
}

void RouteStudy::draw(const MapPainter& painter) {
    if (!explanation_ || !via_) return;
    const std::optional<PricedLine>& alternative = explanation_->alternative;
    painter.disc(centre_of(*via_), 7, colours::backdrop);
    painter.disc(centre_of(*via_), 5, alternative ? colours::alternative : colours::bad);
    if (alternative) {
        const double more = alternative->cost / explanation_->best.cost - 1;
        painter.label(centre_of(*via_),
                      fmt::format("{:.1f}, {} over the best", alternative->cost, percentage(more)),
                      colours::alternative, 22);
    } else if (!working()) {
        painter.label(centre_of(*via_), "no way through here", colours::bad, 22);
    }
}

}  // namespace wayfare
