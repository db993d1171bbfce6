#include "app/panels/comparer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/editor/frame_share.hpp"
#include "app/panels/figure_table.hpp"
#include "app/panels/search_options.hpp"
#include "engine/study/narration.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

constexpr std::array<ui::FigureColumn, 5> standing_columns{{
    {"Set-up", "Click a row to change how it searches.", 0.14F},
    {"Cost", "What its route costs.", 0.3F},
    {"Excess",
     "How much dearer its route is than the best. A route at any angle can beat the best route of "
     "steps.",
     0.51F},
    {"Expanded", "How many tiles it expanded.", 0.75F},
    {"Time", "What the search takes on one core with nobody watching, once its guides are ready.",
     1},
}};

/// Offered in turn, as set-ups are added.
constexpr std::array<pathing::SearchOptions, 4> suggested_set_ups{{
    {},
    {.algorithm = pathing::Algorithm::greedy},
    {.weight = 2},
    {.algorithm = pathing::Algorithm::jps},
}};

std::string letter_of_set_up(std::size_t place) {
    return {static_cast<char>('A' + place)};
}

std::string spell_excess(double excess) {
    return std::abs(excess) < 1e-6
               ? "best"
               : fmt::format("{:+.{}f}%", 100 * excess, std::abs(excess) < 0.01 ? 2 : 1);
}

std::string spell_time(double milliseconds) {
    return fmt::format("{:.{}f} ms", milliseconds,
                       milliseconds < 1     ? 3
                       : milliseconds < 100 ? 1
                                            : 0);
}

std::vector<std::string> cells_of_standing(std::size_t place, const Standing& standing) {
    if (standing.refusal) return {letter_of_set_up(place), "refused"};
    if (!standing.result) return {letter_of_set_up(place), "..."};
    const pathing::Result& result = *standing.result;
    return {letter_of_set_up(place),
            result.path.empty() ? "no route" : spell_cost(result.cost, result.cost < 1000 ? 2 : 0),
            standing.excess ? spell_excess(*standing.excess) : "", ui::grouped(result.expanded),
            standing.milliseconds ? spell_time(*standing.milliseconds) : "..."};
}

}  // namespace

void Comparer::scene_closing() {
    comparison_.reset();
    set_ups_.clear();
    chosen_ = 0;
}

void Comparer::update() {
    const int panes_before = panes();
    keep_comparing();
    if (panes() != panes_before) tab_.show_trip();
}

void Comparer::keep_comparing() {
    const std::optional<WatchedTrip> trip = tab_.trip();
    if (tab_.mode() != DebugMode::comparing || !trip) return comparison_.reset();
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
    advance_for_a_frame(*comparison_);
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
    chosen_ = set_ups_.size();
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
    tab_.draw_ends(painter);

    const Rect view = painter.camera().viewport;
    const Location top = painter.camera().to_map(Spot(view.x + view.width / 2.0F, view.y));
    const char* const state = standing.refusal         ? " (refused)"
                              : standing.awaits_guides ? " (preparing)"
                                                       : "";
    painter.label(top, letter_of_set_up(pane) + ":  " + ui::describe(running_[pane]) + state,
                  standing.refusal ? colours::bad : colours::white, -20);
}

void Comparer::panel(Tab tab) {
    if (tab != Tab::debug || tab_.mode() != DebugMode::comparing || !comparison_) return;
    table();
    chosen_set_up();
    const std::vector<Standing>& standings = comparison_->standings();
    for (std::size_t i = 0; i < standings.size(); ++i) {
        if (!standings[i].refusal) continue;
        ui::note(letter_of_set_up(i) + " is refused: " + *standings[i].refusal + ".", Tone::bad);
    }
    if (std::ranges::any_of(standings, &Standing::awaits_guides)) {
        ui::progress(comparison_->guide_progress(), "Studying the map",
                     "Landmarks and sectors are worked out before the searches that use them.");
    }
}

void Comparer::table() {
    ui::figure_headings(standing_columns);
    const std::vector<Standing>& standings = comparison_->standings();
    for (std::size_t i = 0; i < std::min(standings.size(), set_ups_.size()); ++i) {
        const Standing& standing = standings[i];
        const std::string outcome =
            standing.result ? narrate(*standing.result) : standing.refusal.value_or("");
        if (ui::figure_row("Set-up " + letter_of_set_up(i), standing_columns,
                           cells_of_standing(i, standing),
                           ui::describe(running_[i]) + "\n" + outcome + "\nClick to change it.",
                           standing.refusal ? colours::bad : colours::text, i == chosen_)) {
            chosen_ = i;
        }
    }
}

void Comparer::chosen_set_up() {
    const float width = ui::shared_width(2);
    if (ui::button("Add a set-up", "Compare one more way of searching, up to four.",
                   {.width = width, .enabled = set_ups_.size() < most_set_ups})) {
        add_set_up();
    }
    ui::same_line();
    if (ui::button("Remove " + letter_of_set_up(chosen_), "Take the chosen set-up out.",
                   {.width = width, .enabled = set_ups_.size() > 1})) {
        set_ups_.erase(set_ups_.begin() + chosen_);
        chosen_ = std::min(chosen_, set_ups_.size() - 1);
    }
    ui::heading("Set-up " + letter_of_set_up(chosen_));
    ui::search_options(set_ups_[chosen_], [this](const pathing::SearchOptions& tried) {
        return pathing::refusal(
            tried, *editor_.simulation().grid(tab_.trip().value_or(WatchedTrip{}).kind));
    });
}

}  // namespace wayfare
