#include <algorithm>
#include <cmath>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/stage/limits.hpp"
#include "pathing/stage/pack.hpp"
#include "pathing/stage/snapshot.hpp"

namespace wayfare::pathing {
namespace {

const Grid& first_grid_of(const std::vector<PackedKind>& kinds) {
    if (kinds.empty() || std::ranges::count(kinds, nullptr, &PackedKind::grid) > 0)
        detail::refuse("a pack needs a kind, and each kind a grid");
    return *kinds.front().grid;
}

NavigatorSettings not_solid(NavigatorSettings settings) {
    settings.solid = false;
    return settings;
}

Point tile_under(Location at, Extent map) {
    const auto whole = [](double place, int low, int end) {
        return static_cast<int>(std::clamp<double>(std::floor(place + 0.5), low, end - 1));
    };
    const Rect bounds = map.bounds(level_of(at));
    return {whole(at.x, 0, bounds.right()), whole(at.y, bounds.y, bounds.bottom())};
}

}  // namespace

Stage::Stage(const Pack& pack, int threads, TaskRunner run_tasks)
    : budget_(pack.budget),
      kinds_(pack.kinds),
      handles_(kinds_.size()),
      navigator_(first_grid_of(kinds_), {not_solid(pack.settings), threads, std::move(run_tasks)}) {
    if (!detail::is_a_budget(budget_))
        detail::refuse("the budget must be from 1 to 1000000000000 units of work");
    handles_[0] = KindHandle{};
    for (const PackedAgent& agent : pack.agents) {
        navigator_.report(
            add(agent.kind, tile_under(agent.at, kinds_[0].grid->extent()), agent.speed), agent.at);
    }
    // They take up room only now, so that a map too full for them still opens.
    navigator_.set_settings(pack.settings);
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        const PackedAgent& agent = pack.agents[i];
        if (agent.leader) {
            const bool is_there = *agent.leader >= 0 && *agent.leader < std::ssize(agents_);
            navigator_.follow(agents_[i], is_there ? agents_[*agent.leader] : AgentHandle{},
                              agent.within);
        } else if (!agent.stops.empty()) {
            navigator_.patrol(agents_[i], agent.stops, agent.first_stop);
        } else {
            navigator_.send(agents_[i], agent.goal, {.nearest = agent.nearest});
        }
    }
}

int Stage::add_kind(PackedKind kind) {
    handles_.emplace_back(navigator_.add_kind(first_grid_of({kind})));
    kinds_.push_back(std::move(kind));
    return static_cast<int>(kinds_.size()) - 1;
}

const PackedKind& Stage::kind(int place) const {
    if (place < 0 || place >= std::ssize(kinds_))
        detail::refuse("there is no kind " + std::to_string(place));
    return kinds_[place];
}

AgentHandle Stage::add(int kind_place, Point at, double speed) {
    const Grid& grid = *kind(kind_place).grid;
    if (!handles_[kind_place]) handles_[kind_place] = navigator_.add_kind(grid);
    // The list must not grow for ever in a game that never reads it.
    if (std::ssize(agents_) > 2 * navigator_.counts().total + 64) agents();
    return agents_.emplace_back(navigator_.add({at, speed, *handles_[kind_place]}));
}

const std::vector<AgentHandle>& Stage::agents() {
    std::erase_if(agents_, [&](AgentHandle agent) { return !navigator_.contains(agent); });
    return agents_;
}

std::string Stage::snapshot(Plans plans) const {
    detail::Snapshot saved;
    saved.budget = budget_;
    for (std::size_t place = 0; place < kinds_.size(); ++place) {
        const PackedKind& its = kinds_[place];
        saved.kinds.push_back({its.name, its.speed, handles_[place], saved.number_of(*its.grid)});
    }
    std::ranges::copy_if(agents_, std::back_inserter(saved.listed.emplace()),
                         [&](AgentHandle agent) { return navigator_.contains(agent); });
    return saved.save(navigator_, plans);
}

std::optional<std::string> Stage::restore(std::string_view snapshot, Plans plans) {
    detail::Snapshot loaded;
    if (auto error = loaded.load(snapshot)) return error;
    std::vector<std::shared_ptr<Grid>> owned;
    for (const PackedKind& its : kinds_) {
        if (std::ranges::count(owned, its.grid) == 0) owned.push_back(its.grid);
    }
    std::vector<Grid*> grids;
    for (std::size_t number = 0; number < loaded.grid_count(); ++number) {
        if (number == owned.size()) owned.push_back(std::make_shared<Grid>(1, 1));
        grids.push_back(owned[number].get());
    }
    loaded.restore(navigator_, grids, plans);

    budget_ = loaded.budget;
    agents_ = loaded.listed_or_all();
    kinds_.clear();
    handles_.clear();
    for (const detail::Snapshot::SavedKind& its : loaded.kinds) {
        kinds_.push_back({its.name, its.speed, owned[its.grid]});
        handles_.push_back(its.handle ? its.handle : its.stale_handle);
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing
