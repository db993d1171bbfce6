#include "pathing/stage/layout.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "pathing/schedule/find_path.hpp"
#include "pathing/stage/setting_table.hpp"

namespace wayfare::pathing::detail {
namespace {

/// A limit, which must mean the same where a size has only 32 bits.
void lay_out_memory(Archive& io, std::size_t& bytes) {
    const auto stored = io.pass(
        bytes != GuideOptions::by_map_size ? std::optional<std::uint64_t>(bytes) : std::nullopt);
    bytes = stored ? std::min<std::uint64_t>(*stored, std::numeric_limits<std::size_t>::max())
                   : GuideOptions::by_map_size;
}

}  // namespace

void lay_out(Archive& io, NavigatorSettings& settings, int version) {
    SearchOptions& search = settings.search;
    io.choice(search.algorithm, Algorithm::blocks);
    io.choice(search.heuristic, Heuristic::landmarks);
    io.choice(search.weighting, Weighting::dynamic);
    io(search.weight, search.strict_order, settings.solid);
    io.choice(settings.smoothing, Smoothing::bspline);
    lay_out_memory(io, settings.guides.landmark_memory);
    lay_out_memory(io, settings.field_memory);
    if (version >= 2) io(settings.steer);
}

void lay_out(Archive& io, BodyOptions& body, int version) {
    if (version >= 2) io(body.radius, body.acceleration, body.weight, body.passes_through);
    io.require(!pathing::refusal(body));
}

void lay_out(Archive& io, std::vector<StoredGrid>& grids, int version) {
    io.each(grids, [&](StoredGrid& grid) { grid.archive(io, version); });
}

void lay_out(Archive& io, AgentHandle& agent) {
    io(agent.index, agent.generation);
}

void lay_out(Archive& io, KindHandle& kind) {
    io(kind.index, kind.generation);
}

void lay_out(Archive& io, std::optional<KindHandle>& kind) {
    if (io.pass(kind.has_value())) lay_out(io, kind ? *kind : kind.emplace());
}

/// A goal starts with 0 if it is one tile, and otherwise with its number, counting from 1.
void GoalLayout::operator()(Archive& io, Goal& goal) {
    const bool is_plain = goal.is_tile() && goal.line() == Goal::Line::any;
    const std::size_t known = io.loading() ? loaded_.size() : numbers_.size();
    const std::size_t number =
        io.pass(is_plain || io.loading() ? 0 : numbers_.try_emplace(goal, known + 1).first->second);
    if (number == 0) {
        const Point tile = io.pass(goal.anchor());
        if (io.loading()) goal = tile;
        return;
    }
    if (number > known) {
        std::vector<Rect> parts = io.pass(std::vector(goal.parts().begin(), goal.parts().end()));
        const double range = io.pass(goal.range());
        Goal::Line line = goal.line();
        io.choice(line, Goal::Line::walk);
        // An empty area has a refusal().
        if (parts.empty() || number > known + 1) parts.assign(1, {});
        if (io.loading()) loaded_.push_back(Goal::of_parts(std::move(parts)).with(range, line));
    }
    if (io.loading()) goal = loaded_[std::min(number, loaded_.size()) - 1];
}

void GoalLayout::operator()(Archive& io, std::vector<Order>& orders) {
    io.each(orders, [&](Order& order) {
        io.choice(order.type, OrderType::wander);
        (*this)(io, order.goal);
        io(order.nearest);
        if (io.pass(order.group.has_value())) {
            Formation& group = order.group ? *order.group : order.group.emplace();
            io.choice(group.shape, Formation::Shape::box);
            io(group.facing, group.abreast, group.offset);
        }
        io.each(order.agents, [&](AgentHandle& agent) { lay_out(io, agent); });
        io(order.places, order.next_stop, order.distance, order.sight);
    });
}

void GoalLayout::operator()(Archive& io, std::vector<Spawner>& spawners) {
    io.each(spawners, [&](Spawner& spawner) {
        io(spawner.at);
        (*this)(io, spawner.to);
        io(spawner.every, spawner.count, spawner.kind, spawner.leave, spawner.offset);
        (*this)(io, spawner.then);
        io(spawner.size, spawner.total, spawner.sent, spawner.speed_spread, spawner.seed);
    });
}

std::optional<std::string> tuning_refusal(Work budget, double congestion) {
    return range_refusal({.budget = budget, .congestion = congestion});
}

std::optional<std::string> refusal(const std::vector<Order>& orders, Extent map) {
    if (orders.size() > Order::most_queued) return "an agent can have at most 256 orders";
    for (const Order& order : orders) {
        if (auto reason = pathing::refusal(order, map)) return reason;
    }
    return std::nullopt;
}

std::optional<std::string> refusal(const Spawner& spawner, Extent map) {
    if (auto reason = refusal(spawner.then, map)) return reason;
    if (spawner.then.size() == Order::most_queued) return "a spawner can queue at most 255 orders";
    for (const Order& order : spawner.then) {
        if (!order.agents.empty()) return "a spawner's orders cannot name agents";
    }
    if (auto reason = pathing::refusal(spawner.at, map)) return reason;
    if (auto reason = pathing::refusal(spawner.to, map)) return reason;
    const auto [width, height] = spawner.size;
    if (width < 1 || height < 1 || width > map.width - spawner.at.x ||
        height > map.height - on_level(spawner.at, 0).y)
        return "a spawner's area must hold a tile, and lie on the map";
    if (spawner.total.value_or(0) < 0 || spawner.sent < 0)
        return "a spawner's total, and the number that it has sent, must be 0 or more";
    if (!(spawner.speed_spread >= 0 && spawner.speed_spread <= Spawner::widest_spread))
        return "a spawner's speed_spread must be from 0 to 0.5";
    if (spawner.every < 1 || spawner.offset < 0)
        return "a spawner's waves must be a tick or more apart, and its offset 0 or more";
    if (spawner.count < 0 || spawner.count > Spawner::largest_wave)
        return "a wave can have at most 10000 agents";
    return std::nullopt;
}

std::optional<std::string> refusal_on(const StoredGrid& grid, const NavigatorSettings& settings) {
    if (auto reason = pathing::refusal(settings.search, grid.movement)) return reason;
    if (auto reason = pathing::refusal(settings.smoothing, grid.movement)) return reason;
    return grid.is_flat() ? std::nullopt : refusal_unless_flat(settings.search);
}

}  // namespace wayfare::pathing::detail
