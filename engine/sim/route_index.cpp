#include "engine/sim/route_index.hpp"

#include <algorithm>
#include <utility>

namespace wayfare {

RouteIndex::RouteIndex(const pathing::Grid& grid, Population& population)
    : grid_(grid),
      population_(population),
      columns_((grid.width() + side - 1) / side),
      cells_(static_cast<std::size_t>(columns_) * ((grid.height() + side - 1) / side)) {}

Route::Stretch RouteIndex::add(Agent& agent) {
    const Route& route = *agent.route;
    const std::uint32_t serial = ++agent.journal->route_serial;
    Route::Stretch whole{agent.cursor, 0};
    while (whole.reaches + 1 < route.size()) {
        const int first = whole.reaches;
        const int cell = cell_of(route[first].tile());
        int last = first + 1;
        while (last + 1 < route.size() && cell_of(route[last].tile()) == cell) ++last;
        const Route::Stretch stretch = route.walk(grid_, first, last);
        insert(cell, {agent.id, serial, first, stretch.reaches, stretch.cost});
        whole = {stretch.reaches, whole.cost + stretch.cost};
        if (stretch.reaches < last) break;
    }
    return whole;
}

void RouteIndex::suspect(Rect area) {
    // A span is listed where its legs start, and a leg reaches two tiles at most.
    area = intersection(area.grown(2), grid_.bounds());
    for (int row = area.y / side; row <= (area.bottom() - 1) / side; ++row) {
        for (int column = area.x / side; column <= (area.right() - 1) / side; ++column) {
            Cell& cell = cells_[row * columns_ + column];
            if (cell.spans.empty() || std::exchange(cell.suspected, true)) continue;
            suspects_.push_back(row * columns_ + column);
        }
    }
}

pathing::Work RouteIndex::check(pathing::Work budget,
                                const std::function<void(Agent&, Finding)>& report) {
    pathing::Work spent = 0;
    while (spent < budget && (unchecked_ > 0 || !suspects_.empty())) {
        if (unchecked_ == 0) {
            checking_ = suspects_.front();
            suspects_.pop_front();
            cells_[checking_].suspected = false;
            unchecked_ = cells_[checking_].spans.size();
            continue;
        }
        std::vector<Span>& spans = cells_[checking_].spans;
        Span& span = spans[--unchecked_];
        Agent* const agent = owner_of(span);
        if (agent == nullptr) {
            span = spans.back();
            spans.pop_back();
            spent += price(0);
            continue;
        }
        spent += 2 * price(span.last - span.first);
        const Route& route = *agent->route;
        const int from = std::max(span.first, agent->cursor);
        const Route::Stretch ahead = route.walk(grid_, from, span.last);
        // What lies behind the agent no longer matters, but is part of the span's cost.
        const Route::Stretch behind = route.walk(grid_, span.first, from);
        const Distance cost = ahead.cost + (behind.reaches == from ? behind.cost : span.cost);
        if (ahead.reaches < span.last) {
            report(*agent, {ahead.reaches, 0});
        } else if (cost > span.cost) {
            report(*agent, {-1, cost - std::exchange(span.cost, cost)});
        }
    }
    return spent;
}

/// The agent that still has this span ahead of it, if any.
Agent* RouteIndex::owner_of(const Span& span) {
    Agent* const agent = population_.find(span.agent);
    const bool ahead = agent != nullptr && agent->route && agent->cursor < span.last &&
                       agent->journal->route_serial == span.route_serial;
    return ahead ? agent : nullptr;
}

void RouteIndex::insert(int cell, const Span& span) {
    // Lapsed spans are cleared out only when the list would grow, which keeps adding cheap.
    std::vector<Span>& spans = cells_[cell].spans;
    if (spans.size() == spans.capacity() && !(cell == checking_ && unchecked_ > 0)) {
        std::erase_if(spans, [&](const Span& old) { return owner_of(old) == nullptr; });
        spans.reserve(2 * spans.size() + 4);
    }
    spans.push_back(span);
}

}  // namespace wayfare
