#include "pathing/stage/stage.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/stage/layout.hpp"
#include "pathing/stage/setting_table.hpp"
#include "pathing/stage/stage_state.hpp"

namespace wayfare::pathing {
namespace {

const Grid& first_grid_of(const std::vector<PackedKind>& kinds) {
    if (kinds.empty() || std::ranges::count(kinds, nullptr, &PackedKind::grid) > 0)
        detail::refuse("a pack needs a kind, and each kind a grid");
    return *kinds.front().grid;
}

std::vector<PackedKind> with_copied_grids(std::vector<PackedKind> kinds) {
    first_grid_of(kinds);
    std::map<const Grid*, std::shared_ptr<Grid>> copies;
    for (PackedKind& kind : kinds) {
        std::shared_ptr<Grid>& copy = copies[kind.grid.get()];
        if (!copy) copy = std::make_shared<Grid>(*kind.grid);
        kind.grid = copy;
    }
    return kinds;
}

NavigatorSettings not_solid(NavigatorSettings settings) {
    settings.solid = settings.steer = false;
    return settings;
}

Point tile_under(Location at, Extent map) {
    const auto whole = [](double place, int low, int end) {
        return static_cast<int>(std::clamp<double>(std::floor(place + 0.5), low, end - 1));
    };
    const Rect bounds = map.bounds(level_of(at));
    return {whole(at.x, 0, bounds.right()), whole(at.y, bounds.y, bounds.bottom())};
}

void check(const std::optional<std::string>& refusal) {
    if (refusal) detail::refuse(*refusal);
}

/// Adds the pack's agents and gives them their orders.
void set_going(Stage& stage, const Pack& pack) {
    Navigator& navigator = stage.navigator();
    stage.set_spawners(pack.spawners);
    std::vector<AgentHandle> agents;
    agents.reserve(pack.agents.size());
    for (const PackedAgent& agent : pack.agents) {
        const Point tile = tile_under(agent.at, stage.kind(0).grid->extent());
        agents.push_back(stage.add(agent.kind, tile, agent.speed, agent.walled_in));
        navigator.report(agents.back(), agent.at);
    }
    // They take up room only now, so that a map too full for them still opens.
    navigator.set_settings(pack.settings);
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const PackedAgent& agent = pack.agents[i];
        stage.set_afterwards(agents[i], agent.afterwards);
        navigator.set_tag(agents[i], agent.tag);
        bool is_first = true;
        for (Order order : agent.orders) {
            for (AgentHandle& other : order.agents)
                other = other.index < agents.size() ? agents[other.index] : AgentHandle{};
            std::exchange(is_first, false) ? stage.give(agents[i], std::move(order))
                                           : stage.queue(agents[i], std::move(order));
        }
    }
}

}  // namespace

Stage::State::State(std::vector<PackedKind> its_kinds, const Pack& pack, int threads,
                    TaskRunner run_tasks)
    : budget(pack.budget),
      kinds(std::move(its_kinds)),
      handles(kinds.size()),
      navigator(first_grid_of(kinds), {not_solid(pack.settings), threads, std::move(run_tasks)}),
      staging(kinds.front().grid->bounds()) {
    check(detail::tuning_refusal(budget, pack.congestion));
    handles.front() = KindHandle{};
    for (const PackedKind& its : kinds) check(refusal(its.body));
    navigator.set_body({}, kinds.front().body);
    list_grids();
    staging.crowds = pack.crowds;
    staging.walls_fall = pack.walls_fall;
    staging.was_solid = pack.settings.is_solid();
    staging.towns = pack.towns;
    staging.congestion.set(pack.congestion, pack.settings.is_solid(), grids);
}

const PackedKind& Stage::State::kind(int index) const {
    if (index < 0 || index >= std::ssize(kinds))
        detail::refuse("there is no kind " + std::to_string(index));
    return kinds[index];
}

KindHandle Stage::State::handle_of(int kind_index) {
    Grid& grid = *kind(kind_index).grid;
    if (!handles[kind_index]) {
        handles[kind_index] = navigator.add_kind(grid);
        navigator.set_body(*handles[kind_index], kind(kind_index).body);
        staging.congestion.lay_on(grid);
        list_grids();
    }
    return *handles[kind_index];
}

void Stage::State::list_grids() {
    grids.clear();
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        if (!handles[index] || !navigator.has_kind(*handles[index])) continue;
        grids.resize(std::max<std::size_t>(grids.size(), handles[index]->index + 1));
        grids[handles[index]->index] = kinds[index].grid.get();
    }
}

detail::Member& detail::Staging::enrol(AgentHandle agent, Point tile) {
    members.resize(std::max<std::size_t>(members.size(), agent.index + 1));
    keeping_apart.enrol(agent, tile);
    return members[agent.index] = {.generation = agent.generation,
                                   .random = Random(scramble(added++))};
}

detail::Member& Stage::State::member(AgentHandle agent) {
    detail::Member* const found = navigator.contains(agent) ? staging.find(agent) : nullptr;
    if (found == nullptr) detail::refuse("this stage has no such agent");
    return *found;
}

std::optional<AgentHandle> Stage::State::add(int kind_index, Point at, double speed,
                                             bool walled_in) {
    const auto agent = navigator.try_add({at, speed, handle_of(kind_index), walled_in});
    if (!agent) return std::nullopt;
    // The list must not grow for ever in a game that never reads it.
    if (std::ssize(listed) > 2 * navigator.counts().total + 64) prune_list();
    staging.enrol(*agent, navigator.tile(*agent));
    return listed.emplace_back(*agent);
}

void Stage::State::prune_list() {
    std::erase_if(listed, [&](AgentHandle agent) { return !navigator.contains(agent); });
}

Stage::Stage(const Pack& pack, int threads, TaskRunner run_tasks)
    : state_(std::make_unique<State>(with_copied_grids(pack.kinds), pack, threads,
                                     std::move(run_tasks))) {
    set_going(*this, pack);
}

Stage::Stage(Pack&& pack, int threads, TaskRunner run_tasks)
    : state_(std::make_unique<State>(std::exchange(pack.kinds, {}), pack, threads,
                                     std::move(run_tasks))) {
    set_going(*this, pack);
}

Stage::Stage(Stage&& other) noexcept = default;
Stage& Stage::operator=(Stage&& other) noexcept = default;
Stage::~Stage() = default;

Work Stage::advance(double seconds) {
    return state_->advance(seconds);
}
std::span<const Newcomer> Stage::newcomers() const {
    return state_->newcomers;
}
std::span<const Leaver> Stage::leavers() const {
    return state_->leavers;
}
Navigator& Stage::navigator() {
    return state_->navigator;
}
const Navigator& Stage::navigator() const {
    return state_->navigator;
}

const std::vector<AgentHandle>& Stage::agents() const {
    state_->prune_list();
    return state_->listed;
}

AgentHandle Stage::add(int kind_index, Point at, double speed, bool walled_in) {
    const std::optional<AgentHandle> agent = state_->add(kind_index, at, speed, walled_in);
    if (!agent) detail::refuse("there is no room for another solid agent there");
    return *agent;
}

std::vector<AgentHandle> Stage::spawn(const Spawn& spawn) {
    const Extent map = kind(spawn.kind).grid->extent();
    if (spawn.at) check(refusal(*spawn.at, map));
    if (spawn.to) check(refusal(*spawn.to, map));
    if (spawn.count < 0 || spawn.scatter < 0 || spawn.scatter > 2 * Grid::max_side)
        detail::refuse("a spawn's count or scatter is out of range");
    return state_->spawn(spawn);
}

void Stage::set_afterwards(AgentHandle agent, Afterwards afterwards) {
    state_->member(agent).afterwards = afterwards;
    if (afterwards >= Afterwards::roams) state_->note_idle(agent);
}

void Stage::send(AgentHandle agent, const Goal& goal, bool nearest) {
    give(agent, Order::go(goal, nearest));
}

void Stage::give(AgentHandle agent, Order order) {
    state_->give(agent, std::move(order));
}

void Stage::queue(AgentHandle agent, Order order) {
    state_->queue(agent, std::move(order));
}

std::vector<Order> Stage::orders(AgentHandle agent) const {
    return state_->orders(agent);
}

Location Stage::location(AgentHandle agent) const {
    return state_->staging.keeping_apart.is_shifted(agent) ? status(agent).drawn_at
                                                           : navigator().location(agent);
}

StageStatus Stage::status(AgentHandle agent) const {
    StageStatus status{navigator().status(agent)};
    const detail::KeepingApart& apart = state_->staging.keeping_apart;
    status.drawn_at = apart.is_shifted(agent)
                          ? apart.location(agent, status, *state_->grids[status.kind.index],
                                           navigator().seconds())
                          : status.location;
    return status;
}

int Stage::kind_count() const {
    return static_cast<int>(state_->kinds.size());
}

const PackedKind& Stage::kind(int index) const {
    return state_->kind(index);
}

std::optional<KindHandle> Stage::kind_handle(int index) const {
    kind(index);
    return state_->handles[index];
}

int Stage::add_kind(PackedKind kind) {
    check(refusal(kind.body));
    state_->handles.emplace_back(navigator().add_kind(first_grid_of({kind})));
    navigator().set_body(*state_->handles.back(), kind.body);
    state_->staging.congestion.lay_on(*kind.grid);
    state_->kinds.push_back(std::move(kind));
    state_->list_grids();
    return kind_count() - 1;
}

void Stage::set_kind_speed(int index, double speed) {
    kind(index);
    if (!detail::is_a_speed(speed)) detail::refuse("a speed must be from 0 to 1000000");
    state_->kinds[index].speed = speed;
}

void Stage::set_kind_body(int index, const BodyOptions& body) {
    const std::optional<KindHandle> handle = kind_handle(index);
    check(refusal(body));
    state_->kinds[index].body = body;
    if (handle && navigator().has_kind(*handle)) navigator().set_body(*handle, body);
}

void Stage::remove_kind(int index) {
    const std::optional<KindHandle> handle = kind_handle(index);
    if (handle && navigator().has_kind(*handle)) navigator().remove_kind(*handle);
    state_->kinds.erase(state_->kinds.begin() + index);
    state_->handles.erase(state_->handles.begin() + index);
    state_->list_grids();
    std::vector<Spawner>& all = state_->staging.spawners;
    std::erase_if(all, [&](const Spawner& spawner) { return spawner.kind == index; });
    for (Spawner& spawner : all) spawner.kind -= spawner.kind > index ? 1 : 0;
}

void Stage::set_door_open(std::string_view name, bool open) {
    bool is_known = false;
    for (const PackedKind& its : state_->kinds) is_known |= its.grid->set_door_open(name, open);
    if (!is_known) detail::refuse("there is no door called \"" + std::string(name) + '"');
}

Settings Stage::settings() const {
    const NavigatorSettings& planning = navigator().settings();
    const std::size_t memory = planning.guides.landmark_memory;
    return {.search = planning.search,
            .movement = kind(0).grid->movement(),
            .smoothing = planning.smoothing,
            .budget = state_->budget,
            .guide_memory = memory == GuideOptions::by_map_size
                                ? std::nullopt
                                : std::optional(static_cast<int>(memory >> 20)),
            .crowds = state_->staging.crowds,
            .congestion = state_->staging.congestion.share(),
            .solid = planning.solid,
            .steer = planning.steer};
}

void Stage::set_settings(const Settings& wanted) {
    const Settings before = settings();
    std::vector<const Setting*> changes;
    for (const Setting& setting : all_settings()) {
        if (setting.get(wanted) == setting.get(before)) continue;
        check(setting.refusal(setting.get(wanted)));
        changes.push_back(&setting);
    }
    const auto rules_of = [&](const Grid& grid) {
        Settings own{.movement = grid.movement()};
        for (const Setting* setting : changes) setting->put(own, setting->get(wanted));
        return own.movement;
    };
    for (const PackedKind& its : state_->kinds) {
        const Movement rules = rules_of(*its.grid);
        check(refusal(rules));
        if (wanted.smoothing != before.smoothing) check(refusal(wanted.smoothing, rules));
        if (wanted.search == before.search) continue;
        check(refusal(wanted.search, rules));
        if (!its.grid->is_flat()) check(refusal_unless_flat(wanted.search));
    }

    NavigatorSettings planning = navigator_settings(wanted);
    if (wanted.guide_memory == before.guide_memory) {
        planning.guides = navigator().settings().guides;
        planning.field_memory = navigator().settings().field_memory;
    }
    for (const PackedKind& its : state_->kinds) its.grid->set_movement(rules_of(*its.grid));
    state_->budget = wanted.budget;
    state_->staging.crowds = wanted.crowds;
    state_->staging.congestion.set(wanted.congestion, wanted.is_solid(), state_->grids);
    if (before.crowds && !wanted.crowds) state_->staging.keeping_apart.clear_shifts();
    navigator().set_settings(planning);
    state_->follow_solidity();
}

const std::vector<Spawner>& Stage::spawners() const {
    return state_->staging.spawners;
}

void Stage::set_spawners(std::vector<Spawner> spawners) {
    for (const Spawner& spawner : spawners)
        check(detail::refusal(spawner, kind(spawner.kind).grid->extent()));
    state_->staging.spawners = std::move(spawners);
}

void Stage::set_towns(std::vector<Point> towns) {
    state_->staging.towns = std::move(towns);
}

void Stage::record_traffic() {
    state_->staging.congestion.record_traffic();
}

float Stage::traffic(Point tile) const {
    return state_->staging.congestion.traffic().busyness(tile);
}

}  // namespace wayfare::pathing
