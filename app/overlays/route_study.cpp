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
    return !asked_ || commanded_ || asked_->via != question.via || asked_->cost != question.cost ||
           question.tick >= asked_->tick + patience;
}

std::optional<RouteStudy::Question> RouteStudy::question_about(Subject subject) const {
    const std::int64_t tick = editor_.simulation().ticks();
    if (subject == Subject::selected_agent && editor_.selection().size() == 1) {
        const AgentView agent = editor_.selection().first();
        return Question{agent.id, {}, agent.goal, via_, tick};
    }
    const Annotations& placed = editor_.annotations();
    if (subject != Subject::markers || !placed.goal || !markers_.answer()) return std::nullopt;
    return Question{{}, placed.start, *placed.goal, via_, tick, markers_.answer()->cost};
}

void RouteStudy::start(const Question& question) {
    if (question.agent) {
        explainer_.emplace(editor_.simulation(), *question.agent, via_);
    } else if (!markers_.searching()) {
        const AgentRoute route{{markers_.answer()->path, markers_.line()}, markers_.options()};
        explainer_.emplace(editor_.simulation(), route, via_);
    } else {
        return;
    }
    asked_ = question;
    commanded_ = false;
}

void RouteStudy::update(double /*seconds*/) {
    const std::optional<Question> question = question_about(std::exchange(wanted_, Subject::none));
    if (!question) return forget();
    if (asked_ && (asked_->agent != question->agent || asked_->start != question->start ||
                   asked_->goal != question->goal))
        return forget();

    if (!explainer_ && is_due(*question)) start(*question);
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
    if (!asked_->agent) painter.route(explanation_->route.line, colours::route, 3);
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
