// Routes with no agent: alone, in a batch, from a search that is kept, and from a scheduler.

#include <atomic>
#include <future>
#include <thread>

#include "bindings/python/binding.hpp"

namespace wayfare::python {
namespace {

/// No route depends on the threads.
std::vector<Result> search_all(const Grid& grid, const std::vector<Query>& queries,
                               const SearchOptions& options, int threads) {
    if (const auto reason = refusal(options, grid)) throw std::invalid_argument(*reason);
    Guides guides(grid);
    guides.require(options);
    guides.advance();

    std::vector<Result> routes(queries.size());
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        std::unique_ptr<Search> search;
        for (std::size_t i = next++; i < queries.size(); i = next++) {
            // D* Lite would build on whichever search its thread ran last.
            if (!search || options.algorithm == Algorithm::dstar_lite)
                search = make_search(guides, options);
            search->start(queries[i]);
            while (!search->done()) search->advance();
            routes[i] = search->result();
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

py::list find_paths(const SharedGrid& grid, py::handle given_starts, py::handle given_goals,
                    const std::string& algorithm, const std::string& heuristic, double weight,
                    bool nearest, int threads) {
    const std::vector<Point> starts = tiles_on(*grid, given_starts);
    const std::vector<Point> goals = tiles_on(*grid, given_goals);
    if (starts.size() != goals.size())
        throw py::value_error("there must be one goal for each start");
    std::vector<Query> queries(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i)
        queries[i] = {.from = starts[i], .to = goals[i], .nearest = nearest};
    const SearchOptions options = search_options(algorithm, heuristic, weight);
    return list_of(grid.unlocked([&] { return search_all(*grid, queries, options, threads); }),
                   [&](const Result& result) { return python_route(*grid, result); });
}

py::object find_one_path(const SharedGrid& grid, py::handle start, py::handle goal,
                         const std::string& algorithm, const std::string& heuristic, double weight,
                         bool nearest) {
    return find_paths(grid, py::make_tuple(start), py::make_tuple(goal), algorithm, heuristic,
                      weight, nearest, 1)[0];
}

/// By default it is plain A*.
SearchOptions search_options(const py::kwargs& settings) {
    return changed({.search = {}}, settings, Setting::Topic::search).search;
}

void bind_search(py::module_& module) {
    using Held = OnGrid<detail::GuidedSearch>;
    py::class_<Held>(module, "Search",
                     "A search that reuses its memory and guides, and can be spread over frames.")
        .def(py::init([](const SharedGrid& grid, const py::kwargs& settings) {
                 return std::make_unique<Held>(grid, search_options(settings));
             }),
             "grid"_a, "It takes the settings of a search: Search(grid, algorithm=\"blocks\").")
        .def(
            "prepare", [](Held& held, Work work) { return held.made.prepare(work); },
            "work"_a = unlimited, "Builds or repairs its guides. Returns whether they are ready.")
        .def(
            "start",
            [](Held& held, py::handle start, py::handle goal, py::handle other_goals, bool nearest,
               std::int64_t max_expansions) {
                const Grid& grid = *held.grid;
                held.made.search->start({tile_on(grid, start), tile_on(grid, goal),
                                         tiles_on(grid, other_goals), nearest,
                                         detail::work_of(max_expansions)});
            },
            "start"_a, "goal"_a, py::kw_only(), "other_goals"_a = py::tuple(), "nearest"_a = false,
            "max_expansions"_a = unlimited)
        .def(
            "mend",
            [](Held& held, py::handle start, py::handle goal, py::handle path) {
                const Grid& grid = *held.grid;
                held.made.search->mend({tile_on(grid, start), tile_on(grid, goal)},
                                       tiles_on(grid, path));
            },
            "start"_a, "goal"_a, "path"_a,
            "Like start(), but keeps the parts of a path that can still be walked.")
        .def(
            "advance", [](Held& held, Work work) { return held.made.advance(work); },
            "work"_a = unlimited,
            "Searches for about so many expansions. Returns whether it is done.")
        .def("result",
             [](Held& held) { return python_route(*held.grid, held.made.search->result()); })
        .def(
            "route_via",
            [](Held& held, py::handle stops, bool nearest) {
                return python_route(
                    *held.grid, held.made.via(tiles_on(*held.grid, stops), {.nearest = nearest}));
            },
            "stops"_a, py::kw_only(), "nearest"_a = false,
            "Finds at once the route that visits two or more stops in turn.");
}

void bind_scheduler(py::module_& module) {
    using Held = OnGrid<Scheduler>;
    py::class_<Held>(module, "Scheduler", "Answers many requests, within a budget for each frame.")
        .def(py::init([](const SharedGrid& grid, int threads) {
                 return std::make_unique<Held>(grid, SchedulerOptions{threads});
             }),
             "grid"_a, py::kw_only(), "threads"_a = 1)
        .def(
            "request",
            [](Held& held, py::handle start, py::handle goal, py::handle other_goals, bool nearest,
               const std::string& priority, const py::kwargs& settings) {
                const Grid& grid = *held.grid;
                return detail::packed(held.made.request({tile_on(grid, start), tile_on(grid, goal),
                                                         tiles_on(grid, other_goals), nearest},
                                                        search_options(settings),
                                                        named<Priority>(priority, "priority")));
            },
            "start"_a, "goal"_a, py::kw_only(), "other_goals"_a = py::tuple(), "nearest"_a = false,
            "priority"_a = "normal", "Returns a ticket. It also takes the settings of a search.")
        .def(
            "advance",
            [](Held& held, Work work) {
                held.made.advance({detail::work_of(work)});
                return held.made.pending();
            },
            "work"_a, "Returns how many requests have no answer yet.")
        .def(
            "answered",
            [](Held& held) { return list_of(held.made.answered(), detail::packed<Ticket>); },
            "The tickets that the last advance() answered.")
        .def(
            "take",
            [](Held& held, std::uint64_t ticket) {
                const auto answer = held.made.take(detail::unpacked<Ticket>(ticket));
                return answer ? python_route(*held.grid, *answer) : py::none();
            },
            "ticket"_a, "A request's answer, once, when it is ready.")
        .def(
            "cancel",
            [](Held& held, std::uint64_t ticket) {
                held.made.cancel(detail::unpacked<Ticket>(ticket));
            },
            "ticket"_a);
}

}  // namespace

void bind_routes(py::module_& module) {
    module.def("find_path", &find_one_path, "grid"_a, "start"_a, "goal"_a, py::kw_only(),
               "algorithm"_a = "astar", "heuristic"_a = "octile", "weight"_a = 1.0,
               "nearest"_a = false, "Finds one route. By default it is the best.");
    module.def("find_paths", &find_paths, "grid"_a, "starts"_a, "goals"_a, py::kw_only(),
               "algorithm"_a = "astar", "heuristic"_a = "octile", "weight"_a = 1.0,
               "nearest"_a = false, "threads"_a = 0,
               "Finds a route for each start and its goal, by default on every core.");
    module.def(
        "promise_of",
        [](const SharedGrid& grid, const py::kwargs& settings) {
            return detail::bound_of(search_options(settings), *grid);
        },
        "grid"_a, "How many times the best a route may cost with these settings: 1 is exact.");
    module.def(
        "price_steps",
        [](const SharedGrid& grid, py::handle path) {
            return price_steps(*grid, tiles_on(*grid, path)).value_or(no_route);
        },
        "grid"_a, "path"_a, "The cost of a stored path now; infinity if it cannot be walked.");
    module.def(
        "smooth",
        [](const SharedGrid& grid, py::handle path, const std::string& smoothing) {
            const Curve curve =
                smooth(*grid, tiles_on(*grid, path), named<Smoothing>(smoothing, "smoothing"));
            return python_class("Curve")(rows_of(*grid, curve.points), curve.cost);
        },
        "grid"_a, "path"_a, "smoothing"_a = "line", "Shapes a walkable path.");
    bind_search(module);
    bind_scheduler(module);
}

}  // namespace wayfare::python
