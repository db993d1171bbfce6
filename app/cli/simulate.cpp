#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/run_report.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/routes.hpp"
#include "engine/formats/script.hpp"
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
Script script_for(const Scene& scene, const Arguments& arguments) {
    Script script;
    if (settings_for(scene, arguments) != scene.settings)
        script.push_back({0, arguments.overrides});
    if (arguments.scenario) {
        std::ranges::move(scenario_agents(scene, arguments), std::back_inserter(script));
    } else if (arguments.simulate.agents > 0) {
        const Roaming roam = scene.world.towns.size() > 1 ? Roaming::towns : Roaming::anywhere;
        script.push_back(
            {0, command::Spawn{
                    .count = arguments.simulate.agents, .roam = roam, .seed = arguments.seed}});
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
        if (auto* const send = std::get_if<command::Send>(&timed.command)) send->nearest = true;
    }
    return script;
}

void apply_timed(Simulation& simulation, const TimedCommand& timed, const Arguments& arguments) {
    try {
        simulation.apply(timed.command);
    } catch (const Refused& refusal) {
        if (timed.line == 0) throw;
        Source{*arguments.script, {}, timed.line}.fail(refusal.what());
    }
}

constexpr std::string_view statistics_header =
    "tick,agents,moving,waiting,stranded,arrived,queued,planned,longest_wait,expanded,work,"
    "replans,arrivals,cost_paid,planning_ms,tick_ms\n";

std::string statistics_row(std::int64_t tick, const Simulation& simulation) {
    const Statistics& all = simulation.statistics();
    const TickStatistics& last = all.last_tick;
    return fmt::format("{},{},{},{},{},{},{},{},{},{},{},{},{},{:.4f},{:.3f},{:.3f}\n", tick,
                       last.agents.total, last.agents.moving, last.agents.waiting,
                       last.agents.stranded, last.agents.arrived, last.agents.queued, last.planned,
                       last.longest_wait, last.expanded, last.work, all.replans, all.arrivals,
                       simulation.cost_paid(), last.planning_ms, last.tick_ms);
}

constexpr std::string_view trace_header = "tick,agent,x,y,level\n";

void add_trace_rows(std::string& trace, std::int64_t tick, const Simulation& simulation) {
    for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
        const AgentView agent = simulation.agent(index);
        fmt::format_to(std::back_inserter(trace), "{},{},{},{},{}\n", tick, agent.id,
                       agent.drawn_at.x, on_level(agent.drawn_at, 0).y, level_of(agent.tile));
    }
}

/// Runs the ticks, and drops from `script` what came too late to be applied. With a scenario, it
/// returns the arrivals.
std::optional<Arrivals> run_ticks(Simulation& simulation, Script& script,
                                  const Arguments& arguments, const Console& console) {
    const auto& asked = arguments.simulate;
    std::string statistics(statistics_header);
    std::string trace(trace_header);
    auto next = script.begin();
    const auto apply_due = [&](std::int64_t tick) {
        while (next != script.end() && next->tick <= tick)
            apply_timed(simulation, *next++, arguments);
    };
    apply_due(0);  // Even with no ticks, so that a script can set up a scene to be saved.
    std::optional<Arrivals> arrivals;
    if (arguments.scenario) arrivals.emplace(simulation);
    for (std::int64_t tick = 0; asked.ticks ? tick < *asked.ticks : !arrivals->is_over(); ++tick) {
        if (tick % 64 == 0 && asked.ticks)
            console.show_progress("Simulating", 1.0 * tick / *asked.ticks);
        apply_due(tick);
        simulation.tick();
        if (arrivals) arrivals->note(simulation);
        if (asked.statistics) statistics += statistics_row(tick, simulation);
        if (asked.trace) add_trace_rows(trace, tick, simulation);
    }
    console.show_progress("Simulating", 1);
    if (next != script.end()) {
        console.note(fmt::format("The run ended before the script did, which needs --ticks {}.",
                                 static_cast<std::uint64_t>(script.back().tick) + 1));
    }
    script.erase(next, script.end());
    if (asked.statistics)
        save_file(cleared(*asked.statistics, {"tick,agents,"}, console), statistics);
    if (asked.trace) save_file(cleared(*asked.trace, {trace_header}, console), trace);
    return arrivals;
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

}  // namespace

int run_simulate(const Arguments& arguments, const Console& console) {
    const auto& asked = arguments.simulate;
    if (!asked.ticks && !arguments.scenario)
        throw Refused("--ticks is required, unless there is a --scen");
    Scene scene = open_map(*arguments.file, arguments, console);
    Script script = script_for(scene, arguments);
    const Annotations annotations = scene.annotations;
    Simulation simulation(std::move(scene), arguments.threads);
    const std::optional<Arrivals> arrivals = run_ticks(simulation, script, arguments, console);

    if (asked.record) save_script(cleared(*asked.record, {"{\"tick\""}, console), script);
    if (asked.routes)
        save_routes(cleared_for_routes(*asked.routes, console), routes_in(simulation),
                    simulation.world().map.levels() > 1);
    if (arguments.output) {
        Scene last = simulation.scene();
        last.annotations = annotations;
        save_map(last, arguments, console);
    }
    if (simulation.agent_count() == 0 && !arguments.script &&
        simulation.statistics().arrivals == 0) {
        console.note("There are no agents. Add some with --agents N or --script FILE.");
    }
    const Answer answer = report_on(simulation, arrivals, arguments);
    if (arguments.json) {
        console.write(json_line(answer));
    } else {
        describe_run(answer, console);
    }
    return done;
}

}  // namespace wayfare::cli
