#include "engine/study/experiment/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string>
#include <utility>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "engine/study/experiment/scenes.hpp"
#include "engine/study/experiment/wording.hpp"

namespace wayfare::cli {
namespace {

constexpr BothLevels<const char*> level_names{"baseline", "edited"};

/// A scene that cannot follow its game's level would pass on the tiles that it had before.
OpenedScene open_up_to_date(const File& file, const Arguments& arguments, const Console& console) {
    OpenedScene opened = open_map(file, arguments, console);
    if (opened.base && !opened.base->problem.empty())
        throw Refused(fmt::format(
            "{} is out of date without its level. Name that with --level-file, or use a copy from "
            "convert --detach",
            file.string()));
    return opened;
}

/// The level to judge, with its baseline among its annotations.
Scene level_to_judge(const Arguments& arguments, const Console& console) {
    OpenedScene first = open_up_to_date(*arguments.file, arguments, console);
    if (!arguments.experiment.edited) {
        if (first.scene.annotations.baseline) return std::move(first.scene);
        throw Refused(fmt::format(
            "{} has no baseline. Keep one in the window's Agents tab, or name a second file",
            arguments.file->string()));
    }
    OpenedScene second = open_up_to_date(*arguments.experiment.edited, arguments, console);
    if (first.base && second.base &&
        is_same_file(first.base->origin.file, second.base->origin.file))
        console.note(fmt::format(
            "Both files follow {}, so changes to that are in both. For a baseline that stays as "
            "it is, use convert --detach.",
            first.base->origin.file.filename().string()));
    second.scene.annotations.baseline = {std::make_shared<const Scene>(std::move(first.scene))};
    return std::move(second.scene);
}

BothLevels<Scene> scenes_to_run(const Scene& level, const Arguments& arguments,
                                const Console& console) {
    const Baseline& baseline = *level.annotations.baseline;
    BothLevels<Scene> scenes{at_its_start(*baseline.scene), at_its_start(level)};
    // Nothing says how two files' maps of different sizes lie on each other.
    const bool is_aligned = !arguments.experiment.edited ||
                            baseline.scene->world.map.bounds() == level.world.map.bounds();
    if (is_aligned && !arguments.experiment.own_agents) {
        const Scene own =
            std::exchange(scenes[1], at_its_start(level, StartingCrowd::of(baseline)));
        if (arguments.experiment.edited && own.agents != scenes[1].agents)
            console.note(
                "The files hold different agents, so both levels start with the baseline's. For "
                "each to start with its own, add --own-agents.");
    }
    for (Scene& scene : scenes) scene.settings = settings_for(scene, arguments);
    return scenes;
}

std::string runs_header() {
    std::string header = "level,seed";
    for (const Measure& measure : all_measures()) header += fmt::format(",{}", measure.key);
    return header + ",emptied\n";
}

std::string runs_rows(const ExperimentRuns& runs) {
    std::string rows;
    for (std::size_t level = 0; level < 2; ++level) {
        for (int seed = 0; const TrialResult& result : runs.results[level]) {
            rows += fmt::format("{},{}", level_names[level], ++seed);
            for (const Measure& measure : all_measures())
                rows += fmt::format(",{:.{}f}", result.*measure.value, measure.is_time ? 3 : 0);
            rows += fmt::format(",{:d}\n", result.emptied);
        }
    }
    return rows;
}

constexpr std::string_view arrivals_header =
    "second,baseline_mean,baseline_min,baseline_max,edited_mean,edited_min,edited_max\n";

std::string arrivals_rows(const LevelComparison& comparison) {
    std::string rows;
    for (int second = 0; const BothLevels<SeedSpread>& both : comparison.arrivals) {
        rows += std::to_string(second++);
        for (const SeedSpread& one : both)
            rows += fmt::format(",{:.2f},{:.0f},{:.0f}", one.mean, one.least, one.most);
        rows += '\n';
    }
    return rows;
}

void save_table(const std::optional<File>& file, std::string_view header, std::string_view rows,
                const Console& console) {
    if (!file) return;
    ResultTable table(*file, header);
    table.add(rows);
    table.finish(console);
}

std::span<const ChokeComparison> worst_chokes(const LevelComparison& comparison, std::size_t most) {
    return std::span(comparison.chokes).first(std::min(comparison.chokes.size(), most));
}

Answer experiment_answer(const ExperimentRuns& runs, const LevelComparison& comparison,
                         Places places) {
    Answer answer{{"verdict", pathing::name_of(comparison.verdict)},
                  {"reasons", reasons_for(comparison)},
                  {"cautions", cautions_about(runs, comparison)},
                  {"seconds", runs.seconds},
                  {"seeds", runs.results[0].size()}};
    for (const MeasureComparison& row : comparison.measures) {
        Answer& entry = answer["measures"][row.measure->key];
        for (std::size_t level = 0; level < 2; ++level) {
            Answer& side = entry[level_names[level]];
            side = {{"mean", row.spreads[level].mean}, {"deviation", row.spreads[level].deviation}};
            for (const TrialResult& result : runs.results[level])
                side["runs"].push_back(result.*row.measure->value);
        }
        entry["change"] = row.change;
        entry["noise"] = row.noise;
        entry["effect"] = pathing::name_of(row.effect);
    }
    answer["chokes"] = Answer::array();
    for (const ChokeComparison& choke : worst_chokes(comparison, 10)) {
        Answer entry{{"at", places(choke.at)}};
        for (std::size_t level = 0; level < 2; ++level)
            entry[level_names[level]] = {{"lost_seconds", choke.lost[level]},
                                         {"longest_queue", choke.longest_queue[level]}};
        answer["chokes"].push_back(std::move(entry));
    }
    for (std::size_t level = 0; level < 2; ++level) {
        for (const BothLevels<SeedSpread>& both : comparison.arrivals)
            answer["arrivals_by_second"][level_names[level]].push_back(both[level].mean);
    }
    return answer;
}

void describe_experiment(const ExperimentRuns& runs, const LevelComparison& comparison,
                         const Console& console) {
    const auto print_row = [&](const std::array<std::string, 4>& cells) {
        console.print("{:<15}{:>17}{:>17}{:>12}\n", cells[0], cells[1], cells[2], cells[3]);
    };
    console.print("{}. {}\n", headline_of(comparison.verdict), reasons_for(comparison));
    for (const std::string& caution : cautions_about(runs, comparison))
        console.print("{}\n", caution);
    console.print("\n{}. ± is the spread between seeds.\n", conditions_of(runs));
    print_row({"", "Baseline", "Edited", "Change"});
    for (const MeasureComparison& row : comparison.measures) print_row(cells_of(row));
    if (comparison.chokes.empty()) return;
    console.write("\n");
    print_row({"Time lost at", "Baseline", "Edited", "Queue"});
    for (const ChokeComparison& choke : worst_chokes(comparison, 5)) print_row(cells_of(choke));
}

}  // namespace

int run_experiment(const Arguments& arguments, const Console& console) {
    const auto& asked = arguments.experiment;
    check_outputs({{"--runs", asked.runs}, {"--arrivals", asked.arrivals}});
    const Scene level = level_to_judge(arguments, console);
    const Baseline& baseline = *level.annotations.baseline;
    ExperimentPlan plan = asked.plan;
    plan.threads = arguments.threads;
    Experiment experiment(scenes_to_run(level, arguments, console), baseline.corner, plan);
    for (std::int64_t step = 0; !experiment.done(); ++step) {
        if (step % 256 == 0) console.show_progress("Running both levels", experiment.progress());
        experiment.step();
    }
    console.show_progress("Running both levels", 1);

    const ExperimentRuns& runs = experiment.runs();
    const LevelComparison comparison = compare_levels(runs, asked.tolerance_percent);
    save_table(asked.runs, runs_header(), runs_rows(runs), console);
    save_table(asked.arrivals, arrivals_header, arrivals_rows(comparison), console);
    if (arguments.json) {
        const TileMap& taller = baseline.scene->world.map.levels() > level.world.map.levels()
                                    ? baseline.scene->world.map
                                    : level.world.map;
        console.write(json_line(experiment_answer(runs, comparison, Places(taller.extent()))));
    } else {
        describe_experiment(runs, comparison, console);
    }
    return comparison.verdict == Effect::worse || comparison.verdict == Effect::mixed ? failed
                                                                                      : done;
}

}  // namespace wayfare::cli
