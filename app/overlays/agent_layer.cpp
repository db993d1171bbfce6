#include "app/overlays/agent_layer.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/gfx/terrain/tile_colours.hpp"

namespace wayfare {

void AgentLayer::forget() {
    census_ = {};
    gaits_.clear();
}

const Gait& AgentLayer::gait_of(const AgentView& agent) {
    Gait& gait = gaits_[agent.id];
    gait.follow(agent, editor_.simulation().ticks(), editor_.playback().tick_share(),
                editor_.simulation().settings().steer);
    return gait;
}

void AgentLayer::draw(const MapPainter& painter) {
    constexpr std::size_t most_gaits = 100'000;
    if (gaits_.size() > most_gaits) gaits_.clear();
    census_.update(editor_.simulation(), editor_.document().revision());
    if (is_crowded(painter)) return draw_density(painter);
    gather(painter);
    draw_gathered(painter);
}

bool AgentLayer::is_crowded(const MapPainter& painter) {
    constexpr int most_drawn = 25'000;
    constexpr std::int64_t most_cells = 1 << 22;
    if (editor_.simulation().agent_count() <= most_drawn) return false;
    const Rect map = editor_.world().map.bounds();
    cell_shift_ = 0;
    while (painter.tile_size() * (1 << cell_shift_) < 2 ||
           map.area() >> 2 * cell_shift_ > most_cells)
        ++cell_shift_;
    census_.count_in_cells(map, painter.camera().level, cell_shift_);

    const Rect seen = painter.visible();
    int agents = 0;
    for (int y = seen.y; y < seen.bottom() && agents <= most_drawn; y += 1 << cell_shift_) {
        for (int x = seen.x; x < seen.right(); x += 1 << cell_shift_)
            agents += census_.in_cell_of({x, y});
    }
    return agents > most_drawn;
}

/// The heat runs from one agent in a cell to hundreds.
void AgentLayer::draw_density(const MapPainter& painter) const {
    static const std::array<Ink, 256> inks = [] {
        std::array<Ink, 256> made;
        for (int count = 1; count < 256; ++count) {
            const double level = std::log2(count) / 8;
            made[count] = {heat_colour(level), std::min(0.5 + level, 1.0)};
        }
        return made;
    }();
    painter.shade(
        painter.visible(),
        [&](Point tile) { return inks[std::min(census_.in_cell_of(tile), 255)]; },
        1 << cell_shift_);
}

void AgentLayer::gather(const MapPainter& painter) {
    constexpr std::size_t few = 4;
    gathered_.clear();
    const Simulation& simulation = editor_.simulation();
    const World& world = simulation.world();
    const Camera& camera = painter.camera();
    const Point origin = camera.origin();
    std::vector<AgentLook> by_kind;
    for (const Kind& kind : simulation.kinds())
        by_kind.push_back(
            {figure_of(kind, world.palette), to_rgb(kind.colour),
             agent_radius(painter, kind, simulation.agent_count(), simulation.settings().steer)});

    const Rect near_view = on_level(painter.visible(), 0).grown(census_.is_current() ? 3 : 16);
    const std::vector<AgentId>& selection = editor_.selection().ids();
    // From afar one dot stands for all that it would hide, and the others are not even looked at.
    const bool thins =
        painter.tile_size() <= 2 && census_.tiles().size() > 4000 && world.map.levels() == 1;
    const int cell = std::max(static_cast<int>(4 / painter.tile_size()), 1);
    const int columns = thins ? near_view.width / cell + 1 : 0;
    taken_.assign(thins ? columns * (near_view.height / cell + 1) : 0, false);
    for (std::size_t i = 0; i < census_.tiles().size(); ++i) {
        const Point tile = on_level(census_.tiles()[i], 0);
        if (!near_view.contains(tile)) continue;
        if (thins) {
            auto taken =
                taken_[(tile.y - near_view.y) / cell * columns + (tile.x - near_view.x) / cell];
            if (taken &&
                (selection.empty() || !std::ranges::binary_search(selection, simulation.id_of(i))))
                continue;
            taken = true;
        }
        const AgentView agent = simulation.agent(i);
        const int level = level_of(agent.tile);
        if (level != camera.level && !shows_from(world, agent.tile, camera.level)) continue;

        AgentLook look = by_kind[agent.kind];
        look.doing = doing_of(agent);
        look.jammed = agent.jammed;
        Location at = agent.drawn_at;
        if (look.radius >= AgentArt::figure_radius) {
            const Gait& gait = gait_of(agent);
            at = gait.at();
            look.turn = gait.turn();
            look.stride = gait.stride();
        }
        const bool is_under_bridge = level == camera.level && level + 1 < world.map.levels() &&
                                     shows_from(world, on_level(agent.tile, level + 1), level);
        if (level < camera.level) look.colour = darker(look.colour, 130);

        const Spot centre{static_cast<float>(origin.x + (at.x + 0.5) * camera.zoom),
                          static_cast<float>(origin.y + (on_level(at, 0).y + 0.5) * camera.zoom)};
        // A mark stays within the agent's own room, so that those of a crowd can be told apart.
        float mark = 0;
        if (std::ranges::binary_search(selection, agent.id)) {
            const bool has_room = look.radius >= AgentArt::figure_radius;
            if (has_room || selection.size() <= few)
                mark = has_room ? look.radius : look.radius + 4 * painter.scale();
            if (!has_room) look.colour = colours::accent;
        }
        gathered_.push_back({centre, look, mark, is_under_bridge});
        if (agent.breaks)
            painter.outline({agent.breaks->x, agent.breaks->y, 1, 1}, 2, colours::bad);
    }
}

void AgentLayer::draw_gathered(const MapPainter& painter) {
    // Agents are scattered over the canvas, and each of their rows would be waited for.
    constexpr std::size_t ahead = 3;
    Canvas& canvas = painter.canvas();
    for (std::size_t i = 0; i < gathered_.size(); ++i) {
        const auto& [centre, look, mark, is_under_bridge] = gathered_[i];
        const Point soon = pixel_at(gathered_[std::min(i + ahead, gathered_.size() - 1)].centre);
        canvas.prefetch(Rect{soon.x, soon.y, 1, 1}.grown(static_cast<int>(look.radius) + 2));
        if (mark > 0) {
            canvas.ring(centre, mark, 3.5F * painter.scale(), {colours::backdrop, 0.6});
            canvas.ring(centre, mark, 1.6F * painter.scale(), colours::accent);
        }
        if (is_under_bridge) {
            canvas.disc(centre, look.radius * 0.7F, {darker(look.colour, 130), 0.3});
        } else {
            art_.draw(canvas, centre, look);
        }
    }
}

}  // namespace wayfare
