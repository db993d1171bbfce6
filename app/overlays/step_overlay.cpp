#include "app/overlays/step_overlay.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/study/narration.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

constexpr float least_tile_for_arrows = 22;
constexpr float least_tile_for_numbers = 48;
constexpr float least_tile_for_letters = 72;

/// Four digits, where the decimals allow.
std::string number_for_tile(double value) {
    return spell_cost(value, value < 100 ? 2 : value < 1000 ? 1 : 0);
}

void draw_node_numbers(const MapPainter& painter, const pathing::SearchNode& node) {
    const float tile = painter.tile_size();
    const auto words = [&](const char* letter, double value) {
        return (tile >= least_tile_for_letters ? letter : "") + number_for_tile(value);
    };
    const std::string g = words("g ", node.g);
    const std::string h = words("h ", node.h);
    // g and h share a line, so long numbers are written smaller.
    const float size = std::min({tile * 0.24F, 20.0F, 1.95F * tile / (g.size() + h.size() + 1)});
    const auto [x, y] = centre_of(node.tile);
    painter.text({x - 0.44, y - 0.33}, words("f ", node.f), std::min(tile * 0.27F, 23.0F),
                 colours::white, Align::left);
    painter.text({x - 0.44, y + 0.35}, g, size, colours::text, Align::left);
    painter.text({x + 0.44, y + 0.35}, h, size, colours::text, Align::right);
}

void draw_parent_arrow(const MapPainter& painter, const pathing::SearchNode& node) {
    if (node.parent == node.tile || level_of(node.parent) != level_of(node.tile)) return;
    const Point towards = node.parent - node.tile;
    const double reach = (painter.tile_size() < least_tile_for_numbers ? 0.28 : 0.16) /
                         std::hypot(towards.x, towards.y);
    const auto [x, y] = centre_of(node.tile);
    painter.arrow({x - towards.x * reach, y - towards.y * reach},
                  {x + towards.x * reach, y + towards.y * reach}, 1.6F, {colours::white, 0.9});
}

void draw_step_route(const MapPainter& painter, const Timeline& timeline, int step) {
    const SearchLog& log = timeline.log();
    if (step == log.steps() && timeline.result()) {
        painter.route(timeline.result()->path, colours::route, 3);
    } else {
        painter.route(log.trail_at(step), colours::accent, 2);
    }
    if (step == 0) return;
    const Point tile = log.expanded_at(step).tile;
    if (painter.tile_size() < 12) return painter.ring(centre_of(tile), 8, 2.5F, colours::accent);
    for (const OpenedNode& opening : log.opened_at(step)) {
        painter.outline(block_between(opening.node.tile, opening.node.tile), 2, colours::open_tile);
    }
    painter.outline(block_between(tile, tile), 3, colours::accent);
}

}  // namespace

void draw_step_tiles(const MapPainter& painter, const SearchLog& log, int step) {
    // Numbers need a dark ground. From afar the open tiles are a thin rim, which must be bright.
    const std::array<Ink, 3> inks =
        painter.tile_size() >= least_tile_for_arrows
            ? std::array{Ink{}, Ink{darker(colours::open_tile, 150), 0.8},
                         Ink{darker(colours::closed_tile, 110), 0.72}}
            : std::array{Ink{}, Ink{colours::open_tile, 0.8}, Ink{colours::closed_tile, 0.4}};
    painter.shade(log.seen(),
                  [&](Point tile) { return inks[static_cast<int>(log.listing(tile, step))]; });
}

void draw_step_details(const MapPainter& painter, const Timeline& timeline, int step) {
    std::vector<pathing::SearchNode> nodes;
    if (painter.tile_size() >= least_tile_for_arrows) {
        for_each_tile(painter.visible(), [&](Point tile) {
            const ListedNode listed = timeline.log().at(tile, step);
            if (listed.listing == Listing::unseen) return;
            nodes.push_back(listed.node);
            painter.outline(block_between(tile, tile), 1, {colours::backdrop, 0.35});
        });
    }
    draw_step_route(painter, timeline, step);
    for (const pathing::SearchNode& node : nodes) {
        draw_parent_arrow(painter, node);
        if (painter.tile_size() >= least_tile_for_numbers) draw_node_numbers(painter, node);
    }
}

}  // namespace wayfare
