// A small game on a level that was tuned in the simulator.
//
//   wayfare convert castle.wayfare castle.pack
//   tuned_game castle.pack 600           draws the level after 600 frames
//   tuned_game castle.pack 600 --trace   prints what `wayfare simulate --trace` does
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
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
    explicit Game(const pathing::Pack& pack) : stage_(pack) {
        for (const pathing::AgentHandle agent : stage_.agents()) give_number(agent);
    }

    void update(double seconds) {
        stage_.advance(seconds);
        for (const pathing::Newcomer& newcomer : stage_.newcomers()) give_number(newcomer.agent);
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
            const pathing::StageStatus status = stage_.status(agent);
            const pathing::Point tile =
                pathing::WorldScale{.origin = {-0.5, -0.5}}.tile_at(status.drawn_at);
            if (grid.bounds().contains(tile))
                rows[tile.y][tile.x] = status.state == pathing::AgentState::moving ? 'o' : 'O';
        }
        for (const std::string& row : rows) std::puts(row.c_str());
        std::printf("%d arrivals\n", arrivals_);
    }

    void trace(int frame) {
        for (const pathing::AgentHandle agent : stage_.agents()) {
            const pathing::Location at = middle_of(agent);
            std::printf("%d,%d,%.17g,%.17g,%d\n", frame, numbers_.at(agent.index), at.x,
                        on_level(at, 0).y, level_of(stage_.status(agent).tile));
        }
    }

private:
    /// The middle of a body of even width lies between tiles.
    pathing::Location middle_of(pathing::AgentHandle agent) const {
        const pathing::Location at = stage_.location(agent);
        const pathing::Grid& grid =
            stage_.navigator().guides(stage_.navigator().kind(agent)).grid();
        const double shift = grid.body_width() % 2 == 0 ? 0.5 : 0;
        return {at.x + shift, at.y + shift};
    }

    /// The simulator numbers agents in the order that they come, and never uses a number again.
    void give_number(pathing::AgentHandle agent) { numbers_[agent.index] = next_number_++; }

    pathing::Stage stage_;
    std::map<std::uint32_t, int> numbers_;  // By the index of a handle.
    int next_number_ = 0;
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
