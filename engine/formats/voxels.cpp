#include "engine/formats/voxels.hpp"

#include <fmt/format.h>

#include <span>

#include "engine/formats/scenario.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

Voxel read_voxel(const Lines& lines, std::span<const std::string_view> words) {
    return {lines.whole_number(words[0], "x"), lines.whole_number(words[1], "y"),
            lines.whole_number(words[2], "z")};
}

Voxels open_space(Lines& lines) {
    const auto words = lines.next_words("the line \"voxel X Y Z\"");
    if (words.size() != 4 || lower_case(words[0]) != "voxel")
        lines.fail(
            "a voxel map starts with \"voxel\" and its three sides, as in \"voxel 64 64 32\", "
            "not " +
            in_quotes(words[0]));
    const Voxel size = read_voxel(lines, std::span(words).subspan(1));
    if (std::ranges::max(size) > pathing::Grid::max_side)
        lines.fail(fmt::format("a side of {} is past the limit of {}", std::ranges::max(size),
                               pathing::Grid::max_side));
    try {
        return Voxels(size);
    } catch (const std::invalid_argument& error) {
        lines.fail(error.what());
    }
}

}  // namespace

Voxels read_voxels(const Source& source) {
    Lines lines(source);
    Voxels map = open_space(lines);
    while (const auto text = lines.next()) {
        const auto words = words_of(*text);
        if (words.size() != 3)
            lines.fail("expected a blocked voxel as \"x y z\", with spaces or tabs between, not " +
                       in_quotes(*text));
        const Voxel voxel = read_voxel(lines, words);
        if (const auto reason = off_the_map(voxel, map)) lines.fail(*reason);
        map.set(voxel, Cost::wall());
    }
    return map;
}

VoxelScenario read_voxel_scenario(const Source& source) {
    Lines lines(source);
    const auto first = lines.next_words("the line \"version 1\"");
    if (first.size() != 2 || lower_case(first[0]) != "version" || parse_number(first[1]) != 1)
        lines.fail("a voxel scenario starts with \"version 1\", not " + in_quotes(first[0]));
    const std::optional<std::string_view> name = lines.next();
    if (!name) source.fail("the map's name is missing after \"version 1\"");

    VoxelScenario scenario{find_beside(lines, trimmed(*name))};
    while (const auto text = lines.next()) {
        const auto words = words_of(*text);
        if (words.size() != 7 && words.size() != 8)
            lines.fail(
                fmt::format("a query has 8 fields (start x, y, z, goal x, y, z, cost, ratio) "
                            "between tabs or spaces, but this has {}",
                            words.size()));
        VoxelTrip trip{read_voxel(lines, words), read_voxel(lines, std::span(words).subspan(3)),
                       parse_number(words[6]), lines.line};
        if (!trip.best) lines.fail("the best cost must be a number, not " + in_quotes(words[6]));
        if (*trip.best < 0 || (*trip.best == 0 && trip.from != trip.to)) trip.best.reset();
        scenario.trips.push_back(trip);
    }
    if (scenario.trips.empty()) source.fail("the scenario has no queries");
    return scenario;
}

std::string spell(const Voxel& voxel) {
    return fmt::format("{},{},{}", voxel[0], voxel[1], voxel[2]);
}

std::optional<std::string> off_the_map(const Voxel& voxel, const Voxels& map) {
    if (map.contains(voxel)) return std::nullopt;
    return fmt::format("{} lies outside the map, whose voxels run from 0,0,0 to {}", spell(voxel),
                       spell(map.node_at(map.node_count() - 1)));
}

}  // namespace wayfare
