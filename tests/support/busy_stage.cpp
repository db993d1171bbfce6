#include "tests/support/busy_stage.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "pathing/schedule/find_path.hpp"
#include "pathing/stage/envelope.hpp"
#include "pathing/stage/snapshot.hpp"

namespace wayfare::support {

using namespace pathing;

namespace {

/// Two rooms with a gate between them, which are two blocks and two sectors.
std::shared_ptr<Grid> two_rooms(Dice& dice, bool may_have_passages) {
    auto grid = std::make_shared<Grid>(48, 10, Cost{2});
    for (int edit = 0; edit < 6; ++edit) {
        const Point at = random_tile(dice, grid->bounds());
        grid->fill({at.x, at.y, 3, 2}, random_cost(dice));
    }
    grid->fill({20, 0, 2, 10}, Cost::wall());
    grid->fill({20, 4, 2, dice.roll(1, 2)}, Cost{1});
    if (dice.roll(0, 2) == 0) grid->set_doors({{{30, 0, 1, 8}, true, Timetable{1, 0.7}}});
    if (!may_have_passages || dice.roll(0, 1) == 0) return grid;
    grid->set_levels(2);
    grid->fill(on_level(Rect{0, 0, 40, 3}, 1), Cost{1});
    grid->set_links({{{2, 1}, Place{2, 1, 1}, 1}, {Place{38, 1, 1}, {44, 8}, 3, true}});
    grid->set_one_way({8, 2, 5, 2}, OneWay::east);
    return grid;
}

Point anywhere_on(const Grid& grid, Dice& dice) {
    return random_tile(dice,
                       grid.extent().bounds(std::max(0, dice.roll(-3, grid.extent().levels - 1))));
}

void edit_a_grid(Stage& stage, Dice& dice) {
    Grid& grid = *stage.kind(dice.roll(0, stage.kind_count() - 1)).grid;
    const Point at = anywhere_on(grid, dice);
    const int edit = dice.roll(0, 19);
    if (edit < 12) grid.fill({at.x, at.y, dice.roll(1, 4), dice.roll(1, 4)}, random_cost(dice));
    if (edit >= 12 && edit < 17) grid.fill({20, 4, 1, 2}, edit % 2 == 0 ? Cost::wall() : Cost{1});
    if (edit == 17) grid.set_one_way({at.x, at.y, 3, 1}, OneWay::west);
    if (edit == 18 && dice.roll(0, 1) == 0) grid.set_levels(dice.roll(1, 2));
    if (edit == 19 && dice.roll(0, 1) == 0) grid.set_movement(all_movements()[dice.roll(0, 10)]);
}

void order_an_agent(Stage& stage, Dice& dice) {
    const std::vector<AgentHandle> agents = stage.agents();
    if (agents.empty()) return;
    const auto any_agent = [&] {
        return agents[dice.roll(0, static_cast<int>(agents.size()) - 1)];
    };
    Navigator& navigator = stage.navigator();
    const AgentHandle agent = any_agent();
    const AgentHandle leader = any_agent();
    const Grid& grid = navigator.guides(navigator.kind(agent)).grid();
    const Point goal = anywhere_on(grid, dice);
    const int order = dice.roll(0, 9);
    if (order < 3) navigator.send(agent, goal, {.nearest = order == 0});
    if (order == 3) navigator.send(agent, Goal(goal).in_sight(3));
    if (order == 4) navigator.patrol(agent, {goal, anywhere_on(grid, dice)});
    if (order == 5 && leader != agent && level_of(navigator.tile(leader)) == 0)
        navigator.follow(agent, leader, 2);
    if (order == 6) navigator.set_speed(agent, dice.roll(0, 2) * 6);
    if (order == 7) navigator.report(agent, {goal.x + 0.25, goal.y - 0.25});
    if (order == 8) navigator.replan(agent);
    if (order == 9) {
        navigator.remove(agent);
        stage.spawn({.afterwards = Afterwards::roams});
    }
}

void change_bodies(Stage& stage, Dice& dice) {
    const int kind = dice.roll(0, stage.kind_count() - 1);
    stage.set_kind_body(kind, random_body(dice));
    if (dice.roll(0, 3) > 0) return;
    Settings settings = stage.settings();
    settings.steer = !settings.steer;
    stage.set_settings(settings);
}

}  // namespace

Stage busy_stage(unsigned seed) {
    Dice dice(seed);
    // The last is A* with landmarks.
    const auto algorithm = static_cast<int>(seed % 12);
    Pack pack{.settings = {.search = {static_cast<Algorithm>(algorithm % 11),
                                      algorithm == 11 ? Heuristic::landmarks : Heuristic::octile,
                                      algorithm == 11 ? 1.5 : 1},
                           .smoothing = static_cast<Smoothing>(std::max(0, dice.roll(-3, 2))),
                           .solid = seed / 12 % 3 == 1,
                           .steer = seed / 12 % 3 == 2},
              .budget = 30'000,
              .crowds = true,
              .congestion = dice.roll(0, 3) == 0 ? 1.0 : 0};
    const auto grid = two_rooms(dice, !refusal_unless_flat(pack.settings.search));
    if (!refusal(pack.settings.search, {.turn_cost = 1}) && dice.roll(0, 3) == 0)
        grid->set_movement({.turn_cost = 1});
    pack.kinds.push_back({"walker", 12, grid});
    if (dice.roll(0, 3) == 0) {
        pack.kinds.push_back({"cart", 8, std::make_shared<Grid>(*grid)});
        pack.kinds.back().grid->set_body_width(2);
    }
    Stage stage(pack);
    const bool shares_a_field = pack.settings.search.algorithm == Algorithm::automatic;
    stage.spawn(
        {.count = shares_a_field ? 18 : 4, .at = Point{4, 5}, .scatter = 4, .to = Point{46, 2}});
    stage.spawn({.count = 3, .at = Point{26, 5}, .scatter = 3, .to = Goal::area({0, 7, 3, 3})});
    stage.spawn({.kind = stage.kind_count() - 1, .count = 2, .afterwards = Afterwards::roams});
    play_on(stage, dice, dice.roll(1, 40));

    // A small budget leaves the next searches and repairs unfinished.
    Settings settings = stage.settings();
    settings.budget = dice.roll(60, 600);
    stage.set_settings(settings);
    edit_a_grid(stage, dice);
    for (const AgentHandle agent : std::vector(stage.agents())) {
        if (agent.index % 3 == 0) stage.navigator().replan(agent);
    }
    for (int frame = dice.roll(1, 3); frame > 0; --frame) stage.advance(0.02);
    if (dice.roll(0, 2) == 0) edit_a_grid(stage, dice);
    return stage;
}

void play_on(Stage& stage, Dice& dice, int frames) {
    for (; frames > 0; --frames) {
        for (const AgentHandle agent : stage.agents()) {
            stage.status(agent);
            if (frames % 4 == 0) stage.navigator().route(agent);
        }
        stage.advance(dice.roll(0, 15) / 60.0);
        // Some frames have enough work to finish whatever is under way.
        if (frames % 3 == 0) stage.navigator().advance({0.05, 5000});
        if (dice.roll(0, 1) == 0) edit_a_grid(stage, dice);
        if (dice.roll(0, 1) == 0) order_an_agent(stage, dice);
        if (dice.roll(0, 15) == 0) change_bodies(stage, dice);
    }
}

std::optional<Stage> restore_resealed(std::string_view snapshot) {
    constexpr std::size_t checksum_size = 8;
    snapshot.remove_suffix(std::min(snapshot.size(), checksum_size));
    const std::string sealed = detail::seal(std::string(snapshot));
    detail::Snapshot loaded;
    if (loaded.load(sealed) || loaded.map().area() > 4000) return std::nullopt;
    Stage stage({.kinds = {{.grid = std::make_shared<Grid>(1, 1)}}});
    const auto is_large = [](const Spawner& spawner) { return spawner.count > 10; };
    if (stage.restore(sealed) || std::ranges::any_of(stage.spawners(), is_large))
        return std::nullopt;
    return stage;
}

}  // namespace wayfare::support
