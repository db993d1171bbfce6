#include "app/editor/weight_study.hpp"

#include <utility>

#include "app/editor/frame_share.hpp"
#include "engine/sim/reversal.hpp"
#include "engine/study/trips.hpp"

namespace wayfare {

void WeightStudy::begin() {
    const Simulation& simulation = editor_.simulation();
    std::vector<Trip> trips = agents_trips(simulation, usual_sweep_trips);
    findings_ = {.agents_own = !trips.empty()};
    if (trips.empty())
        trips = random_trips(*simulation.grid(), editor_.world().towns, usual_sweep_trips, 1);
    settings_then_ = simulation.settings();
    sweep_.emplace(Scene{editor_.world(), settings_then_, simulation.kinds()}, std::move(trips),
                   standard_weights(), simulation.agent_count());
    findings_.options = sweep_->options();
    edited_since_ = false;
}

bool WeightStudy::is_outdated() const {
    const Settings& settings = editor_.simulation().settings();
    pathing::SearchOptions search = settings.search;
    if (search.algorithm == settings_then_.search.algorithm)
        search.algorithm = findings_.options.algorithm;
    search.weight = findings_.options.weight;
    return edited_since_ || search != findings_.options ||
           settings.movement != settings_then_.movement;
}

void WeightStudy::grids_closing() {
    sweep_.reset();
    findings_ = {};
}

void WeightStudy::command_issued(const Command& command) {
    using namespace command;
    edited_since_ |=
        !is_about_agents(command) && !is_one_of<Set, SetSpawner, RemoveSpawner>(command);
}

void WeightStudy::update(double /*seconds*/) {
    if (!sweep_) return;
    advance_for_a_frame(*sweep_, editor_.frame());
    if (!sweep_->done()) return;
    findings_.rows = sweep_->rows();
    findings_.trips = sweep_->trips_made();
    sweep_.reset();
    if (findings_.rows.empty())
        editor_.toast("There is no trip to sweep on this map.", Tone::warning);
}

}  // namespace wayfare
