// Built without exceptions, the library names the cause and aborts.
#include "pathing/pathing.hpp"

int main() {
    const pathing::Grid grid(4, 4);
    pathing::Navigator(grid).add({.at = {9, 9}});
}
