// Times the search of a voxel map beside Boost.Graph's A*, on a compressed graph of the same
// voxels.

#include <fmt/format.h>

#include <chrono>

#define BOOST_ALLOW_DEPRECATED_HEADERS  // Boost.Graph 1.74 includes some itself.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "engine/formats/disk.hpp"
#include "engine/formats/source.hpp"
#include "engine/formats/voxels.hpp"
#include "engine/world/random.hpp"
#include "pathing/graph/graph_search.hpp"

namespace wayfare {
namespace {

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

Graph graph_of(const Voxels& map) {
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Edge> edges;
    for (Vertex vertex = 0; vertex < map.node_count(); ++vertex) {
        map.for_each_neighbour(map.node_at(vertex), [&](const Voxel& next, double cost) {
            ends.emplace_back(vertex, map.number_of(next));
            edges.push_back({cost});
        });
    }
    return {boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
            static_cast<Vertex>(map.node_count())};
}

double seconds_of(auto task) {
    const auto start = std::chrono::steady_clock::now();
    task();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Returns how many costs differ.
int race(std::string_view name, const Voxels& map, std::span<const VoxelTrip> trips) {
    const Graph graph = graph_of(map);
    std::vector<Vertex> parents(map.node_count());
    std::vector<double> distances(map.node_count());
    std::vector<double> ranks(map.node_count());
    std::vector<boost::default_color_type> colours(map.node_count());
    const auto baseline = [&](const Voxel& from, const Voxel& to) {
        try {
            boost::astar_search(
                graph, static_cast<Vertex>(map.number_of(from)),
                [&](Vertex vertex) { return map.estimate(map.node_at(vertex), to); },
                boost::visitor(StopAtGoal{{}, static_cast<Vertex>(map.number_of(to))})
                    .weight_map(boost::get(&Edge::cost, graph))
                    .predecessor_map(parents.data())
                    .distance_map(distances.data())
                    .rank_map(ranks.data())
                    .color_map(colours.data()));
        } catch (const Arrived&) {
            return distances[map.number_of(to)];
        }
        return 0.0;
    };

    pathing::GraphSearch search(map);
    double theirs = 0;
    double ours = 0;
    double expanded = 0;
    int wrong = 0;
    for (const VoxelTrip& trip : trips) {
        double best = 0;
        theirs += seconds_of([&] { best = baseline(trip.from, trip.to); });
        ours += seconds_of([&] {
            search.start(trip.from, trip.to);
            search.advance();
        });
        expanded += static_cast<double>(search.result().expanded);
        wrong += std::abs(search.result().cost - best) > 1e-6;
    }
    const auto count = static_cast<double>(trips.size());
    fmt::print("{:<12}{:>7}{:>13.0f}{:>9.0f}{:>8.1f}{:>10.0f}{:>7}\n", name, count,
               theirs * 1e6 / count, ours * 1e6 / count, theirs / ours, expanded / count, wrong);
    return wrong;
}

/// Long trips among boxes, or among single voxels.
int race_among(std::string_view name, int obstacles, int longest_side) {
    constexpr int side = 96;
    Random random(1);
    const auto anywhere = [&] {
        return Voxel{random.below(side), random.below(side), random.below(side)};
    };
    Voxels map({side, side, side});
    for (; obstacles > 0; --obstacles) {
        const Voxel corner = anywhere();
        const Voxels box({random.between(1, longest_side), random.between(1, longest_side),
                          random.between(1, longest_side)});
        for (std::size_t i = 0; i < box.node_count(); ++i) {
            const Voxel inside = box.node_at(i);
            map.set({corner[0] + inside[0], corner[1] + inside[1], corner[2] + inside[2]},
                    Cost::wall());
        }
    }
    std::vector<VoxelTrip> trips;
    while (trips.size() < 100) {
        const VoxelTrip trip{anywhere(), anywhere()};
        if (map.is_open(trip.from) && map.is_open(trip.to)) trips.push_back(trip);
    }
    return race(name, map, trips);
}

int race_on_public_map() {
    const std::filesystem::path file = WAYFARE_DATA_DIR "/voxel/Simple.3dmap.3dscen";
    if (!exists(file)) return 0;
    const VoxelScenario scenario = read_voxel_scenario({file, read_file(file)});
    std::vector<VoxelTrip> trips;
    for (std::size_t i = 0; i < scenario.trips.size(); i += 50) trips.push_back(scenario.trips[i]);
    return race("Simple", read_voxels({scenario.map, read_file(scenario.map)}), trips);
}

}  // namespace
}  // namespace wayfare

int main() {
    fmt::print("map           trips  baseline us       us   ratio  expanded  wrong\n");
    int wrong = wayfare::race_on_public_map();
    wrong += wayfare::race_among("boxes", 150, 30);
    wrong += wayfare::race_among("specks", 8000, 3);
    return wrong == 0 ? 0 : 1;
}
