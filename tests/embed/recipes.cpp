// The recipes of docs/orders.md, each between "// Printed" and "// End", and what they must do.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>

#include "pathing/pathing.hpp"

namespace {

using pathing::AgentHandle, pathing::Cost, pathing::Goal, pathing::Order, pathing::Point;
using Event = pathing::AgentEvent::Type;

void expect(bool holds, const char* what) {
    if (holds) return;
    std::cerr << "Expected " << what << '\n';
    std::abort();
}

struct Recipes {
    pathing::Grid grid{64, 64};
    pathing::Navigator navigator{grid, {.settings = {.steer = true}}};
    std::vector<AgentHandle> squad;
    AgentHandle guard = navigator.add({.at = {2, 2}, .speed = 8});

    Recipes() {
        for (int i = 0; i < 12; ++i) squad.push_back(navigator.add({{4 + i % 4, 20 + i / 4}, 6}));
    }

    void run(int seconds) {
        for (int frame = 0; frame < 60 * seconds; ++frame) navigator.advance({1.0 / 60});
    }

    template <typename Suits>
    bool all_stand_apart(Suits suits) const {
        std::set<Point> tiles;
        for (const AgentHandle agent : squad) tiles.insert(navigator.tile(agent));
        return tiles.size() == squad.size() && std::ranges::all_of(tiles, suits);
    }

    static int squared_gap(Point a, Point b) {
        return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    }

    void queue() {
        // Printed
        navigator.give(guard, Order::go({20, 2}));
        navigator.queue(guard, Order::go({20, 10}));
        navigator.queue(guard, Order::patrol({{30, 10}, {30, 20}}));
        // End
        run(6);
        expect(navigator.tile(guard).x == 30 && navigator.orders(guard).size() == 1, "a patrol");
    }

    void spawner() {
        pathing::Pack pack{.kinds = {{"walker", 8, std::make_shared<pathing::Grid>(grid)}}};
        // Printed
        pack.spawners.push_back({.at = {0, 5}, .to = Point{10, 5}, .then = {Order::go({10, 20})}});
        // End
        pathing::Stage stage(pack);
        for (int frame = 0; frame < 150; ++frame) stage.advance(1.0 / 60);
        const Point tile = stage.navigator().tile(stage.agents().front());
        expect(tile.x == 10 && tile.y > 10, "the second leg");
    }

    void group() {
        // Printed
        using Shape = pathing::Formation::Shape;
        for (const AgentHandle agent : squad) {
            navigator.give(agent, Order::go_together({30, 20}));
            navigator.queue(agent, Order::go_together({50, 20}, {Shape::line, Point{1, 0}}));
        }
        // End
        run(14);
        expect(all_stand_apart([](Point tile) { return tile.x == 50; }), "a line");
    }

    void builders() {
        // Printed
        const pathing::Rect house{20, 20, 3, 3};
        grid.fill(house, Cost::wall());
        for (const AgentHandle builder : squad)
            navigator.send(builder, Goal::area(house).within(1.5));
        // End
        run(12);
        expect(all_stand_apart([&](Point tile) { return house.grown(1).contains(tile); }),
               "a ring");
    }

    void archers() {
        const AgentHandle dragon = navigator.add({{30, 30}, 2});
        navigator.send(dragon, {36, 30});
        // Printed
        for (const AgentHandle archer : squad)
            navigator.give(archer, Order::follow(dragon, 6, true));  // within 6 tiles, and in sight
        // End
        run(14);
        expect(all_stand_apart([](Point tile) {
                   return squared_gap(tile, {36, 30}) > 16 && squared_gap(tile, {36, 30}) <= 36;
               }),
               "an arc");
    }

    void animals() {
        const AgentHandle wolf = navigator.add({{10, 40}, 4});
        const AgentHandle rabbit = navigator.add({{13, 40}, 6});
        const AgentHandle deer = navigator.add({{40, 40}, 6});
        // Printed
        navigator.give(rabbit, Order::flee({wolf}, 10));

        Order graze = Order::wander(Goal({40, 40}).within(5));
        graze.agents = {wolf};  // It also flees the wolf, and comes home afterwards.
        graze.distance = 8;
        navigator.give(deer, graze);
        // End
        run(10);
        expect(squared_gap(navigator.tile(rabbit), {10, 40}) >= 100, "a safe rabbit");
        expect(navigator.status(deer).cost_paid > 3, "a strolling deer");
    }

    void tolls() {
        // Printed
        grid.fill_tolls({10, 0, 5, 8}, 30);  // round a hostile tower

        std::vector<double> danger(64 * 64);  // or from an array, row by row
        danger[2 * 64 + 10] = 12.5;
        grid.set_tolls(grid.bounds(), danger);

        const double toll = grid.toll({10, 2});
        grid.clear_tolls();
        // End
        expect(toll == 12.5 && grid.toll({10, 2}) == 0, "a toll, and then none");
    }

    void breaking() {
        // Printed
        const pathing::Rect fence{10, 0, 1, 64};
        grid.fill(fence, Cost::wall());
        grid.set_break_cost(fence, 16);  // two seconds, at a speed of 8
        navigator.send(guard, {20, 2});

        while (!navigator.status(guard).arrival) {
            navigator.advance({.seconds = 1.0 / 60});
            for (const pathing::AgentEvent& event : navigator.events()) {
                if (event.type == Event::broke) grid.set(event.tile, grid.rubble());
            }
        }
        // End
        expect(navigator.seconds() > 4 && navigator.seconds() < 6, "two seconds at the fence");
    }

    void questions() {
        // Printed
        const std::vector<Point> workers{{3, 10}, {40, 20}};
        const std::vector<Point> jobs{{60, 10}, {40, 29}, {10, 10}};
        const pathing::RouteCosts costs = pathing::route_costs(grid, workers, jobs);
        const std::optional<double> cost = costs.cost(0, 2);  // of worker 0 to job 2
        // End
        expect(cost == 7, "a cost of 7");

        const std::vector<Point> gates{{0, 5}};
        const std::vector<Point> bases{{63, 5}};
        grid.fill({30, 2, 1, 62}, Cost::wall());
        // Printed
        const pathing::Rect tower{30, 0, 2, 2};
        const bool may_build = pathing::places_cut_off(grid, tower, gates, bases).empty();
        // End
        expect(!may_build, "the last gap to stay open");

        // Printed
        navigator.set_tag(guard, 41);  // such as the index of your unit
        const std::vector<AgentHandle> boxed = navigator.agents_in({0, 20, 10, 2});
        const std::vector<AgentHandle> in_blast = navigator.agents_near({4, 20}, 1.5);
        const std::optional<AgentHandle> friendly = navigator.nearest_agent(
            {4, 20}, [&](AgentHandle agent) { return navigator.tag(agent) == 41; });
        // End
        expect(boxed.size() == 8 && in_blast.size() == 4 && friendly == guard, "these agents");
    }
};

}  // namespace

int main() {
    for (const auto recipe : {&Recipes::queue, &Recipes::spawner, &Recipes::group,
                              &Recipes::builders, &Recipes::archers, &Recipes::animals,
                              &Recipes::tolls, &Recipes::breaking, &Recipes::questions})
        (Recipes().*recipe)();
}
