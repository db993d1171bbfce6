#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pathing/navigate/move/steer/body.hpp"
#include "pathing/navigate/move/steer/course.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// What a SteeringMover is doing with an agent.
enum class Mode : std::uint8_t {
    absent,   ///< It takes up no room: the slot is free, or the agent is walled in.
    fixed,    ///< Others avoid it, but it is not steered: the game drives it.
    asleep,   ///< It stands, and nobody is near enough to push it, or nobody may.
    crosses,  ///< See Traversal.
    steers,
    lent,  ///< It follows the tile steps of the TileMover.
};

/// How long an agent at rest must keep its place for that to count as progress.
inline constexpr double settling_beats = 24;

/// What all the parts of a SteeringMover share.
struct SteeringCrowd {
    const Agents& agents;
    Walkers& walkers;
    Workers& workers;
    std::vector<Mode> modes{};
    std::vector<Body> bodies{};
    std::vector<Course> courses{};
    std::vector<AgentIndex> woken{};  ///< Sleepers to wake when the velocities are chosen.
    Passages passages{};
    double now = 0;  ///< In seconds, at the start of the step.

    const Grid& grid_of(AgentIndex index) const { return walkers.grid_of(index); }
    const BodyOptions& options_of(AgentIndex index) const { return walkers.body_of(index); }
    /// How hard it is to push.
    double weight_of(AgentIndex index) const {
        const double weight = options_of(index).weight * bodies[index].size * bodies[index].size;
        return agents[index].holds() ? 1e9 : modes[index] == Mode::lent ? 8 * weight : weight;
    }
    /// Whether it is this mover's to move.
    bool steers(AgentIndex index) const { return walkers[index].mover == MoverType::steering; }
    bool is_awake(AgentIndex index) const { return modes[index] >= Mode::steers; }
    /// Whether others must keep clear of it.
    bool takes_room(AgentIndex index) const {
        return modes[index] != Mode::absent && !options_of(index).passes_through;
    }
    bool is_under_way(AgentIndex index) const { return agents[index].state == State::moving; }

    double beats_since(AgentIndex index, double time) const {
        return (now - time) / bodies[index].beat();
    }
    double beats_without_progress(AgentIndex index) const {
        return beats_since(index, courses[index].progress_at);
    }
    /// The same for it and all those that it follows.
    double beats_queue_has_stood(AgentIndex index) const {
        return beats_since(index, std::max(courses[index].progress_at, courses[index].queue_at));
    }
    double beats_late(AgentIndex index) const {
        return courses[index].late_since < 0 ? 0 : beats_since(index, courses[index].late_since);
    }

    /// Whether it has arrived where one spot is as good as the next.
    bool drifts(AgentIndex index) const {
        const Agent& agent = agents[index];
        return courses[index].has_gathered ||
               (!agent.trip.goal.is_tile() && !agent.trip.place &&
                agent.trip.type != Trip::Type::none &&
                agent.trip.goal.contains(grid_of(index), bodies[index].tile));
    }
    /// Whether it is at rest, and goes back to its target when it has been pushed away.
    bool has_place(AgentIndex index) const {
        return agents[index].state == State::arrived && !drifts(index);
    }

    /// Whether it has a place, and has been pushed off that tile.
    bool is_astray(AgentIndex index) const {
        return has_place(index) && bodies[index].tile != Point(walkers[index].target);
    }
    /// Whether it has not been astray for a while. Two that push each other from their places by
    /// turns are getting nowhere.
    bool has_settled(AgentIndex index) const {
        return beats_since(index, courses[index].astray_at) > settling_beats;
    }

    /// Whether it is at rest, and others are pushing past it.
    bool lets_others_by(AgentIndex index) const {
        return modes[index] == Mode::steers &&
               now < courses[index].passed_at + bodies[index].beat() && has_place(index) &&
               agents[index].yields();
    }

    /// The tile at its cursor, or its own on a flow field, or else its place.
    Point start_of_corridor(AgentIndex index) const {
        const Corridor& corridor = walkers[index].corridor;
        if (corridor.route() != nullptr) return corridor.route()->tile(corridor.cursor());
        return corridor.field() != nullptr ? bodies[index].tile : Point(walkers[index].target);
    }
    /// Along its detour and its route; 0 with no route.
    double steps_to_go(AgentIndex index) const {
        const Corridor& corridor = walkers[index].corridor;
        const Course& course = courses[index];
        if (corridor.route() == nullptr) return 0;
        const auto done = course.detour.empty() ? corridor.cursor()
                                                : course.rejoins_at + 1 - std::ssize(course.detour);
        return static_cast<double>(corridor.route()->last() - done);
    }

    /// Calls `visit` with each, on all threads if there are many. It may change only what is that
    /// one's.
    template <typename Visit>
    void in_parallel(std::span<const AgentIndex> listed, Visit visit) const {
        constexpr std::size_t batch = 1024;
        workers.run(static_cast<int>((listed.size() + batch - 1) / batch), [&](int number) {
            const std::span<const AgentIndex> rest = listed.subspan(number * batch);
            for (const AgentIndex index : rest.first(std::min(batch, rest.size()))) visit(index);
        });
    }

    /// Keeps it awake for a while, since another may push it.
    void stir(AgentIndex index) {
        if (is_awake(index)) {
            courses[index].stirred_at = now;
        } else if (agents[index].yields()) {
            woken.push_back(index);
        }
    }
    void wake(AgentIndex index) {
        if (modes[index] != Mode::asleep || agents[index].paused()) return;
        modes[index] = Mode::steers;
        Course& course = courses[index];
        if (has_settled(index)) {
            course.progress_at = now;
            course.headway = {};
        }
        course.aimed_at = course.stirred_at = now;
        course.aim_again_at = 0;
    }
    /// Has it choose its aim afresh, and drop any detour.
    void redirect(AgentIndex index) {
        courses[index].aim_again_at = 0;
        courses[index].detour.clear();
    }
    /// Works out what follows from its kind, its speed and the tile under it.
    void fit(AgentIndex index);
    /// Moves a body, and tells the Walkers.
    void put(AgentIndex index, Vec position);
};

}  // namespace wayfare::pathing::detail
