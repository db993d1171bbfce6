#include "app/overlays/comparer.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/frame_share.hpp"
#include "app/overlays/rulers.hpp"
#include "engine/study/option_text.hpp"

namespace wayfare {
namespace {

/// Offered in turn, as set-ups are added.
constexpr std::array<pathing::SearchOptions, 4> suggested_set_ups{{
    {},
    {.algorithm = pathing::Algorithm::greedy},
    {.weight = 2},
    {.algorithm = pathing::Algorithm::jps},
}};

}  // namespace

void Comparer::grids_closing() {
    comparison_.reset();
    set_ups_.clear();
}

void Comparer::update(double /*seconds*/) {
    const int panes_before = panes();
    keep_comparing();
    if (panes() != panes_before) debugger_.show_trip();
}

void Comparer::keep_comparing() {
    const std::optional<WatchedTrip> trip = debugger_.trip();
    if (debugger_.mode() != DebugMode::comparing || !trip) return comparison_.reset();
    if (set_ups_.empty()) {
        set_ups_ = {trip->options};
        add_set_up();
    }
    const Simulation& simulation = editor_.simulation();
    const pathing::Grid& grid = *simulation.grid(trip->kind);
    if (!comparison_ || grid_ != &grid || movement_ != grid.movement() ||
        was_flat_ != grid.is_flat()) {
        comparison_.emplace(grid, guide_options(simulation.settings()));
        grid_ = &grid;
        movement_ = grid.movement();
        was_flat_ = grid.is_flat();
        running_.clear();
    }
    // A round under way runs to its end, or painting without pause would never show one.
    if (running_ != set_ups_ || trip_ != *trip ||
        (comparison_->done() && version_ != grid.version())) {
        start(*trip);
    }
    advance_for_a_frame(*comparison_, editor_.frame());
}

void Comparer::start(const WatchedTrip& trip) {
    const pathing::Grid& grid = *editor_.simulation().grid(trip.kind);
    trip_ = trip;
    running_ = set_ups_;
    version_ = grid.version();
    std::vector<Contender> watched;
    for (std::size_t i = 0; i < set_ups_.size(); ++i) {
        marks_[i].reset(grid.bounds());
        watched.push_back({set_ups_[i], &marks_[i]});
    }
    comparison_->start({trip.from, trip.to}, watched);
}

void Comparer::add_set_up() {
    const auto unused = [&](const pathing::SearchOptions& options) {
        return std::ranges::find(set_ups_, options) == set_ups_.end();
    };

    set_ups_.push_back(*std::ranges::find_if(suggested_set_ups, unused));
}

int Comparer::panes() const {
    return comparison_ ? static_cast<int>(running_.size()) : 0;
}

void Comparer::draw_pane(const MapPainter& painter, int pane) {
    if (pane >= panes()) return;
    const Standing& standing = comparison_->standings()[pane];
    marks_[pane].draw(painter);
    if (standing.result) painter.route(standing.result->path, colours::route, 3);
    debugger_.draw_ends(painter);

    const Rect view = painter.camera().viewport;
    const Location top = painter.camera().to_map(Spot(view.x + view.width / 2.0F, view.y));
    const char* const state = standing.refusal         ? " (refused)"
                              : standing.awaits_guides ? " (studying the map)"
                                                       : "";
    painter.label(top, letter_of_set_up(pane) + ":  " + describe(running_[pane]) + state,
                  standing.refusal ? colours::bad : colours::white, -36);
    draw_rulers(painter);
}

}  // namespace wayfare
