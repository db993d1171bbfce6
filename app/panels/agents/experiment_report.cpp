#include "app/panels/agents/experiment_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "app/overlays/choke_marks.hpp"
#include "app/panels/widgets/figure_table.hpp"
#include "app/panels/widgets/theme.hpp"
#include "engine/study/experiment/wording.hpp"

namespace wayfare::ui {
namespace {

constexpr BothLevels<Rgb> level_colours{0x74b3f0, colours::accent};

Rgb colour_of(Effect effect) {
    return std::array{colours::text, colours::good, colours::bad,
                      colours::accent}[static_cast<std::size_t>(effect)];
}

/// Each level's mean arrivals over time, in a band from its worst seed to its best.
void arrivals_chart(std::span<const BothLevels<SeedSpread>> arrivals) {
    const InTypeface small(Typeface::small);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 11 * em()};
    ImGui::Dummy(size);
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, packed(colours::backdrop));

    const double top = std::max({1.0, arrivals.back()[0].most, arrivals.back()[1].most});
    const std::string top_words = grouped(std::llround(top));
    const ImVec2 low{corner.x + em() + ImGui::CalcTextSize(top_words.c_str()).x,
                     corner.y + size.y - 1.6F * em()};
    const ImVec2 high{corner.x + size.x - 0.8F * em(), corner.y + 2 * em()};
    const std::size_t last = arrivals.size() - 1;
    const auto at = [&](std::size_t second, double count) {
        return ImVec2(
            std::lerp(low.x, high.x, static_cast<float>(second) / static_cast<float>(last)),
            std::lerp(low.y, high.y, static_cast<float>(count / top)));
    };
    // `pivot` is the share of the words' width that lies left of `x`.
    const auto write = [&](float x, float middle, float pivot, Words words, Rgb colour) {
        list.AddText({x - pivot * ImGui::CalcTextSize(words.c_str()).x, middle - em() / 2},
                     packed(colour), words.c_str());
    };
    for (const double count : {0.0, top}) {
        list.AddLine(at(0, count), at(last, count), packed(colours::control));
        write(low.x - em() / 2, at(0, count).y, 1, grouped(std::llround(count)), colours::quiet);
    }
    for (const std::size_t second : {std::size_t{0}, last / 2, last})
        write(at(second, 0).x, low.y + 0.8F * em(), second == last ? 1 : 0.5F,
              fmt::format("{} s", second), colours::quiet);
    write(low.x, corner.y + em(), 0, "Arrivals over time", colours::quiet);
    write(high.x - 4 * em(), corner.y + em(), 1, "Baseline", level_colours[0]);
    write(high.x, corner.y + em(), 1, "Edited", level_colours[1]);

    const std::size_t stride = last / 200 + 1;
    for (std::size_t level = 0; level < 2; ++level) {
        for (std::size_t from = 0; from < last; from += stride) {
            const std::size_t to = std::min(from + stride, last);
            const SeedSpread& left = arrivals[from][level];
            const SeedSpread& right = arrivals[to][level];
            list.AddQuadFilled(at(from, left.most), at(to, right.most), at(to, right.least),
                               at(from, left.least), packed({level_colours[level], 0.3}));
            list.AddLine(at(from, left.mean), at(to, right.mean), packed(level_colours[level]),
                         em() / 8);
        }
    }
    const float along = std::clamp((ImGui::GetMousePos().x - low.x) / (high.x - low.x), 0.0F, 1.0F);
    const auto second = static_cast<std::size_t>(std::lround(along * static_cast<float>(last)));
    explain(
        "Arrivals chart",
        fmt::format("By {} s: {:.0f} in the baseline, and {:.0f} in the edited level. A line is "
                    "the mean, and its band runs from the worst seed to the best.",
                    second, arrivals[second][0].mean, arrivals[second][1].mean));
}

std::string seed_by_seed(const Measure& measure, const std::vector<TrialResult>& results) {
    std::vector<double> values(results.size());
    std::ranges::transform(results, values.begin(), measure.value);
    return fmt::format("{:.{}f}", fmt::join(values, ", "), measure.is_time ? 1 : 0);
}

void measure_table(const ExperimentStudy::Findings& findings) {
    constexpr std::array<FigureColumn, 4> columns{
        {{"Figure", "Point at one to see it for each seed.", 0.3F},
         {"Baseline", "The mean over the seeds, and their standard deviation.", 0.54F},
         {"Edited", "The same for the level as it is now.", 0.77F},
         {"Change",
          "\"noise\" is a change that the seeds do not agree on. \"same\" is one under 2%.", 1}}};
    figure_headings(columns);
    for (const MeasureComparison& row : findings.comparison.measures) {
        const Measure& measure = *row.measure;
        if (measure.value == &TrialResult::stranded &&
            row.spreads[0].most + row.spreads[1].most == 0)
            continue;
        const auto& [before, after] = findings.runs.results;
        figure_row(measure.label, columns, cells_of(row),
                   fmt::format("{}\nBaseline: {}\nEdited: {}", measure.help,
                               seed_by_seed(measure, before), seed_by_seed(measure, after)),
                   colour_of(row.effect));
    }
}

void choke_table(Editor& editor, std::span<const ChokeComparison> chokes) {
    constexpr std::size_t most_listed = 4;
    constexpr int margin = 14;
    constexpr std::array<FigureColumn, 4> columns{
        {{"Time lost at", "The worst chokes of either level. Click one to look at it.", 0.3F},
         {"Baseline", "The time that all agents lost there, in a mean run.", 0.54F},
         {"Edited", "The same for the level as it is now.", 0.77F},
         {"Queue", "The longest queue there, in the baseline and in the edited level.", 1}}};
    if (!chokes.empty()) figure_headings(columns);
    for (std::size_t i = 0; i < std::min(chokes.size(), most_listed); ++i) {
        const Point at = chokes[i].at;
        std::array cells = cells_of(chokes[i]);
        cells.front() = name_of_choke(at, editor.world());
        if (figure_row(fmt::format("Compared choke {}", i + 1), columns, cells,
                       "Look at " + spell(at) + ".", colours::text) &&
            editor.world().map.extent().contains(at))
            editor.view().show(Rect{at.x, at.y, 1, 1}.grown(margin));
    }
}

}  // namespace

void experiment_report(Editor& editor, const ExperimentStudy::Findings& findings) {
    const auto& [runs, comparison] = findings;
    {
        const InTypeface strong(Typeface::strong);
        text(headline_of(comparison.verdict), colour_of(comparison.verdict));
        explain(headline_of(comparison.verdict), "");
    }
    text(reasons_for(comparison));
    for (const std::string& caution : cautions_about(runs, comparison))
        note(caution, Tone::warning);
    arrivals_chart(comparison.arrivals);
    measure_table(findings);
    choke_table(editor, comparison.chokes);
    note(conditions_of(runs) + ". ± is the spread between seeds.");
}

}  // namespace wayfare::ui
