#include "app/cli/bench_totals.hpp"

#include "app/cli/answer.hpp"
#include "engine/formats/json.hpp"

namespace wayfare::cli {

void BenchTotals::add(const Verdict& verdict, std::int64_t expansions) {
    ++queries;
    expanded += expansions;
    wrong += verdict.fault.has_value();
    if (!verdict.excess) return;
    ++routes;
    excess += *verdict.excess;
    max_excess = std::max(max_excess, verdict.excess);
}

void BenchTotals::show_latest(const Verdict& verdict, int line, std::size_t all,
                              const Arguments& arguments, const Console& console) const {
    constexpr int most_faults_shown = 5;
    if (verdict.fault && wrong <= most_faults_shown)
        console.note(
            fmt::format("{}, line {}: {}", arguments.scenario->string(), line, *verdict.fault));
    console.show_progress("Searching", queries / static_cast<double>(all));
}

int BenchTotals::show(const Arguments& arguments, const Console& console) const {
    const double mean_us = 1000 * query_ms / queries;
    const double mean_expanded = static_cast<double>(expanded) / queries;
    const double mean_excess = routes > 0 ? excess / routes : 0;
    if (arguments.json) {
        console.write(json_line({{"queries", queries},
                                 {"wrong", wrong},
                                 {"mean_us", mean_us},
                                 {"mean_expanded", mean_expanded},
                                 {"mean_excess", mean_excess},
                                 {"max_excess", max_excess.value_or(0)},
                                 {"prepare_ms", prepare_ms},
                                 {"edit_ms", edit_ms},
                                 {"edits", edits},
                                 {"query_ms", query_ms}}));
    } else {
        console.print("queries      {}, {} wrong\n", queries, wrong);
        console.print("query time   {:.1f} us on average, {:.1f} ms in all\n", mean_us, query_ms);
        if (edits > 0) console.print("edit time    {:.1f} ms for {} edits\n", edit_ms, edits);
        console.print("preparation  {:.1f} ms\n", prepare_ms);
        console.print("expanded     {:.0f} on average\n", mean_expanded);
        console.print("excess cost  {:.2f}% on average, {:.2f}% at worst\n", 100 * mean_excess,
                      100 * max_excess.value_or(0));
    }
    return wrong == 0 ? done : failed;
}

}  // namespace wayfare::cli
