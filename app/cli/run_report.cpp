#include "app/cli/run_report.hpp"

#include <array>

namespace wayfare::cli {
namespace {

Answer percentiles_of(const Histogram& histogram, auto unit) {
    return {{"p50", histogram.percentile(0.5) / unit},
            {"p99", histogram.percentile(0.99) / unit},
            {"max", histogram.percentile(1) / unit}};
}

Answer count_agents(const Simulation& simulation) {
    constexpr auto& states = pathing::Names<AgentState>::all;
    std::array<int, states.size()> counts{};
    for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
        ++counts[static_cast<std::size_t>(simulation.agent(index).state)];
    }
    Answer agents{{"total", simulation.agent_count()}};
    for (std::size_t state = 0; state < states.size(); ++state) {
        agents[std::string(states[state])] = counts[state];
    }
    return agents;
}

Answer list_agents(const Simulation& simulation) {
    const Places places(simulation.world().map.extent());
    Answer list = Answer::array();
    for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
        const AgentView agent = simulation.agent(index);
        list.push_back({{"id", agent.id},
                        {"kind", simulation.kinds()[agent.kind].name},
                        {"state", pathing::name_of(agent.state)},
                        {"at", places(agent.tile)},
                        {"position", places(agent.at)},
                        {"goal", places(agent.goal)},
                        {"outcome", agent.arrival ? Answer(pathing::name_of(agent.arrival->outcome))
                                                  : Answer()},
                        {"cost_paid", agent.cost_paid},
                        {"replans", agent.replans}});
    }
    return list;
}

Answer list_chokes(const Simulation& simulation) {
    constexpr std::size_t most_listed = 10;
    const Places places(simulation.world().map.extent());
    Answer list = Answer::array();
    for (const Choke& choke : simulation.chokes().worst(most_listed)) {
        list.push_back({{"at", places(choke.at)},
                        {"cause", pathing::name_of(choke.cause)},
                        {"lost_seconds", choke.lost},
                        {"agents", choke.agents},
                        {"flow", choke.flow()},
                        {"longest_queue", choke.longest_queue},
                        {"waiting", choke.waiting}});
    }
    return list;
}

Answer scenario_figures(const Arrivals& arrivals) {
    const double bound = arrivals.lower_bound();
    return {{"arrived", arrivals.arrived()},
            {"sum_of_arrivals", arrivals.sum()},
            {"lower_bound", bound},
            {"ratio", bound > 0 ? static_cast<double>(arrivals.sum()) / bound : 1.0},
            {"last_arrival", arrivals.last()}};
}

std::string in_words(const Answer& value) {
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_float()) return fmt::format("{:.3f}", value.get<double>());
    if (!value.is_object()) return value.dump();
    std::string text;
    for (const auto& item : value.items()) {
        text +=
            fmt::format("{}{} {}", text.empty() ? "" : ", ", item.key(), in_words(item.value()));
    }
    return text;
}

}  // namespace

Answer report_on(const Simulation& simulation, const std::optional<Arrivals>& arrivals,
                 const Arguments& arguments) {
    const Statistics& statistics = simulation.statistics();
    Answer answer{{"state_hash", fmt::format("{:016x}", simulation.state_hash())},
                  {"ticks", simulation.ticks()},
                  {"agents", count_agents(simulation)},
                  {"replans", statistics.replans},
                  {"arrivals", statistics.arrivals},
                  {"expanded", statistics.expanded},
                  {"cost_paid", simulation.cost_paid()},
                  {"tick_ms", percentiles_of(statistics.tick_microseconds, 1000.0)},
                  {"wait_ticks", percentiles_of(statistics.wait_ticks, 1)},
                  {"blocked_wait_ticks", percentiles_of(statistics.blocked_wait_ticks, 1)}};
    answer["mean_trip_ticks"] = statistics.mean_trip_ticks();
    if (arrivals) answer["scenario"] = scenario_figures(*arrivals);
    if (simulation.settings().is_solid()) {
        answer["jammed"] = statistics.last_tick.agents.jammed;
        answer["lost_seconds"] = simulation.chokes().lost();
        answer["chokes"] = list_chokes(simulation);
    }
    if (arguments.simulate.list_agents) answer["agent_list"] = list_agents(simulation);
    return answer;
}

void describe_run(const Answer& answer, const Console& console) {
    for (const auto& item : answer.items()) {
        if (item.value().is_array()) {
            const char* const label = item.key() == "chokes" ? "choke               " : "";
            for (const Answer& row : item.value()) console.print("{}{}\n", label, in_words(row));
        } else {
            console.print("{:<19} {}\n", item.key(), in_words(item.value()));
        }
    }
}

}  // namespace wayfare::cli
