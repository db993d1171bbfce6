#include "app/overlays/blocker_study.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/editor/frame_share.hpp"
#include "app/overlays/footprints.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {

void BlockerStudy::forget() {
    wanted_.reset();
    asked_.reset();
    search_.reset();
    findings_.reset();
}

void BlockerStudy::command_issued(const Command& command) {
    commanded_ = true;
    // A search under way outlasts a stroke, or painting without pause would never show an answer.
    if (!is_one_of<command::Paint>(command)) search_.reset();
    if (is_one_of<command::RemoveKind, command::RemoveLevel>(command)) forget();
}

/// An agent that walks about within its reach has the same answer all the while.
bool BlockerStudy::is_due(const CutOffTrip& trip) const {
    if (!findings_ || commanded_ || world_version_ != editor_.simulation().world_version())
        return true;
    const pathing::Grid& grid = *editor_.simulation().grid(trip.kind);
    return trip.from != asked_->from &&
           !(grid.connected(trip.from, asked_->from) && grid.connected(asked_->from, trip.from));
}

void BlockerStudy::update(double /*seconds*/) {
    const Simulation& simulation = editor_.simulation();
    const std::optional<CutOffTrip> trip = std::exchange(wanted_, std::nullopt);
    const pathing::Grid* const grid = trip ? simulation.grid(trip->kind) : nullptr;
    if (grid == nullptr) return forget();
    if (asked_ && (asked_->agent != trip->agent || asked_->goal != trip->goal)) forget();

    if (!search_ && is_due(*trip)) {
        search_.emplace(*grid, trip->from, trip->goal);
        asked_ = trip;
        commanded_ = false;
        world_version_ = simulation.world_version();
    }
    if (!search_) return;
    advance_for_a_frame(*search_, editor_.frame());
    if (!search_->done()) return;
    Blockers blockers = search_->take_result();
    search_.reset();
    Diagnosis diagnosis =
        diagnose(blockers, simulation.world(), simulation.kinds()[trip->kind], *grid);
    findings_ = {std::move(blockers), std::move(diagnosis)};
    body_width_ = grid->body_width();
}

void BlockerStudy::draw_ground(const MapPainter& painter) {
    if (!findings_) return;
    const FloodMarks& reach = findings_->blockers.reach;
    painter.shade(reach.written().grown(body_width_), [&](Point tile) {
        return under_a_body(reach, tile, body_width_) != 0 ? Ink{colours::in_reach, 0.4} : Ink{};
    });
}

void BlockerStudy::draw(const MapPainter& painter) {
    if (!findings_) return;
    const int level = painter.camera().level;
    for (const Point tile : findings_->diagnosis.gap) {
        if (level_of(tile) == level)
            painter.fill(block_between(tile, tile), {colours::narrow_gap, 0.7});
    }
    constexpr std::size_t most_labels = 6;
    const std::vector<Obstacle>& obstacles = findings_->diagnosis.obstacles;
    for (const Obstacle& obstacle : obstacles) {
        Rect bounds;
        for (const Point tile : obstacle.tiles) {
            const Rect block = block_between(tile, tile);
            bounds = enclosing(bounds, block);
            if (level_of(tile) == level) painter.fill(block, {colours::blocker, 0.75});
            if (painter.tile_size() >= 8) painter.outline(block, 2, colours::white);
        }
        const Location middle{bounds.x + (bounds.width - 1) / 2.0,
                              bounds.y + (bounds.height - 1) / 2.0};
        const float radius =
            0.71F * painter.tile_size() * std::max(bounds.width, bounds.height) + 9;
        painter.ring(middle, radius, 5, {colours::backdrop, 0.7});
        painter.ring(middle, radius, 2.5F, colours::blocker);
        if (obstacles.size() > most_labels) continue;
        std::string words = findings_->diagnosis.gap.empty() ? obstacle.name : "too narrow";
        if (level_of(bounds) != level) words += fmt::format(", on level {}", level_of(bounds));
        painter.label(middle, words, colours::white, radius + 14);
    }
}

}  // namespace wayfare
