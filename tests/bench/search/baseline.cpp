#include "tests/bench/search/baseline.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS  // Boost.Graph 1.74 includes some itself.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <limits>
#include <numbers>
#include <vector>

namespace wayfare::bench {
namespace {

using pathing::Point;

struct Edge {
    double cost;
};
using Vertex = std::uint32_t;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                 boost::no_property, Vertex, Vertex>;

struct Arrived {};

struct StopAtGoal : boost::default_astar_visitor {
    Vertex goal;

    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
        if (vertex == goal) throw Arrived{};
    }
};

}  // namespace

// Only open tiles are vertices, which spares the baseline from resetting the walls at each query.
struct Baseline::State {
    int width;
    double cheapest;
    std::vector<Vertex> vertex_of_tile;
    std::vector<Point> tile_of_vertex;
    Graph graph;
    std::vector<Vertex> parents;
    std::vector<double> distances;
    std::vector<double> ranks;
    std::vector<boost::default_color_type> colours;

    Vertex& vertex(Point tile) { return vertex_of_tile[tile.y * width + tile.x]; }
};

Baseline::Baseline(const pathing::Grid& grid)
    : state_(std::make_unique<State>(State{grid.width(), grid.cheapest().value()})) {
    State& state = *state_;
    state.vertex_of_tile.resize(grid.bounds().area());
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            if (!grid.is_open({x, y})) continue;
            state.vertex({x, y}) = state.tile_of_vertex.size();
            state.tile_of_vertex.push_back({x, y});
        }
    }
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Edge> edges;
    for (const Point tile : state.tile_of_vertex) {
        for (const Point step : std::span(pathing::detail::steps).first(8)) {
            if (const auto cost = grid.step_cost(tile, tile + step)) {
                ends.emplace_back(state.vertex(tile), state.vertex(tile + step));
                edges.push_back({pathing::to_cost(*cost)});
            }
        }
    }
    const std::size_t count = state.tile_of_vertex.size();
    state.graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), count);
    state.parents.resize(count);
    state.distances.resize(count);
    state.ranks.resize(count);
    state.colours.resize(count);
}

Baseline::~Baseline() = default;

double Baseline::cost(Point from, Point to) {
    State& state = *state_;
    const auto octile = [&state, to](Vertex vertex) {
        const int columns = std::abs(state.tile_of_vertex[vertex].x - to.x);
        const int rows = std::abs(state.tile_of_vertex[vertex].y - to.y);
        return state.cheapest *
               (std::max(columns, rows) + (std::numbers::sqrt2 - 1) * std::min(columns, rows));
    };
    try {
        boost::astar_search(state.graph, state.vertex(from), octile,
                            boost::visitor(StopAtGoal{{}, state.vertex(to)})
                                .weight_map(boost::get(&Edge::cost, state.graph))
                                .predecessor_map(state.parents.data())
                                .distance_map(state.distances.data())
                                .rank_map(state.ranks.data())
                                .color_map(state.colours.data()));
    } catch (const Arrived&) {
        return state.distances[state.vertex(to)];
    }
    return std::numeric_limits<double>::infinity();
}

}  // namespace wayfare::bench
