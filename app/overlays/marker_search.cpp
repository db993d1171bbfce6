#include "app/overlays/marker_search.hpp"

#include <algorithm>

#include "app/editor/frame_share.hpp"
#include "engine/study/explanation.hpp"
#include "pathing/route/price.hpp"
#include "pathing/route/smoothing.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {

pathing::SearchOptions MarkerSearch::options() const {
    pathing::SearchOptions options = editor_.simulation().settings().search;
    if (options.algorithm == pathing::Algorithm::automatic) {
        options.algorithm = pathing::Algorithm::astar;
    }
    return options;
}

std::optional<std::int64_t> MarkerSearch::fresh_expanded() const {
    if (!fresh_ || !fresh_->done() || searching()) return std::nullopt;
    return fresh_->result().expanded;
}

void MarkerSearch::command_issued(const Command& command) {
    const Simulation& simulation = editor_.simulation();
    if (simulation.settings() != settings_ || simulation.guides() != guides_ ||
        is_one_of<command::SetKind>(command)) {
        search_.reset();
        fresh_.reset();
    }
}

void MarkerSearch::grids_closing() {
    search_.reset();
    fresh_.reset();
    trip_.reset();
    answer_.reset();
    line_.clear();
}

void MarkerSearch::update(double /*seconds*/) {
    const std::optional<Point> from = editor_.annotations().start;
    const std::optional<Point> to = editor_.annotations().goal;
    if (!from || !to) return grids_closing();
    const Simulation& simulation = editor_.simulation();
    const bool moved = !trip_ || trip_->from != *from || trip_->to != *to;
    const bool now_guided = !guides_were_ready_ && simulation.guides()->ready();
    // A search under way runs to its end, or painting without pause would never show a route.
    const bool outdated = !searching() && (version_ != simulation.grid()->version() || now_guided);
    if (!search_ || moved || outdated) start(*from, *to);

    if (awaited_) {
        if (slow_pace_) {
            search_->advance(*slow_pace_);
        } else {
            advance_for_a_frame(*search_, editor_.frame());
        }
        if (search_->done()) take_answer();
    } else if (fresh_) {
        if (!fresh_->done()) advance_for_a_frame(*fresh_, editor_.frame());
    }
}

void MarkerSearch::start(Point from, Point to) {
    const Simulation& simulation = editor_.simulation();
    const pathing::Grid& grid = *simulation.grid();
    repairing_ =
        search_ && trip_->to == to && options().algorithm == pathing::Algorithm::dstar_lite;
    if (!search_) {
        settings_ = simulation.settings();
        guides_ = simulation.guides();
        search_ = pathing::make_search(*guides_, options());
        search_->observe(&marks_);
    }
    // The first search of a trip is slowed to be watched. Later ones answer an edit at once.
    slow_pace_ =
        trip_ ? std::nullopt
              : std::optional(std::clamp<pathing::Work>(grid.bounds().area() / 400, 2, 5'000));
    trip_ = {.from = from, .to = to};
    version_ = grid.version();
    guides_were_ready_ = guides_->ready();
    marks_.reset(grid.bounds());
    fresh_.reset();
    search_->start(*trip_);
    awaited_ = true;
}

void MarkerSearch::take_answer() {
    awaited_ = false;
    answer_ = search_->result();
    const pathing::Grid& grid = *editor_.simulation().grid();
    if (pathing::price_segments(grid, answer_->path)) {
        line_ = pathing::smooth(grid, answer_->path,
                                smoothing_for(editor_.simulation().kinds().front(), settings_))
                    .points;
    } else {
        line_.resize(answer_->path.size());
        std::ranges::transform(answer_->path, line_.begin(), pathing::centre_of);
    }
    if (!repairing_) return;
    fresh_ = pathing::make_search(*guides_, options());
    fresh_->start(*trip_);
}

void MarkerSearch::draw_ground(const MapPainter& painter) {
    if (!drawn_ || !trip_) return;
    if (editor_.preferences().show_explored) marks_.draw(painter);
    painter.route(line_, colours::route, 3);
}

}  // namespace wayfare
