#include <stdexcept>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/sketch.hpp"
#include "pathing/route/network.hpp"

namespace wayfare::cli {
namespace {

Answer answer_for(const pathing::Network& network, Places places) {
    Answer edges = Answer::array();
    for (const auto& edge : network.edges)
        edges.push_back(Answer::array({places(edge.from), places(edge.to)}));
    return {{"status", name_of(network.status)},
            {"cost", network.status == pathing::Status::found ? Answer(network.cost) : Answer()},
            {"bound", network.bound},
            {"exact", network.bound == 1},
            {"edges", std::move(edges)}};
}

std::string summary_of(const pathing::Network& network) {
    if (network.status == pathing::Status::unreachable) return "walls part some of the points";
    if (network.status != pathing::Status::found) return "one of the points is a wall";
    return fmt::format("cost {:.4f} in {} steps, {}", network.cost, network.edges.size(),
                       network.bound == 1
                           ? "the cheapest there is"
                           : fmt::format("at most {:.2f} times the cheapest", network.bound));
}

}  // namespace

int run_connect(const Arguments& arguments, const Console& console) {
    const Scene scene = open_map(*arguments.file, arguments, console).scene;
    const Extent map = scene.world.map.extent();
    const std::vector<Point> pins =
        arguments.pins.empty() ? scene.annotations.pins : tiles_for("--at", arguments.pins, map);
    if (pins.size() < 2) throw std::invalid_argument("give two or more points, each as --at X,Y");
    const pathing::Grid grid = grid_for(scene, arguments);

    const pathing::Network network = pathing::connect(grid, pins);
    if (arguments.json) {
        console.write(json_line(answer_for(network, Places(map))));
    } else {
        Sketch sketch;
        for (const auto& edge : network.edges) {
            sketch.lines.push_back({centre_of(edge.from), centre_of(edge.to)});
            sketch.lines.push_back({centre_of(edge.to), centre_of(edge.from)});
        }
        for (const Point pin : pins) sketch.marks.push_back({pin, 'O'});
        console.write(draw(grid, sketch, console.screen));
        console.print("{}: {}\n", name_of(network.status), summary_of(network));
    }
    return network.status == pathing::Status::found ? done : failed;
}

}  // namespace wayfare::cli
