#include <atomic>
#include <future>
#include <thread>

#include "python/binding.hpp"

namespace wayfare::python {
namespace {

struct Route {
    Result result;
    bool with_levels = false;
};

/// Runs without the interpreter's lock. No route depends on the threads.
std::vector<Route> search_all(const SharedGrid& shared, const std::vector<Query>& queries,
                              const SearchOptions& options, int threads) {
    const py::gil_scoped_release unlocked;
    const std::shared_lock lock(*shared.edits);
    const Grid& grid = *shared.grid;
    if (const auto reason = refusal(options, grid)) throw std::invalid_argument(*reason);
    Guides guides(grid);
    guides.require(options);
    guides.advance();

    std::vector<Route> routes(queries.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        std::unique_ptr<Search> search;
        for (std::size_t i = next++; i < queries.size(); i = next++) {
            // D* Lite would build on whichever search its thread ran last.
            if (!search || options.algorithm == Algorithm::dstar_lite)
                search = make_search(guides, options);
            search->start(queries[i]);
            while (!search->done()) search->advance();
            routes[i] = {search->result(), grid.extent().levels > 1};
        }
    };
    const std::size_t cores = std::thread::hardware_concurrency();
    std::vector<std::future<void>> others;
    while (others.size() + 1 < std::min({threads > 0 ? threads : cores, cores, queries.size()}))
        others.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& other : others) other.get();
    return routes;
}

std::vector<Route> find_paths(const SharedGrid& shared, const std::vector<Coordinates>& starts,
                              const std::vector<Coordinates>& goals, const std::string& algorithm,
                              const std::string& heuristic, double weight, bool nearest,
                              int threads) {
    if (starts.size() != goals.size())
        throw py::value_error("there must be one goal for each start");
    std::vector<Query> queries(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i)
        queries[i] = {.from = tile_on(*shared.grid, starts[i]),
                      .to = tile_on(*shared.grid, goals[i]),
                      .nearest = nearest};
    return search_all(shared, queries, search_options(algorithm, heuristic, weight), threads);
}

Route find_one_path(const SharedGrid& shared, const Coordinates& start, const Coordinates& goal,
                    const std::string& algorithm, const std::string& heuristic, double weight,
                    bool nearest) {
    return std::move(
        find_paths(shared, {start}, {goal}, algorithm, heuristic, weight, nearest, 1).front());
}

py::array_t<double> cost_field(const SharedGrid& shared, const Coordinates& goal) {
    const Grid& grid = *shared.grid;
    const Point tile = tile_on(grid, goal);
    const Extent map = grid.extent();
    py::array_t<double> costs(shape_of(grid));
    double* const out = costs.mutable_data();
    {
        const py::gil_scoped_release unlocked;
        const std::shared_lock lock(*shared.edits);
        if (grid.extent() != map)
            throw py::value_error("the grid was restored to another size meanwhile");
        FlowField field(grid, tile);
        field.advance();
        fill_by_tile(grid, out, [&](Point from) { return field.cost_from(from); });
    }
    return costs;
}

}  // namespace

void bind_routes(py::module_& module) {
    py::class_<Route>(module, "Route", "The answer to a search.")
        .def_property_readonly("status",
                               [](const Route& route) { return name_of(route.result.status); })
        .def_property_readonly(
            "path",
            [](const Route& route) {
                return rows_of<std::int32_t>(route.result.path, route.with_levels);
            },
            "A row for each place, from the start.")
        .def_property_readonly(
            "cost",
            [](const Route& route) {
                return route.result.path.empty() ? std::numeric_limits<double>::infinity()
                                                 : route.result.cost;
            },
            "Infinity if there is no path.")
        .def_property_readonly("expanded", [](const Route& route) { return route.result.expanded; })
        .def("__repr__", [](const py::object& route) {
            return py::str("<Route {0.status}, cost {0.cost:g}>").format(route);
        });

    module.def("find_path", &find_one_path, "grid"_a, "start"_a, "goal"_a, py::kw_only(),
               "algorithm"_a = "astar", "heuristic"_a = "octile", "weight"_a = 1.0,
               "nearest"_a = false, "Finds one route. By default it is the best.");
    module.def("find_paths", &find_paths, "grid"_a, "starts"_a, "goals"_a, py::kw_only(),
               "algorithm"_a = "astar", "heuristic"_a = "octile", "weight"_a = 1.0,
               "nearest"_a = false, "threads"_a = 0,
               "Finds a route for each start and its goal, by default on every core.");
    module.def("cost_field", &cost_field, "grid"_a, "goal"_a,
               "The cost from each tile to the goal, with no turn cost. It is infinity where there "
               "is no way.");
}

}  // namespace wayfare::python
