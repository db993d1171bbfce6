// A small game on a level that was tuned in the simulator.
//
//   wayfare convert castle.wayfare castle.pack
//   tuned_game castle.pack 600           draws the level after 600 frames
//   tuned_game castle.pack 600 --trace   prints what `wayfare simulate --trace` does
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "pathing/pathing.hpp"

namespace {

/// A game would take the bytes from its own archive.
std::string bytes_of(const char* name) {
    std::ifstream file(name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

class Game {
public:
    explicit Game(const pathing::Pack& pack) : stage_(pack) {}

    void update(double seconds) {
        stage_.advance(seconds);
        for (const pathing::AgentEvent& event : stage_.navigator().events()) {
            if (event.type == pathing::AgentEvent::Type::arrived) ++arrivals_;
        }
    }

    /// The ground floor, with a letter for each agent on it.
    void draw() {
        const pathing::Grid& grid = *stage_.kind(0).grid;
        std::vector<std::string> rows(grid.height(), std::string(grid.width(), '#'));
        for_each_tile(grid.bounds(), [&](pathing::Point tile) {
            if (grid.is_open(tile))
                rows[tile.y][tile.x] = grid.cost(tile) == grid.cheapest() ? ' ' : '.';
        });
        for (const pathing::AgentHandle agent : stage_.agents()) {
            const pathing::AgentStatus status = stage_.navigator().status(agent);
            if (level_of(status.tile) == 0)
                rows[status.tile.y][status.tile.x] =
                    status.state == pathing::AgentState::moving ? 'o' : 'O';
        }
        for (const std::string& row : rows) std::puts(row.c_str());
        std::printf("%d arrivals\n", arrivals_);
    }

    void trace(int frame) {
        int number = 0;
        for (const pathing::AgentHandle agent : stage_.agents()) {
            const pathing::Location at = stage_.navigator().location(agent);
            std::printf("%d,%d,%.17g,%.17g,%d\n", frame, number++, at.x, on_level(at, 0).y,
                        level_of(at));
        }
    }

private:
    pathing::Stage stage_;
    int arrivals_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc < 3) {
        std::puts("usage: tuned_game LEVEL.pack FRAMES [--trace]");
        return 2;
    }
    const pathing::PackReading level = pathing::read_pack(bytes_of(argv[1]));
    if (!level.pack) {
        std::fprintf(stderr, "%s: %s\n", argv[1], level.error.c_str());
        return 1;
    }

    const long frames = std::strtol(argv[2], nullptr, 10);
    const bool traces = argc > 3;
    if (traces) std::puts("tick,agent,x,y,level");
    Game game(*level.pack);
    for (int frame = 0; frame < frames; ++frame) {
        game.update(1.0 / 60);
        if (traces) game.trace(frame);
    }
    if (!traces) game.draw();
}
