#include <cstdlib>
#include <iostream>

#include "pathing/pathing.hpp"

// A rhombus of hexagons in axial coordinates, with a ridge that is costly to cross.
struct Hexes {
    using Node = pathing::Point;
    static constexpr int side = 20;

    template <typename Visit>
    void for_each_neighbour(Node hex, Visit visit) const {
        for (const Node step : {Node{1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}, {0, 1}}) {
            const Node next = hex + step;
            if (pathing::Rect{0, 0, side, side}.contains(next)) visit(next, next.x == 9 ? 5 : 1);
        }
    }
    double estimate(Node hex, Node goal) const {
        const auto [q, r] = goal - hex;
        return (std::abs(q) + std::abs(r) + std::abs(q + r)) / 2.0;
    }

    // With these three, no node is hashed.
    std::size_t node_count() const { return side * side; }
    std::size_t number_of(Node hex) const { return hex.y * side + hex.x; }
    Node node_at(std::size_t number) const { return {int(number % side), int(number / side)}; }
};

int main() {
    const Hexes hexes;
    pathing::GraphSearch search(hexes);
    search.start({0, 15}, {19, 2}, {.weight = 1});
    while (!search.done()) search.advance(100);  // once a frame
    std::cout << "Cost " << search.result().cost << '\n';
}
