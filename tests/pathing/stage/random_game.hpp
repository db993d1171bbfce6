#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "pathing/pathing.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {

/// A navigator with two kinds, and a game that does all it can to them by the roll of its dice.
class RandomGame {
    std::array<Grid, 2> grids_;

public:
    struct Saved {
        std::string snapshot;
        support::Dice dice;
        std::vector<AgentHandle> agents;
        std::optional<KindHandle> carts;
        unsigned style;
        Checkpoint checkpoint{};
    };

    RandomGame(unsigned seed, int threads)
        : grids_{map_for(seed), Grid(1, 1)},
          dice(seed),
          navigator(grids_[0], {.threads = threads}),
          style_(seed) {
        change_settings();
        if (seed % 2 == 1) add_or_remove_carts();
        for (int agent = 0; agent < 24; ++agent) add_agent();
        const Goal meeting = seed % 2 == 0 ? place() : support::random_goal(dice, grids_[0]);
        for (std::size_t agent = 0; style_ % 3 == 0 && agent < agents.size(); ++agent)
            navigator.send(agents[agent], meeting);
    }

    Saved save(Plans plans = Plans::kept) const {
        return {navigator.snapshot(plans), dice, agents, carts_, style_};
    }

    void restore(const Saved& saved, Plans plans = Plans::kept) {
        ASSERT_EQ(navigator.restore(saved.snapshot, take_up(saved), plans), std::nullopt);
    }

    Saved keep() const { return {{}, dice, agents, carts_, style_, navigator.checkpoint()}; }
    void rewind(const Saved& kept) { navigator.rewind(kept.checkpoint, take_up(kept)); }

    /// Returns all that a game can see afterwards.
    std::vector<double> advance() {
        constexpr std::array<Work, 8> budgets{30, 100, 300, 300, 1000, 3000, 3000, 60'000};
        const Work work = navigator.advance(
            {dice.roll(0, 20) / 60.0, budgets[dice.roll(0, style_ % 5 == 1 ? 4 : 7)]});
        const AgentCounts counts = navigator.counts();
        std::vector<double> seen;
        const auto see = [&](auto... numbers) {
            (seen.push_back(static_cast<double>(numbers)), ...);
        };
        see(work, counts.moving, counts.queued, counts.outdated, counts.jammed,
            navigator.tiles_entered().size(), navigator.holdups().size());
        for (const Queue& queue : navigator.queues().queues)
            see(queue.place.x, queue.place.y, queue.waiting.size(), queue.passed, queue.lost);
        for (const AgentEvent& event : navigator.events()) {
            see(event.type, event.agent.index, event.waited, event.plan.expanded, event.tile.x);
            if (event.type == AgentEvent::Type::broke) grids_[0].set(event.tile, Cost{1});
        }
        for (const AgentHandle agent : agents) {
            const AgentStatus status = navigator.status(agent);
            see(status.state, status.location.x, status.location.y, status.cost_paid,
                navigator.route(agent).cost, status.order, status.orders_queued);
        }
        return seen;
    }

    void meddle() {
        for (int deeds = dice.roll(0, 3); deeds > 0; --deeds) {
            const int deed = dice.roll(0, 39);
            if (deed < (style_ % 7 < 3 ? 1 : 10)) edit(grids_[carts_ ? dice.roll(0, 1) : 0]);
            if (deed >= 10 && deed < 28) give_order(any_agent());
            if (deed >= 28 && deed < 31) add_agent();
            if (deed == 31 && agents.size() > 2) remove_agent();
            if (deed == 32) change_settings();
            if (deed == 33) add_or_remove_carts();
            if (deed == 34) grids_[0].fill(around(navigator.tile(any_agent())), Cost::wall());
            if (deed == 35 && dice.roll(0, 2) == 0) change_rules();
            if (deed == 36 && style_ % 4 == 3 && dice.roll(0, 2) == 0) change_levels();
            if (deed == 38 && style_ % 3 == 1 && dice.roll(0, 2) == 0) assign_a_grid();
            if (deed == 39) change_body();
            if (deed == 37 && style_ % 5 == 2) add_timed_door();
        }
        // A gate that keeps shutting makes agents wary.
        const Rect gate{grids_[0].width() / 2, 0, 1, grids_[0].height() - 2};
        if (style_ % 7 == 6) grids_[0].fill(gate, dice.roll(0, 1) == 0 ? Cost::wall() : Cost{1});
    }

    support::Dice dice;
    Navigator navigator;
    std::vector<AgentHandle> agents;

private:
    static Grid map_for(unsigned seed) {
        support::Dice its_dice(seed);
        if (seed % 4 == 3) return support::random_building(its_dice, 70);
        if (seed % 4 == 0) return support::random_grid(its_dice, 16);
        Grid grid(its_dice.roll(40, 130), its_dice.roll(40, 100), Cost{2});
        for (int edit = 0; edit < 30; ++edit) support::random_edit(its_dice, grid);
        return grid;
    }

    /// Takes the game's own state, and returns the grids that the navigator needs.
    std::vector<Grid*> take_up(const Saved& saved) {
        std::tie(dice, agents, carts_, style_) =
            std::tie(saved.dice, saved.agents, saved.carts, saved.style);
        std::vector<Grid*> grids{grids_.data()};
        if (carts_) grids.push_back(&grids_[1]);
        return grids;
    }

    static Rect around(Point tile) { return Rect{tile.x, tile.y, 1, 1}.grown(1); }
    Point place() { return support::random_place(dice, grids_[0]); }
    AgentHandle any_agent() { return agents[dice.roll(0, static_cast<int>(agents.size()) - 1)]; }

    bool any_refuses(const NavigatorSettings& settings) const {
        return std::ranges::any_of(std::span(grids_).first(carts_ ? 2 : 1), [&](const Grid& grid) {
            return refusal(settings.search, grid) || refusal(settings.smoothing, grid.movement());
        });
    }

    void change_settings() {
        NavigatorSettings settings;
        do {
            settings = {.search = {dice.roll(0, 2) == 0 ? Algorithm::automatic
                                                        : static_cast<Algorithm>(dice.roll(0, 10)),
                                   dice.roll(0, 2) == 0 ? Heuristic::landmarks : Heuristic::octile,
                                   dice.roll(0, 3) == 0 ? 1.5 : 1, Weighting::constant,
                                   dice.roll(0, 5) == 0},
                        .smoothing = static_cast<Smoothing>(std::max(0, dice.roll(-3, 3))),
                        .guides = {dice.roll(0, 5) == 0 ? 200'000 : GuideOptions::by_map_size},
                        .solid = dice.roll(0, 2) == 0,
                        .steer = dice.roll(0, 3) == 0};
        } while (any_refuses(settings));
        navigator.set_settings(settings);
    }

    void edit(Grid& grid) {
        const Point tile = place();
        if (dice.roll(0, 15) == 0) return grid.set_sight(around(tile), Sight::clear);
        if (dice.roll(0, 7) == 0) return grid.fill_tolls(around(tile), dice.roll(0, 3));
        if (style_ % 3 == 2 && dice.roll(0, 3) == 0) return support::add_breakables(dice, grid);
        style_ % 4 == 3 ? support::random_alteration(dice, grid) : support::random_edit(dice, grid);
    }

    void change_body() {
        navigator.set_body(carts_.value_or(KindHandle{}),
                           {dice.roll(1, 9) / 10.0, dice.roll(5, 200), 1.0 * dice.roll(1, 9),
                            dice.roll(0, 5) == 0});
    }

    void change_rules() {
        const std::vector<Movement> all = support::all_movements();
        Movement rules = dice.roll(0, 1) == 0 ? grids_[0].movement()
                                              : all[dice.roll(0, static_cast<int>(all.size()) - 1)];
        rules.turn_cost = dice.roll(0, 1);
        rules.wall_clearance = std::max(0, dice.roll(-2, 1));
        grids_[0].set_movement(rules);
    }

    void change_levels() {
        if (carts_) add_or_remove_carts();
        grids_[0].set_levels(dice.roll(1, 3));
    }

    void assign_a_grid() {
        const Grid copy = grids_[0];
        grids_[carts_ ? 1 : 0] = copy;
    }

    void add_timed_door() {
        const Rect across{dice.roll(0, grids_[0].width() - 1), 0, 1, grids_[0].height()};
        grids_[0].set_doors({{across, true, Timetable{0.5, 0.7}}});
    }

    void add_agent() {
        const KindHandle kind = carts_ && dice.roll(0, 1) == 0 ? *carts_ : KindHandle{};
        const Point at = place();
        const double speed = dice.roll(0, 9) * 4;
        if (navigator.settings().is_solid() && !navigator.has_room(at, kind) && speed > 0 &&
            agents.size() > 2)
            return;
        give_order(agents.emplace_back(navigator.add({at, agents.size() > 2 ? speed : 0, kind})));
    }

    void remove_agent() {
        const AgentHandle agent = any_agent();
        if (agent.index < 3) return;
        navigator.remove(agent);
        std::erase(agents, agent);
    }

    void add_or_remove_carts() {
        if (carts_) {
            navigator.remove_kind(*std::exchange(carts_, {}));
            std::erase_if(agents, [&](AgentHandle agent) { return !navigator.contains(agent); });
            return;
        }
        // A grid that no kind walks on is in no snapshot, so it must not have a past.
        std::destroy_at(&grids_[1]);
        std::construct_at(&grids_[1], grids_[0])->set_body_width(2);
        carts_ = navigator.add_kind(grids_[1]);
    }

    void give_order(AgentHandle agent) {
        const int order = dice.roll(0, 19);
        const Point goal = place();
        const AgentHandle other = any_agent();
        if (order == 5) navigator.send(agent, support::random_goal(dice, grids_[0]));
        if (order < 5) navigator.send(agent, goal, {.nearest = order == 0});
        if (order == 6) navigator.send(agent, goal, {.other_goals = {place()}});
        if (order == 7) navigator.patrol(agent, {goal, place()});
        if (order == 8 && other != agent && grids_[0].extent().contains(navigator.tile(other)))
            navigator.follow(agent, other, 2);
        if (order == 9) navigator.report(agent, {goal.x + 0.25, goal.y - 0.25});
        if (order == 10) navigator.set_speed(agent, dice.roll(0, 9) * 4);
        if (order == 11) navigator.stop(agent);
        if (order == 12) navigator.hold(agent);
        if (order == 13) navigator.set_paused(agent, !navigator.status(agent).paused);
        if (order == 14) navigator.set_driven(agent, !navigator.status(agent).driven);
        if (order >= 15) give_longer_order(agent, goal, order);
    }

    /// Some take many trips, and some are queued.
    void give_longer_order(AgentHandle agent, Point goal, int sort) {
        std::vector<AgentHandle> others{any_agent(), any_agent()};
        std::erase(others, agent);
        Order order = sort == 15   ? Order::flee(others, dice.roll(0, 9), {goal})
                      : sort == 16 ? Order::wander(Goal(goal).within(4))
                      : sort == 17
                          ? Order::go(Goal(goal).within(2))
                          : Order::go_together(
                                goal, {static_cast<Formation::Shape>(dice.roll(0, 3))}, sort == 18);
        if (sort == 16) order.agents = others;
        if (sort == 16) order.distance = 3;
        const bool is_queued = dice.roll(0, 2) == 0;
        std::vector<AgentHandle> given{agent};
        if (sort >= 17) given.insert(given.end(), {any_agent(), any_agent(), any_agent()});
        for (const AgentHandle one : given)
            is_queued ? navigator.queue(one, order) : navigator.give(one, order);
    }

    std::optional<KindHandle> carts_;
    unsigned style_;
};

}  // namespace wayfare::pathing
