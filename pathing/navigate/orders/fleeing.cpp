#include "pathing/navigate/orders/fleeing.hpp"

#include <tuple>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/random.hpp"
#include "pathing/navigate/orders/escapes.hpp"

namespace wayfare::pathing::detail {
namespace {

/// It changes when an edit or a move of the threats could matter.
std::uint64_t digest_of(const Threats& threats, const Grid& grid) {
    const int coarseness = 1 + static_cast<int>(threats.distance) / 16;
    std::uint64_t digest = scramble(grid.version() - grid.origin() + 1);
    for (const Threats::Circle& circle : threats.circles)
        digest =
            scramble(digest ^ pack({circle.centre.x / coarseness, circle.centre.y / coarseness}));
    return digest;
}

}  // namespace

void Fleeing::carry_on(Work allowance) {
    constexpr Time between_looks = time_per_second / 10;
    const Agents& agents = all_.agents;
    if (agents.now() < next_look_ || allowance <= 0) return;
    next_look_ = agents.now() + between_looks;

    using Key = std::tuple<int, double, const std::vector<AgentHandle>&, const std::vector<Point>&>;
    std::map<Key, std::size_t> numbers;
    std::vector<std::vector<AgentIndex>> herds;
    for (const auto& [index, duty] : all_.duties) {
        const Order& order = duty.order();
        if (order.type < OrderType::flee ||
            (order.type == OrderType::wander && order.distance == 0))
            continue;
        const Key key(agents.walker(index).kind, order.distance, order.agents, order.places);
        const std::size_t number = numbers.try_emplace(key, herds.size()).first->second;
        herds.resize(numbers.size());
        herds[number].push_back(index);
    }
    const Work limit = all_.spent + allowance;
    for (std::size_t seen = 0; seen < herds.size(); ++seen, ++turn_) {
        if (all_.spent >= limit) return look_soon();
        see_to(herds[turn_ % herds.size()]);
    }
}

void Fleeing::see_to(std::span<const AgentIndex> herd) {
    Agents& agents = all_.agents;
    const Grid& grid = agents.grid_of(herd.front());
    Threats threats(agents, grid, all_.duties[herd.front()].order());
    const std::uint64_t digest = digest_of(threats, grid);
    all_.spent += 1 + std::ssize(herd) * (1 + std::ssize(threats.circles)) / 32;

    std::vector<AgentIndex> running;
    Rect around;
    double slowest = std::numeric_limits<double>::max();
    for (const AgentIndex index : herd) {
        const Agent& agent = agents[index];
        Duty& duty = all_.duties[index];
        const Point tile = agents.walker(index).tile();
        const bool is_cornered = agent.trip.arrival == Arrival{Outcome::nearest};
        if (agent.state == State::buried) continue;
        if (threats.is_safe(tile)) {
            if (duty.order().type == OrderType::flee &&
                (agent.trip.goes_on || is_cornered || agent.trip.type == Trip::Type::none))
                all_.lead(index, {.arrival = Arrival{Outcome::reached}}, {&tile, 1});
        } else if (std::exchange(duty.threats_seen, digest) != digest ||
                   !(agent.travelling() || is_cornered)) {
            running.push_back(index);
            around = enclosing(around, {tile.x, tile.y, 1, 1});
            slowest = std::min(slowest, agent.speed);
        }
    }
    if (running.empty()) return;

    around = around.grown(static_cast<int>(2 * threats.distance) + 16);
    std::erase_if(threats.circles, [&](const Threats::Circle& circle) {
        return !around.contains(circle.centre) && grid.tiles().hops.empty();
    });
    // Nothing helps against a faster threat, so the way is chosen as for one that is nearly as
    // fast.
    const double speed_ratio = std::clamp(threats.top_speed / std::max(slowest, 1e-6), 0.6, 0.9);
    Escapes escapes(grid, threats, speed_ratio, threats.top_speed > 0 ? 3 : 0.5, all_.flood);
    for (const AgentIndex index : running) {
        const std::vector<Point> way = escapes.way_from(agents.walker(index).tile());
        const Outcome outcome = threats.is_safe(way.back()) ? Outcome::reached : Outcome::nearest;
        all_.lead(index, {.arrival = Arrival{outcome}}, way);
    }
    all_.spent += escapes.work();
}

void Fleeing::archive(Archive& io) {
    io.within(next_look_, 0, all_.agents.now() + time_per_second);
    io(turn_);
}

}  // namespace wayfare::pathing::detail
