#include "engine/formats/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/lettered_map.hpp"

namespace wayfare {
namespace {

using Words = std::span<const std::string_view>;

/// The text from the first of `words` to the last, for a name with spaces in it.
std::string_view span_of(Words words) {
    return {words.front().data(), words.back().data() + words.back().size()};
}

Point read_tile(const Lines& lines, Words words, const Scenario& scenario) {
    const Point tile{lines.whole_number(words[0], "x"), lines.whole_number(words[1], "y")};
    if (!Rect{0, 0, scenario.width, scenario.height}.contains(tile)) {
        lines.fail(fmt::format("{},{} lies outside the map of {} x {}", tile.x, tile.y,
                               scenario.width, scenario.height));
    }
    return tile;
}

/// Reads a query's two ends, and the best cost from among the costs that follow them.
ScenarioTrip read_trip(const Lines& lines, Words words, const Scenario& scenario,
                       std::size_t which_cost = 0) {
    const std::string_view cost = words[4 + which_cost];
    ScenarioTrip trip{.from = read_tile(lines, words, scenario),
                      .to = read_tile(lines, words.subspan(2), scenario),
                      .best = parse_number(cost),
                      .line = lines.line};
    if (!trip.best) lines.fail("the best cost must be a number, not " + in_quotes(cost));
    if (*trip.best < 0 || (*trip.best == 0 && trip.from != trip.to)) trip.best.reset();
    return trip;
}

Scenario read_version_1(Lines& lines) {
    Scenario scenario;
    std::string_view first_name;
    while (const auto text = lines.next()) {
        const auto all = words_of(*text);
        const Words words(all);
        if (words.size() < 9) {
            lines.fail(fmt::format(
                "a query has 9 fields (bucket, map, width, height, start x, y, goal x, y, cost) "
                "between tabs or spaces, but this has {}",
                words.size()));
        }
        const auto name = span_of(words.subspan(1, words.size() - 8));
        const int width = lines.whole_number(words.last(7)[0], "the width");
        const int height = lines.whole_number(words.last(7)[1], "the height");
        if (!scenario.map) {
            lines.check_map_size(width, height);
            scenario = {width, height, find_beside(lines, name)};
            first_name = name;
        } else if (name != first_name || width != scenario.width || height != scenario.height) {
            lines.fail("this query is for another map than the first. Keep one file for each map");
        }
        scenario.trips.push_back(read_trip(lines, words.last(5), scenario));
    }
    return scenario;
}

/// How many costs each query carries, and which of them is for our movement rules.
struct QueryCosts {
    std::size_t count = 1;
    std::size_t octile = 0;
};

QueryCosts read_cost_names(const Lines& lines, Words words) {
    const Words names = words.subspan(std::min<std::size_t>(2, words.size()));
    if (names.empty() || parse_whole_number(words[1]) != std::ssize(names)) {
        lines.fail("expected the number of costs and then their names, as in \"cost 1 octile\"");
    }
    const auto octile = std::ranges::find(names, "octile", lower_case);
    if (octile == names.end()) {
        lines.fail("none of the costs is \"octile\", which is the one that routes are checked by");
    }
    return {names.size(), static_cast<std::size_t>(octile - names.begin())};
}

Scenario read_version_2_header(Lines& lines, QueryCosts& costs) {
    Scenario scenario;
    while (true) {
        const auto words = lines.next_words("the line \"commands\"");
        const std::string key = lower_case(words[0]);
        if (key == "commands") break;
        if (key == "width" && words.size() == 2) {
            scenario.width = lines.whole_number(words[1], "the width");
        } else if (key == "height" && words.size() == 2) {
            scenario.height = lines.whole_number(words[1], "the height");
        } else if (key == "patch" && words.size() >= 2) {
            const auto file = find_beside(lines, span_of(Words(words).subspan(1)));
            scenario.patches = read_patches({file, read_ordinary_file(file)});
        } else if (key == "cost") {
            costs = read_cost_names(lines, words);
        } else {
            lines.fail("expected height, width, cost, patch or commands, not " +
                       in_quotes(words[0]));
        }
    }
    lines.check_map_size(scenario.width, scenario.height);
    return scenario;
}

Placement read_placement(const Lines& lines, Words words, const Scenario& scenario) {
    const int number = lines.whole_number(words[0], "the patch");
    if (number < 0 || number >= std::ssize(scenario.patches)) {
        lines.fail(fmt::format("there is no patch {}: the patch file has {}, numbered from 0",
                               number, scenario.patches.size()));
    }
    const Point at = read_tile(lines, words.subspan(1), scenario);
    const ScenarioPatch& patch = scenario.patches[number];
    if (at.x + patch.width > scenario.width || at.y + patch.height > scenario.height) {
        lines.fail(fmt::format("patch {} reaches past the edge of the map", number));
    }
    return {static_cast<std::size_t>(number), at};
}

Scenario read_version_2(Lines& lines) {
    QueryCosts costs;
    Scenario scenario = read_version_2_header(lines, costs);
    std::vector<Placement> edits;
    while (const auto text = lines.next()) {
        const auto words = words_of(*text);
        const std::string command = lower_case(words[0]);
        if (command == "p" && words.size() == 5) {
            edits.push_back(read_placement(lines, Words(words).last(3), scenario));
        } else if (command == "q" && words.size() == 6 + costs.count) {
            scenario.trips.push_back(
                read_trip(lines, Words(words).subspan(2), scenario, costs.octile));
            scenario.trips.back().edits = std::exchange(edits, {});
        } else {
            lines.fail(fmt::format(
                "expected \"P bucket patch x y\", or \"Q bucket x y x y\" and {}, not {}",
                counted(costs.count, "cost"), in_quotes(*text)));
        }
    }
    return scenario;
}

ScenarioPatch read_patch(Lines& lines) {
    static const LetterCosts costs = standard_letter_costs();
    const auto rows = read_letter_rows(lines);
    ScenarioPatch patch{static_cast<int>(rows[0].letters.size()), static_cast<int>(rows.size())};
    for (const LetterRow& row : rows) {
        for (const char letter : row.letters) {
            const auto cost = costs[static_cast<unsigned char>(letter)];
            if (!cost) {
                lines.line = row.line;
                lines.fail("a patch holds . for open and @ for wall, not " +
                           in_quotes({&letter, 1}));
            }
            patch.costs.push_back(*cost);
        }
    }
    return patch;
}

}  // namespace

std::filesystem::path find_beside(const Source& scenario, std::string_view name) {
    std::string written(name);
    std::ranges::replace(written, '\\', '/');
    const auto folder = scenario.file.parent_path();
    auto beside = folder / std::filesystem::path(written).filename();
    std::error_code ignored;
    const bool only_as_written = !std::filesystem::exists(beside, ignored) &&
                                 std::filesystem::is_regular_file(folder / written, ignored);
    if (only_as_written) return folder / written;
    check_ordinary(beside);
    return beside;
}

Scenario open_scenario(const std::filesystem::path& file) {
    return read_scenario({file, read_file(file)});
}

Scenario read_scenario(const Source& source) {
    Lines lines(source);
    const auto words = lines.next_words("the line \"version 1\"");
    const bool has_version = words.size() == 2 && lower_case(words[0]) == "version";
    const auto version = has_version ? parse_number(words[1]) : std::nullopt;
    if (version != 1 && version != 2) {
        lines.fail("a scenario starts with \"version 1\" or \"version 2\", not " +
                   in_quotes(span_of(words)));
    }
    Scenario scenario = version == 1 ? read_version_1(lines) : read_version_2(lines);
    if (scenario.trips.empty()) source.fail("the scenario has no queries");
    return scenario;
}

std::vector<ScenarioPatch> read_patches(const Source& source) {
    Lines lines(source);
    std::vector<ScenarioPatch> patches;
    while (const auto text = lines.next()) {
        const auto words = words_of(*text);
        const std::string key = lower_case(words[0]);
        if (patches.empty() && (key == "type" || key == "patches")) continue;
        if (key != "patch" || words.size() != 2 ||
            parse_whole_number(words[1]) != std::ssize(patches)) {
            lines.fail(
                fmt::format("expected \"patch {}\", not {}", patches.size(), in_quotes(*text)));
        }
        patches.push_back(read_patch(lines));
    }
    return patches;
}

void keep_evenly_spaced(Scenario& scenario, std::size_t count) {
    const std::size_t total = scenario.trips.size();
    if (count >= total) return;
    std::vector<ScenarioTrip> kept;
    std::vector<Placement> edits;
    for (std::size_t index = 0; kept.size() < count; ++index) {
        ScenarioTrip& trip = scenario.trips[index];
        edits.insert(edits.end(), trip.edits.begin(), trip.edits.end());
        if (index != kept.size() * total / count) continue;
        trip.edits = std::exchange(edits, {});
        kept.push_back(std::move(trip));
    }
    scenario.trips = std::move(kept);
}

void apply_edits(const Scenario& scenario, const ScenarioTrip& trip, pathing::Grid& grid) {
    for (const Placement& edit : trip.edits) {
        const ScenarioPatch& patch = scenario.patches[edit.patch];
        grid.assign({edit.at.x, edit.at.y, patch.width, patch.height}, patch.costs);
    }
}

}  // namespace wayfare
