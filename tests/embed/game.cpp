#include <iostream>

#include "pathing/pathing.hpp"

int main() {
    pathing::Grid grid(256, 256, pathing::Cost{2.5});
    grid.fill({.x = 0, .y = 128, .width = 256, .height = 2}, pathing::Cost{1});  // a road

    pathing::Navigator navigator(grid);
    const auto guard = navigator.add({.at = {3, 110}, .speed = 12});
    navigator.send(guard, {250, 140});

    for (int frame = 0; navigator.counts().arrived == 0; ++frame) {
        if (frame == 60) grid.fill({150, 100, 3, 60}, pathing::Cost::wall());  // a landslide
        navigator.advance({.seconds = 1.0 / 60, .work = 20'000});
        const pathing::Location at = navigator.location(guard);
        if (frame % 300 == 0) std::cout << at.x << ", " << at.y << '\n';
    }
    std::cout << "Arrived\n";
}
