// How a SideSearch gets to ports, and on from them.

#include <algorithm>

#include "pathing/guide/blocks/side_estimate.hpp"
#include "pathing/guide/blocks/side_search.hpp"

namespace wayfare::pathing::detail {

void SideSearch::lower_port(Point tile, Distance cost, std::optional<Node> parent, bool by_hop) {
    if (cost > highest_cost) return;
    const auto estimate = [this](Point port) {
        return estimate_ != nullptr ? static_cast<Distance>(estimate_->at_port(port)) : 0;
    };
    const std::optional<int> lowered = ports_.lower(tile, cost, parent, by_hop, estimate);
    if (lowered && observer_ != nullptr) observer_->opened(describe(Node::port(*lowered)));
}

void SideSearch::lower_ports_by_rows(int block, const Block& kept, WorkMeter& meter) {
    const BlockMatrix& matrix = *kept.matrices[static_cast<int>(way_)];
    for (int port = 0; port < std::ssize(kept.ports); ++port) {
        Source best{highest_cost + 1, 0};
        for (const Source source : sources()) {
            const Wide entry = matrix.at(source.place, block_nodes + port);
            const Distance cost = source.cost + static_cast<Distance>(entry) * kept.scale;
            if (entry >= 0 && cost < best.cost) best = {cost, source.place};
        }
        lower_port(kept.ports[port], best.cost, node_at(block, best.place), false);
        meter.spend(1 + static_cast<double>(source_count_) / 8);
    }
}

/// Reads the labels that lower_by_sweeping() has left.
void SideSearch::lower_ports_by_sweep(int block) {
    const BlockLayout& layout = reader_.layout();
    for (const Point port : layout.ports_of(reader_.grid().tiles().hops, block)) {
        const auto label =
            static_cast<Distance>(reader_.wide_field().at(port - layout.corner_of(block)));
        lower_port(port, label >> tag_bits, node_at(block, static_cast<int>(label % block_nodes)),
                   false);
    }
}

void SideSearch::expand_port(int block, WorkMeter& meter) {
    constexpr double work_per_port = 4;
    const int number = ports_.take_next();
    const PortNodes::Port port = ports()[number];
    expanded_port_ = Node::port(number);
    meter.spend(work_per_port);
    if (observer_ != nullptr) observer_->expanded(describe(*expanded_port_));
    for (const Hop& hop : reader_.grid().tiles().hops.at(port.tile, way_))
        lower_port(hop.to, port.cost + hop.cost, expanded_port_, true);
    // The block that it was reached through holds no better way on from it.
    if (port.by_hop) cross_block_from(number, block, meter);
}

void SideSearch::cross_block_from(int port, int block, WorkMeter& meter) {
    const Point tile = ports()[port].tile;
    const Distance cost = ports()[port].cost;
    const Block& kept = reader_.current(block);
    const BlockMatrix* const matrix = kept.matrices[static_cast<int>(way_)].get();
    const auto listed = std::ranges::find(kept.ports, tile);

    TripEnd end;
    if (matrix == nullptr || listed == kept.ports.end()) {
        end = reader_.end_at(block, {&tile, 1}, way_, meter);
    } else {
        constexpr double work_per_row = 12;
        const auto cost_to = [&](int place) {
            const Wide entry =
                matrix->at(block_nodes + static_cast<int>(listed - kept.ports.begin()), place);
            return entry >= 0 ? entry * kept.scale : far;
        };
        for (int place = 0; place < block_nodes; ++place) end.costs[place] = cost_to(place);
        for (int other = 0; other < std::ssize(kept.ports); ++other)
            end.ports.push_back({kept.ports[other], cost_to(block_nodes + other)});
        meter.spend(work_per_row);
    }
    for (int place = 0; place < block_nodes; ++place)
        found_[place] =
            std::min(far, (end.costs[place] + static_cast<Wide>(cost)) * per_cost + place);
    commit(block, meter, all_edges, port);
    for (const TripEnd::Port& other : end.ports)
        lower_port(other.tile, cost + static_cast<Distance>(other.cost), Node::port(port), false);
}

}  // namespace wayfare::pathing::detail
