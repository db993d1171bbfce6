#include "pathing/navigate/move/tile/driven_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int longest_course = 8 * units_per_tile;

double length_of_span(Point span) {
    return std::sqrt(static_cast<double>(squared_distance(span, {})));
}

/// A jump is a teleport, and tells nothing of what comes next.
Point course_after(Point moved, Time duration) {
    constexpr double seconds_ahead = 0.75;
    const double length = length_of_span(moved);
    if (length == 0 || length > 2 * units_per_tile) return {};
    const double scale = std::min(seconds_ahead / seconds_of(duration), longest_course / length);
    return {static_cast<int>(moved.x * scale), static_cast<int>(moved.y * scale)};
}

}  // namespace

void DrivenBodies::add(AgentIndex index) {
    all_.try_emplace(index, Body{crowd_.agents.place(index).position()});
}

std::vector<AgentIndex> DrivenBodies::begin_frame() {
    const Agents& agents = crowd_.agents;
    std::erase_if(all_, [&](const auto& entry) {
        return !agents.exists(entry.first) || !agents[entry.first].driven();
    });
    const Time duration = agents.now() - std::exchange(seen_at_, agents.now());
    for (auto& [index, body] : all_) {
        const Point position = agents.place(index).position();
        if (duration > 0) body.course = course_after(position - body.position, duration);
        body.position = position;
        if (agents[index].state != State::buried) claim(index, body);
    }
    std::vector<AgentIndex> listed;
    listed.reserve(in_the_way_.size());
    for (const auto& [index, driven] : in_the_way_) listed.push_back(index);
    return listed;
}

/// Past the first agent on the course no tile is lent, so that it has somewhere to flee to.
void DrivenBodies::claim(AgentIndex index, const Body& body) {
    const Grid& grid = crowd_.grid_of(index);
    const int parts = static_cast<int>(length_of_span(body.course)) / (units_per_tile / 4) + 1;
    bool has_met_one = false;
    for (int part = 0; part <= parts; ++part) {
        const Point position =
            body.position + Point{body.course.x * part / parts, body.course.y * part / parts};
        if (!grid.is_open(tile_at(position))) return;
        const bool lends = !has_met_one;
        for_each_tile(footprint_at(grid, position), [&](Point tile) {
            const AgentIndex holder = crowd_.occupancy.holder(tile);
            if (holder == nobody && lends) {
                crowd_.occupancy.lend(tile, index);
                lent_.push_back(tile);
            } else if (holder != nobody && crowd_.can_be_moved(holder)) {
                in_the_way_.try_emplace(holder, index);
                has_met_one = true;
            }
        });
    }
}

void DrivenBodies::end_frame() {
    for (const Point tile : std::exchange(lent_, {})) crowd_.occupancy.lend(tile, nobody);
    in_the_way_.clear();
}

AgentIndex DrivenBodies::bearing_down_on(AgentIndex index) const {
    const auto found = in_the_way_.find(index);
    return found == in_the_way_.end() ? nobody : found->second;
}

/// It falls with the distance from the line that the driven agent is on, and less so along it.
int DrivenBodies::intrusion(AgentIndex driven, const Grid& grid, Point tile) const {
    const Body& body = all_.at(driven);
    const int own_width = crowd_.grid_of(driven).body_width();
    const auto shift = static_cast<int>(
        (middle_offset(grid.body_width()) - middle_offset(own_width)) * units_per_tile);
    const Point apart = Waypoint{tile}.position() + Point{shift, shift} - body.position;
    const double length = length_of_span(body.course);
    const auto x = static_cast<double>(apart.x);
    const auto y = static_cast<double>(apart.y);
    const double ahead = length > 0 ? (x * body.course.x + y * body.course.y) / length : 0;
    const double clearance =
        ahead > 0 ? std::abs(x * body.course.y - y * body.course.x) / length + ahead / 16
                  : length_of_span(apart);
    const int enough = (own_width + grid.body_width() + 1) * units_per_tile / 2;
    return static_cast<int>(std::max(0.0, enough - clearance));
}

void DrivenBodies::archive(Archive& io, Time now) {
    io.within(seen_at_, 0, now);
    const auto is_listed = [&](std::size_t index) {
        return all_.contains(static_cast<AgentIndex>(index));
    };
    io.sparse(crowd_.agents.slots(), is_listed, [&](std::size_t index) {
        Body& body = all_[static_cast<AgentIndex>(index)];
        io(body.position, body.course);
        const Rect reach = Rect{}.grown((max_levels + 1) * level_pitch * units_per_tile);
        io.require(reach.contains(body.position) &&
                   Rect{}.grown(2 * longest_course).contains(body.course));
    });
}

}  // namespace wayfare::pathing::detail
