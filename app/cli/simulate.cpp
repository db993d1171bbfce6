#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <stdexcept>
#include <utility>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/run_report.hpp"
#include "app/cli/run_tables.hpp"
#include "engine/formats/levels/off_floor.hpp"
#include "engine/formats/routes.hpp"
#include "engine/formats/script.hpp"
#include "engine/formats/system.hpp"
#include "engine/sim/scene_editing.hpp"
#include "engine/sim/script_check.hpp"
#include "engine/sim/simulation.hpp"

namespace wayfare::cli {
namespace {

/// A spawn for each of the scenario's first rows.
Script scenario_agents(const Scene& scene, const Arguments& arguments) {
    const Scenario scenario = open_scenario(*arguments.scenario);
    check_fits(scenario, *arguments.scenario, scene.world.map);
    const std::size_t rows = scenario.trips.size();
    const std::size_t count = arguments.simulate.agents > 0 ? arguments.simulate.agents : rows;
    if (count > rows)
        throw Refused(
            fmt::format("--agents is {}, but the scenario has only {} rows", count, rows));
    Script script;
    for (const ScenarioTrip& trip : std::span(scenario.trips).first(count))
        script.push_back({0, command::Spawn{.at = trip.from, .to = trip.to}});
    return script;
}

/// The commands of a run. Options become commands too, so that a recording holds them.
Script script_for(const OpenedScene& opened, const Arguments& arguments) {
    const Scene& scene = opened.scene;
    Script script;
    if (settings_for(scene, arguments) != scene.settings)
        script.push_back({0, arguments.overrides});
    if (arguments.scenario) {
        std::ranges::move(scenario_agents(scene, arguments), std::back_inserter(script));
    } else if (arguments.simulate.agents > 0) {
        const Roaming roam = scene.world.towns.size() > 1 ? Roaming::towns : Roaming::anywhere;
        command::Spawn spawn{
            .count = arguments.simulate.agents, .roam = roam, .seed = arguments.seed};
        if (opened.base) spawn.not_in = tiles_off_floor(*opened.base->content, scene.world);
        script.push_back({0, std::move(spawn)});
    }
    if (arguments.script) {
        const Script given = with_overrides(open_script(*arguments.script), arguments.overrides);
        script.insert(script.end(), given.begin(), given.end());
    }
    for (TimedCommand& timed : script) {
        auto* const spawn = std::get_if<command::Spawn>(&timed.command);
        if (spawn != nullptr && arguments.kind) spawn->kind = arguments.kind;
        if (!arguments.simulate.nearest) continue;
        if (spawn != nullptr && spawn->to) spawn->nearest = true;
        auto* const give = std::get_if<command::Give>(&timed.command);
        if (give != nullptr && give->order.type == OrderType::go) give->order.nearest = true;
    }
    return script;
}

/// What went wrong with a command, after its file and line if it has them.
std::string fault_at(int line, std::string_view reason, const Arguments& arguments) {
    return line == 0 ? std::string(reason) : Source{*arguments.script, {}, line}.message(reason);
}

bool resizes(const Script& script) {
    return std::ranges::any_of(script, [](const TimedCommand& timed) {
        return is_one_of<command::Resize>(timed.command);
    });
}

void check_script(const Script& script, const OpenedScene& opened, const Arguments& arguments) {
    if (const auto fault = first_fault(script, opened.scene))
        throw Refused(fault_at(fault->line, fault->reason, arguments));
    if (arguments.output && writes_back(*arguments.output, opened.base) && resizes(script)) {
        Source{*arguments.output}.fail(
            "the script resizes the map, which only the level's own editor can do. Save it as a "
            ".wayfare file");
    }
}

std::vector<ExportedRoute> routes_in(const Simulation& simulation) {
    std::vector<ExportedRoute> routes;
    for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
        const AgentId id = simulation.agent(index).id;
        AgentRoute route = simulation.route_of(id);
        if (!route.points.empty()) routes.push_back({id, route.cost, std::move(route.points)});
    }
    return routes;
}

/// A simulation with its script, and all that is written of it.
class Run {
public:
    Run(OpenedScene opened, Script script, const Arguments& arguments, const Console& console)
        : arguments_(arguments),
          console_(console),
          script_(std::move(script)),
          annotations_(opened.scene.annotations),
          base_(std::move(opened.base)),
          is_cut_(opened.is_cut),
          simulation_(std::move(opened.scene), arguments.threads) {
        apply_due();  // Even with no ticks, so that a script can set up a scene to be saved.
        if (arguments.scenario) arrivals_.emplace(simulation_);
    }

    /// Runs to the end, or to Ctrl+C or a fault, and writes what there is by then. Returns whether
    /// it got to the end. Throws after any fault.
    bool run_and_write() {
        const os::InterruptCatcher interrupt;
        RunTables tables(arguments_);
        attempt([&] {
            while (!is_over() && !interrupt.caught()) tick(tables);
        });
        console_.show_progress("Simulating", 1);
        if (!is_over()) {
            console_.note(fmt::format("The run stopped after {}, and its outputs end there.",
                                      counted(simulation_.ticks(), "tick")));
        } else if (applied_ < script_.size()) {
            console_.note(
                fmt::format("The run ended before the script did, which needs --ticks {}.",
                            static_cast<std::uint64_t>(script_.back().tick) + 1));
        }
        script_.resize(applied_);
        write_outputs(tables);
        if (!faults_.empty()) throw Refused(fmt::to_string(fmt::join(faults_, "\n")));
        return is_over();
    }

    const Simulation& simulation() const { return simulation_; }
    const std::optional<Arrivals>& arrivals() const { return arrivals_; }

private:
    /// One fault does not keep the other outputs from being written.
    void attempt(const std::function<void()>& step) {
        try {
            step();
        } catch (const std::runtime_error& error) {
            faults_.emplace_back(error.what());
        }
    }

    bool is_over() const {
        const std::optional<std::int64_t>& ticks = arguments_.simulate.ticks;
        return ticks ? simulation_.ticks() >= *ticks : arrivals_->is_over();
    }

    void apply_due() {
        for (; applied_ < script_.size() && script_[applied_].tick <= simulation_.ticks();
             ++applied_) {
            const auto& [tick, command, line] = script_[applied_];
            try {
                simulation_.apply(command);
            } catch (const Refused& refusal) {
                throw Refused(fault_at(line, refusal.what(), arguments_));
            }
            if (const auto* const resize = std::get_if<command::Resize>(&command))
                annotations_ =
                    cropped(annotations_, resize->area, simulation_.world().map.levels());
        }
    }

    void tick(RunTables& tables) {
        const std::optional<std::int64_t>& ticks = arguments_.simulate.ticks;
        if (simulation_.ticks() % 64 == 0 && ticks)
            console_.show_progress("Simulating", 1.0 * simulation_.ticks() / *ticks);
        apply_due();
        simulation_.tick();
        if (arrivals_) arrivals_->note(simulation_);
        tables.add_tick(simulation_);
    }

    void write_outputs(RunTables& tables) {
        const auto& asked = arguments_.simulate;
        if (arguments_.output) attempt([&] { save_last_state(); });
        if (asked.record) attempt([&] { save_recording(*asked.record, script_, console_); });
        if (tables.statistics) attempt([&] { tables.statistics->finish(console_); });
        if (tables.trace) attempt([&] { tables.trace->finish(console_); });
        if (!asked.routes) return;
        attempt([&] {
            save_route_results(*asked.routes, routes_in(simulation_),
                               simulation_.world().map.levels() > 1, console_);
        });
    }

    void save_last_state() const {
        // A run that stopped short is not what was asked to replace the file that it started from.
        OpenedScene last{
            .scene = simulation_.scene(), .base = base_, .is_cut = is_cut_ || !is_over()};
        last.scene.annotations = annotations_;
        if (last.base && resizes(script_)) {
            console_.note("The script resized the map, so it no longer stands on its level.");
            last.base.reset();
        }
        save_map(last, arguments_, console_);
    }

    const Arguments& arguments_;
    const Console& console_;
    Script script_;
    std::size_t applied_ = 0;  // How many of its commands.
    Annotations annotations_;
    std::optional<BaseLevel> base_;
    bool is_cut_;
    Simulation simulation_;
    std::optional<Arrivals> arrivals_;
    std::vector<std::string> faults_;
};

}  // namespace

int run_simulate(const Arguments& arguments, const Console& console) {
    const auto& asked = arguments.simulate;
    if (!asked.ticks && !arguments.scenario)
        throw Refused("--ticks is required, unless there is a --scen");
    check_outputs({{"--save", arguments.output, check_map_name},
                   {"--record", asked.record},
                   {"--statistics", asked.statistics},
                   {"--trace", asked.trace},
                   {"--routes", asked.routes, check_routes_name}});
    OpenedScene opened = open_map(*arguments.file, arguments, console);
    Script script = script_for(opened, arguments);
    check_script(script, opened, arguments);
    Run run(std::move(opened), std::move(script), arguments, console);
    const bool is_whole = run.run_and_write();

    const Simulation& simulation = run.simulation();
    if (simulation.agent_count() == 0 && !arguments.script &&
        simulation.statistics().arrivals == 0) {
        console.note("There are no agents. Add some with --agents N or --script FILE.");
    }
    Answer answer = report_on(simulation, run.arrivals(), arguments);
    if (!is_whole) answer["interrupted"] = true;
    if (arguments.json) {
        console.write(json_line(answer));
    } else {
        describe_run(answer, console);
    }
    return is_whole ? done : interrupted;
}

}  // namespace wayfare::cli
