#include "engine/gfx/tracks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

namespace wayfare {
namespace {

constexpr int ticks_a_point = 3;

void extend_track(Tracks::Track& points, Location to, bool keeps_last) {
    constexpr std::size_t most_points = 3 * ticks_per_second / ticks_a_point;
    constexpr double longest_step = 2;  // In tiles a tick. More is a jump along a link.
    if (!points.empty() &&
        std::hypot(to.x - points.back().x, to.y - points.back().y) > longest_step)
        points.clear();
    if (!keeps_last && points.size() > 1) points.pop_back();
    if (points.size() == most_points) points.erase(points.begin());
    points.push_back(to);
}

}  // namespace

void Tracks::record(const Simulation& simulation, Rect area) {
    constexpr std::size_t most_looked_at = 25'000;
    const std::size_t count = std::min(simulation.agent_count(), most_looked_at);
    std::map<AgentId, Track> before = std::exchange(tracks_, {});
    for (std::size_t i = 0; i < count && tracks_.size() < most_tracks; ++i) {
        if (!area.contains(simulation.tile_of(i))) continue;
        const AgentView agent = simulation.agent(i);
        Track& track = tracks_[agent.id] = std::move(before[agent.id]);
        extend_track(track, agent.drawn_at, simulation.ticks() % ticks_a_point == 0);
    }
}

void Tracks::draw(const MapPainter& painter) const {
    constexpr std::array<Rgb, 5> hues{0xe0218a, 0x1f4fe0, 0xe8590c, 0x7b2fd0, 0x007f8c};
    constexpr std::size_t shades = 4;
    for (const auto& [id, track] : tracks_) {
        const std::size_t steps = track.size() - 1;
        for (std::size_t shade = 0; shade < shades; ++shade) {
            const std::size_t first = steps * shade / shades;
            const std::size_t last = steps * (shade + 1) / shades;
            painter.polyline(std::span(track).subspan(first, last - first + 1), 1.2F,
                             {hues[id % hues.size()], 0.2 * static_cast<double>(shade + 1)});
        }
    }
}

}  // namespace wayfare
