#include "engine/formats/routes.hpp"

#include <fmt/core.h>

#include "engine/formats/disk.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

std::string routes_as_csv(std::span<const ExportedRoute> routes) {
    std::string text = "route,cost,step,x,y\n";
    for (const ExportedRoute& route : routes) {
        for (int step = 0; const Location point : route.points) {
            text += fmt::format("{},{},{},{},{}\n", route.id, route.cost, step++, point.x, point.y);
        }
    }
    return text;
}

std::string routes_as_json(std::span<const ExportedRoute> routes) {
    std::string text = R"({"routes": [)";
    for (const ExportedRoute& route : routes) {
        if (&route != routes.data()) text += ',';
        text += fmt::format("\n  {{\"route\": {}, \"cost\": {}, \"path\": [", route.id, route.cost);
        for (const Location& point : route.points) {
            if (&point != route.points.data()) text += ',';
            text += fmt::format("[{},{}]", point.x, point.y);
        }
        text += "]}";
    }
    return text + "\n]}\n";
}

}  // namespace

void save_routes(const std::filesystem::path& file, std::span<const ExportedRoute> routes) {
    const std::string extension = extension_of(file);
    if (extension != ".csv" && extension != ".json") {
        Source{file}.fail("routes are saved as .csv or .json. End the name with one of those");
    }
    save_file(file, extension == ".csv" ? routes_as_csv(routes) : routes_as_json(routes));
}

}  // namespace wayfare
