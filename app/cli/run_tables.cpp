#include "app/cli/run_tables.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace wayfare::cli {
namespace {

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

void add_rows(std::optional<ResultTable>& table, std::string_view rows) {
    try {
        table->add(rows);
    } catch (const FileError&) {
        table.reset();
        throw;
    }
}

}  // namespace

RunTables::RunTables(const Arguments& arguments) {
    const auto& asked = arguments.simulate;
    if (asked.statistics) statistics.emplace(*asked.statistics, statistics_header);
    if (asked.trace) trace.emplace(*asked.trace, trace_header);
}

void RunTables::add_tick(const Simulation& simulation) {
    const std::int64_t tick = simulation.ticks() - 1;
    if (statistics) add_rows(statistics, statistics_row(tick, simulation));
    if (!trace) return;
    fmt::memory_buffer rows;
    for (std::size_t index = 0; index < simulation.agent_count(); ++index) {
        const AgentView agent = simulation.agent(index);
        fmt::format_to(fmt::appender(rows), FMT_COMPILE("{},{},{},{},{}\n"), tick, agent.id,
                       agent.drawn_at.x, on_level(agent.drawn_at, 0).y, level_of(agent.tile));
    }
    add_rows(trace, {rows.data(), rows.size()});
}

}  // namespace wayfare::cli
