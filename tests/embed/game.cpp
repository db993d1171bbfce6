#include <iostream>
#include <optional>
#include <vector>

#include "pathing/pathing.hpp"

namespace pathing = wayfare::pathing;

int main() {
    pathing::Grid grid(256, 256, pathing::Cost{2.5});
    grid.fill({.x = 0, .y = 128, .width = 256, .height = 2}, pathing::Cost{1});  // a road
    pathing::Scheduler scheduler(grid);

    pathing::Point hero{3, 110};
    const pathing::Point goal{250, 140};
    std::vector<pathing::Point> way;  // backwards, so that the next tile is the last
    std::optional<pathing::Ticket> ticket;

    for (int frame = 0; hero != goal; ++frame) {
        if (frame == 60) grid.fill({150, 100, 3, 60}, pathing::Cost::wall());  // a landslide

        if (!way.empty() && !grid.step_cost(hero, way.back())) way.clear();
        if (way.empty() && !ticket) ticket = scheduler.request({.from = hero, .to = goal});

        scheduler.advance({.work = 5'000});  // no frame does much more than this

        if (const auto answer = ticket ? scheduler.take(*ticket) : std::nullopt) {
            if (answer->status != pathing::Status::found) return 1;
            std::cout << "Frame " << frame << ": a route of cost " << answer->cost << '\n';
            way.assign(answer->path.rbegin(), answer->path.rend() - 1);
            ticket.reset();
        } else if (!way.empty()) {
            hero = way.back();
            way.pop_back();
        }
    }
    std::cout << "Arrived\n";
}
