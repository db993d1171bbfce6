#include "engine/formats/routes.hpp"

#include <fmt/format.h>

#include "engine/formats/disk.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

std::string numbers_of(Location point, bool has_levels) {
    return fmt::format("{},{}{}", point.x, on_level(point, 0).y,
                       has_levels ? fmt::format(",{}", level_of(point)) : "");
}

std::string routes_as_csv(std::span<const ExportedRoute> routes, bool has_levels) {
    std::string text = has_levels ? "route,cost,step,x,y,level\n" : "route,cost,step,x,y\n";
    for (const ExportedRoute& route : routes) {
        for (int step = 0; const Location point : route.points) {
            text += fmt::format("{},{},{},{}\n", route.id, route.cost, step++,
                                numbers_of(point, has_levels));
        }
    }
    return text;
}

std::string routes_as_json(std::span<const ExportedRoute> routes, bool has_levels) {
    std::string text = R"({"routes": [)";
    for (const ExportedRoute& route : routes) {
        if (&route != routes.data()) text += ',';
        text += fmt::format("\n  {{\"route\": {}, \"cost\": {}, \"path\": [", route.id, route.cost);
        for (const Location& point : route.points) {
            if (&point != route.points.data()) text += ',';
            text += fmt::format("[{}]", numbers_of(point, has_levels));
        }
        text += "]}";
    }
    return text + "\n]}\n";
}

}  // namespace

void check_routes_name(const std::filesystem::path& file) {
    if (extension_of(file) == ".csv" || extension_of(file) == ".json") return;
    Source{file}.fail("routes are saved as .csv or .json. End the name with one of those");
}

void save_routes(const std::filesystem::path& file, std::span<const ExportedRoute> routes,
                 bool has_levels) {
    check_routes_name(file);
    save_file(file, extension_of(file) == ".csv" ? routes_as_csv(routes, has_levels)
                                                 : routes_as_json(routes, has_levels));
}

}  // namespace wayfare
