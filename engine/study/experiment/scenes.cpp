#include "engine/study/experiment/scenes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "engine/sim/editing.hpp"
#include "engine/sim/resizing.hpp"
#include "engine/world/random.hpp"
#include "pathing/stage/random_places.hpp"

namespace wayfare {
namespace {

constexpr double trial_speed_spread = 0.05;

/// The kind of the same name, or one that has taken its place under a new name.
std::optional<KindId> same_kind(KindId id, const std::vector<Kind>& old,
                                const std::vector<Kind>& now) {
    if (const std::size_t named = place_of(now, old[id].name); named < now.size())
        return static_cast<KindId>(named);
    const bool is_renamed = id < now.size() && place_of(old, now[id].name) == old.size();
    return is_renamed ? std::optional(id) : std::nullopt;
}

void vary_agents(Scene& scene, Random random) {
    std::vector<NumberedAgent> agents = numbered(scene.agents);
    for (int index = 0; index < std::ssize(agents); ++index) {
        NumberedAgent& agent = agents[index];
        const double speed = agent.speed.value_or(scene.kinds[agent.kind].speed);
        agent.speed = std::clamp(speed * pathing::random_factor(trial_speed_spread, random),
                                 min_speed, max_speed);
        // The order settles who goes first in a tie, and where a roamer goes.
        std::swap(agent, agents[random.below(index + 1)]);
    }
    scene.agents = renumbered(agents);
}

void vary_spawner(Spawner& spawner, std::uint64_t seed) {
    for (const unsigned char letter : spawner.name) seed = scramble(seed + letter);
    Random random(seed);
    const int delay = random.below(std::min(spawner.every, ticks_per_second));
    spawner.offset = (spawner.every - delay) % spawner.every;
    spawner.seed ^= random.next();
    spawner.speed_spread = std::max(spawner.speed_spread, trial_speed_spread);
}

/// Doors with rounds of one length stay in step with each other, as in an airlock.
void vary_doors(std::vector<Door>& doors, std::uint64_t seed) {
    std::map<int, int> shifts;
    for (Door& door : doors) {
        if (!door.timetable) continue;
        const int period = door.timetable->period();
        const int phase = Random(seed + period).below(period);
        door.skip(shifts.try_emplace(period, period + phase - door.phase_at(0)).first->second);
    }
}

bool never_ends(const Order& order) {
    return order.type == OrderType::patrol || order.type == OrderType::wander;
}

/// Agents a minute, from the spawners with no total.
double endless_inflow(const Scene& scene) {
    double inflow = 0;
    for (const Spawner& spawner : scene.world.spawners) {
        if (!spawner.total) inflow += 60.0 * ticks_per_second * spawner.count / spawner.every;
    }
    return inflow;
}

std::string crowd_in_words(const Scene& scene) {
    const double inflow = endless_inflow(scene);
    if (inflow == 0) return fmt::format("{} in all", head_count(scene));
    if (head_count(scene) == 0) return fmt::format("{:.4g} a minute", inflow);
    return fmt::format("{} and {:.4g} more a minute", head_count(scene), inflow);
}

}  // namespace

Scene at_its_start(Scene level, const StartingCrowd& crowd) {
    const Extent map = level.world.map.extent();
    std::vector<NumberedAgent> kept;
    OrderPool pool;
    for (NumberedAgent& agent : crop_agents(
             numbered(crowd.agents), {crowd.corner.x, crowd.corner.y, map.width, map.height})) {
        const std::optional<KindId> kind = same_kind(agent.kind, crowd.kinds, level.kinds);
        if (agent.from_spawner || !kind || level_of(agent.at) >= map.levels) continue;
        agent.kind = *kind;
        agent.cost_paid = 0;
        const std::vector<Order> orders = clipped(agent.all_orders(), map);
        if (!map.contains(agent.goal)) agent.goal = on_level(agent.goal, 0);
        pool.give(agent, orders, agent.orders->leave);
        kept.push_back(std::move(agent));
    }
    level.agents = renumbered(kept);
    level.annotations = {};
    for (Spawner& spawner : level.world.spawners) {
        spawner.sent = 0;
        spawner.offset = 0;
    }
    return level;
}

Scene at_its_start(Scene level) {
    const StartingCrowd own{std::exchange(level.agents, {}), level.kinds};
    return at_its_start(std::move(level), own);
}

Scene varied(Scene scene, std::uint64_t seed) {
    seed = scramble(seed);
    vary_agents(scene, Random(seed));
    for (Spawner& spawner : scene.world.spawners) vary_spawner(spawner, seed);
    vary_doors(scene.world.doors, seed);
    return scene;
}

bool is_endless(const Scene& scene) {
    const auto keeps_going = [](const SavedAgent& agent) {
        return agent.roam != Roaming::no || std::ranges::any_of(agent.orders->all, never_ends);
    };
    const auto keeps_sending = [](const Spawner& spawner) {
        return !spawner.is_done() &&
               (!spawner.total || std::ranges::any_of(spawner.then, never_ends));
    };
    return std::ranges::any_of(scene.agents, keeps_going) ||
           std::ranges::any_of(scene.world.spawners, keeps_sending);
}

std::int64_t head_count(const Scene& scene) {
    std::int64_t count = std::ssize(scene.agents);
    for (const Spawner& spawner : scene.world.spawners)
        count += spawner.is_done() ? 0 : spawner.total.value_or(0);
    return count;
}

std::vector<std::string> cautions_about(const Scene& baseline, const Scene& edited) {
    std::vector<std::string> cautions;
    if (crowd_in_words(baseline) != crowd_in_words(edited))
        cautions.push_back(
            fmt::format("The crowds differ: the baseline has {}, and the edited level {}.",
                        crowd_in_words(baseline), crowd_in_words(edited)));
    if (baseline.settings != edited.settings)
        cautions.emplace_back("The settings differ, and that counts as part of the edit.");
    if (!baseline.settings.is_solid() && !edited.settings.is_solid())
        cautions.emplace_back("These agents pass through each other, so no gate holds them up.");
    return cautions;
}

}  // namespace wayfare
