#include <stdio.h>
#include <wayfare/wayfare.h>

int main(void) {
    const wayfare_rect wall = {30, 0, 2, 50, 0};
    const wayfare_place start = {3, 10, 0};
    const wayfare_place goal = {60, 10, 0};
    wayfare_grid grid;
    wayfare_navigator navigator;
    wayfare_agent guard;
    wayfare_position at;

    if (wayfare_grid_create(64, 64, NULL, &grid) || wayfare_grid_fill(grid, &wall, WAYFARE_WALL) ||
        wayfare_navigator_create(grid, NULL, &navigator) ||
        wayfare_agent_add(navigator, 0, &start, 12, &guard) ||
        wayfare_agent_send(navigator, guard, &goal, 0)) {
        puts(wayfare_message());
        return 1;
    }
    do {
        wayfare_navigator_advance(navigator, 1.0 / 60);
        wayfare_navigator_positions(navigator, &guard, 1, &at);
    } while (at.state != WAYFARE_ARRIVED);
    printf("Arrived at %g, %g\n", at.x, at.y);

    wayfare_navigator_destroy(navigator);
    wayfare_grid_destroy(grid);
}
