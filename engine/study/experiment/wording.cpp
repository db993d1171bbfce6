#include "engine/study/experiment/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstddef>

namespace wayfare {
namespace {

/// A mean of counts has a decimal only where that matters.
std::string count_in_words(double count) {
    return count < 10 && count != std::round(count) ? fmt::format("{:.1f}", count)
                                                    : fmt::format("{:.0f}", count);
}

std::string spread_in_words(const SeedSpread& spread, const Measure& measure) {
    if (measure.is_time) return fmt::format("{:.1f} ± {:.1f} s", spread.mean, spread.deviation);
    if (spread.least == spread.most) return count_in_words(spread.mean);
    return count_in_words(spread.mean) + " ± " + count_in_words(spread.deviation);
}

/// The size of a change, without its sign.
std::string amount_of(const MeasureComparison& row) {
    const double size = std::abs(row.change);
    if (!row.measure->is_time) return count_in_words(size);
    const double before = row.spreads[0].mean;
    if (size >= 10 * before) return fmt::format("{:.1f} s", size);
    return count_in_words(100 * size / before) + "%";
}

}  // namespace

std::string headline_of(Effect verdict) {
    constexpr std::array headlines{"No clear difference", "The edit is better", "The edit is worse",
                                   "The edit is better in one way, and worse in another"};
    return headlines[static_cast<std::size_t>(verdict)];
}

std::string reasons_for(const LevelComparison& comparison) {
    std::vector<std::string> reasons;
    bool is_drowned = false;
    for (const MeasureComparison& row : comparison.measures) {
        if (!row.measure->decides()) continue;
        is_drowned |= row.is_large;
        if (row.effect == Effect::unclear) continue;
        const auto [before, after] = comparison.runs_not_emptied;
        // The time of a run that did not empty is only a bound, so a share of it would mislead.
        if (row.measure->value == &TrialResult::time_to_empty && before != after) {
            reasons.emplace_back(after < before ? "the level empties in more of the runs"
                                                : "the level empties in fewer of the runs");
            continue;
        }
        const char* const words = row.change < 0 ? row.measure->fell : row.measure->rose;
        reasons.push_back(fmt::format(fmt::runtime(words), amount_of(row)));
    }
    if (reasons.empty())
        return is_drowned ? "The seeds differ too much to tell a change from luck. More seeds may "
                            "settle it."
                          : "Any change is too small to matter.";
    std::string sentence = reasons.front();
    for (std::size_t i = 1; i < reasons.size(); ++i)
        sentence += (i + 1 < reasons.size() ? ", " : ", and ") + reasons[i];
    sentence.front() = static_cast<char>(std::toupper(sentence.front()));
    return sentence + ".";
}

std::string conditions_of(const ExperimentRuns& runs) {
    return fmt::format("{} seeds, each {}{} s", runs.results[0].size(),
                       runs.can_empty ? "until empty or for " : "for ", runs.seconds);
}

std::vector<std::string> cautions_about(const ExperimentRuns& runs,
                                        const LevelComparison& comparison) {
    std::vector<std::string> cautions = runs.cautions;
    for (std::size_t level = 0; level < 2; ++level) {
        if (const int count = comparison.runs_not_emptied[level]; count > 0)
            cautions.push_back(fmt::format("The {} did not empty within {} s in {} of {} runs.",
                                           level == 0 ? "baseline" : "edited level", runs.seconds,
                                           count, runs.results[level].size()));
    }
    if (comparison.arrivals.back()[0].most + comparison.arrivals.back()[1].most == 0)
        cautions.emplace_back(
            "Nobody arrived. Give the agents a goal in reach, or run for longer.");
    return cautions;
}

std::array<std::string, 4> cells_of(const MeasureComparison& row) {
    std::string change = row.is_large ? "noise" : "same";
    if (row.effect != Effect::unclear) change = (row.change < 0 ? "-" : "+") + amount_of(row);
    return {row.measure->label, spread_in_words(row.spreads[0], *row.measure),
            spread_in_words(row.spreads[1], *row.measure), change};
}

std::array<std::string, 4> cells_of(const ChokeComparison& choke) {
    const auto& [at, lost, queue] = choke;
    return {spell(at), count_in_words(lost[0]) + " s", count_in_words(lost[1]) + " s",
            fmt::format("{:.0f} → {:.0f}", queue[0], queue[1])};
}

}  // namespace wayfare
