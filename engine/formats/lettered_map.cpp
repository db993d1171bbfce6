#include "engine/formats/lettered_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/formats/disk.hpp"
#include "engine/formats/import.hpp"

namespace wayfare {
namespace {

using LetterTerrains = std::array<TerrainId, 256>;

std::string letters_in(const std::vector<LetterRow>& rows) {
    std::array<bool, 256> seen{};
    for (const LetterRow& row : rows) {
        for (const unsigned char letter : row.letters) seen[letter] = true;
    }
    std::string letters;
    for (int letter = 0; letter < 256; ++letter) {
        if (seen[letter]) letters += static_cast<char>(letter);
    }
    return letters;
}

bool is_map_letter(char letter) {
    return letter > ' ' && letter <= '~';
}

[[noreturn]] void refuse_unpriced_letter(Source place, const std::vector<LetterRow>& rows,
                                         const LetterCosts& costs, const OpenOptions& options) {
    const auto unpriced = [&](unsigned char letter) { return !costs[letter]; };
    const LetterRow row = *std::ranges::find_if(
        rows, [&](const LetterRow& any) { return std::ranges::any_of(any.letters, unpriced); });
    const auto letter = std::ranges::find_if(row.letters, unpriced);
    const auto column = letter - row.letters.begin() + 1;
    place.line = row.line;
    if (!is_map_letter(*letter)) {
        place.fail(fmt::format("column {} is not a visible ASCII letter", column));
    }
    const auto cause = fmt::format("the letter \"{}\" in column {} has no cost", *letter, column);
    if (options.costs) place.fail(fmt::format("{}. Add it to {}", cause, options.costs->string()));
    const auto beside = costs_beside(place.file);
    throw MapNeedsCosts(place.message(
        beside ? fmt::format("{}. Use the costs beside it: --costs {}", cause, beside->string())
               : cause + ". Give --costs FILE, with one \"letter cost\" a line and 0 for a wall"));
}

void set_price(Terrain& terrain, Cost cost) {
    terrain.wall = cost.is_wall();
    if (!terrain.wall) terrain.cost = cost;
}

/// The terrain for one of Moving AI's usual letters, if it has a likeness in the standard palette.
std::optional<TerrainId> usual_terrain(char letter, Cost cost, Palette& palette) {
    if (letter == 'S' || letter == 'W') {
        const TerrainId id = letter == 'S' ? standard::swamp : standard::water;
        set_price(palette[id], cost);
        return id;
    }
    if (letter == 'T') {
        Terrain trees{.name = "trees", .colour = {40, 88, 58}, .pattern = Pattern::trees};
        set_price(trees, cost);
        return add_terrain(palette, trees);
    }
    if (cost.is_wall()) return standard::wall;
    if (cost == palette[standard::grass].cost) return standard::grass;
    return std::nullopt;
}

Terrain terrain_named_by(char letter, Cost cost) {
    Terrain terrain{.name = {letter}, .colour = colour_for(cost)};
    if (cost.is_wall()) {
        const auto shade = static_cast<std::uint8_t>(letter % 4 * 12);
        terrain.colour = {40, static_cast<std::uint8_t>(56 + shade),
                          static_cast<std::uint8_t>(84 + 2 * shade)};
    }
    set_price(terrain, cost);
    return terrain;
}

LetterTerrains choose_terrains(std::string_view letters, const LetterCosts& costs,
                               Palette& palette) {
    // Terrain maps use A to P, and their G and O mean something else.
    const bool usual = letters.find_first_not_of(".G@OTSW") == std::string_view::npos;
    if (const auto ground = costs['.']; ground && !ground->is_wall()) {
        palette = palette_on_ground(*ground);
    }
    LetterTerrains terrains{};
    for (const unsigned char letter : letters) {
        const Cost cost = *costs[letter];
        const auto id = usual || letter == '.' || letter == '@'
                            ? usual_terrain(letter, cost, palette)
                            : std::nullopt;
        terrains[letter] = id ? *id : add_terrain(palette, terrain_named_by(letter, cost));
    }
    return terrains;
}

struct LetterHeader {
    int width = 0;
    int height = 0;
};

LetterHeader read_letter_header(Lines& lines) {
    std::optional<int> width;
    std::optional<int> height;
    while (true) {
        const auto words = lines.next_words("the line \"map\"");
        const std::string key = lower_case(words[0]);
        if (key == "map" && words.size() == 1) break;
        if (key == "width" && words.size() == 2) {
            width = lines.whole_number(words[1], "the width");
        } else if (key == "height" && words.size() == 2) {
            height = lines.whole_number(words[1], "the height");
        } else if (key != "type") {
            lines.fail(fmt::format(
                "expected \"type octile\", \"height N\", \"width N\" or \"map\", not {}",
                in_quotes(words[0])));
        }
    }
    if (!width || !height) lines.fail("\"height N\" and \"width N\" must come before \"map\"");
    lines.check_map_size(*width, *height);
    return {*width, *height};
}

char letter_for(const Terrain& terrain) {
    if (!terrain.wall) return '.';
    if (terrain.pattern == Pattern::trees) return 'T';
    return terrain.pattern == Pattern::waves ? 'W' : '@';
}

}  // namespace

LetterCosts standard_letter_costs() {
    LetterCosts costs;
    for (const unsigned char letter : {'.', 'G', 'S'}) costs[letter] = Cost{1};
    for (const unsigned char letter : {'@', 'O', 'T', 'W'}) costs[letter] = Cost::wall();
    return costs;
}

LetterCosts read_letter_costs(const Source& source, std::vector<std::string>& notes) {
    Lines lines(source);
    LetterCosts costs;
    CostRounding rounding;
    while (const auto text = lines.next()) {
        const auto words = words_of(*text);
        const bool is_pair = words.size() == 2 && words[0].size() == 1;
        const auto value = is_pair ? parse_number(words[1]) : std::nullopt;
        if (!value || !is_map_letter(words[0][0])) {
            lines.fail(fmt::format("expected a letter and its cost, such as \"T 1.5\", not {}",
                                   in_quotes(*text)));
        }
        const Cost cost = *value == 0 ? Cost::wall() : rounding.round(*value, lines);
        auto& entry = costs[static_cast<unsigned char>(words[0][0])];
        if (entry && entry != cost) {
            lines.fail(fmt::format("\"{}\" already has another cost. Remove one", words[0]));
        }
        entry = cost;
    }
    if (costs == LetterCosts{})
        source.fail("the file prices no letter. Add lines such as \"T 1.5\"");
    rounding.report(notes);
    return costs;
}

std::vector<LetterRow> read_letter_rows(Lines& lines) {
    const auto [width, height] = read_letter_header(lines);
    std::vector<LetterRow> rows;
    while (std::ssize(rows) < height) {
        const auto text = lines.next();
        if (!text) {
            lines.fail(fmt::format("the map ends after {} rows, but its height is {}", rows.size(),
                                   height));
        }
        rows.push_back({trimmed(*text), lines.line});
        if (std::ssize(rows.back().letters) != width) {
            lines.fail(fmt::format("this row has {} letters, but the width is {}",
                                   rows.back().letters.size(), width));
        }
    }
    return rows;
}

OpenedScene read_lettered_map(const Source& source, const OpenOptions& options) {
    Lines lines(source);
    const auto rows = read_letter_rows(lines);
    if (lines.next()) lines.fail(fmt::format("more rows than the height of {}", rows.size()));

    OpenedScene opened;
    const std::string letters = letters_in(rows);
    LetterCosts costs = standard_letter_costs();
    if (options.costs) {
        const auto given =
            read_letter_costs({*options.costs, read_file(*options.costs)}, opened.notes);
        const auto is_usual = [&](unsigned char letter) { return costs[letter].has_value(); };
        // On a terrain map, a forgotten G or O must not take its usual meaning.
        if (!std::ranges::all_of(letters, is_usual)) costs['G'] = costs['O'] = std::nullopt;
        std::ranges::transform(given, costs, costs.begin(),
                               [](auto first, auto second) { return first ? first : second; });
    }
    for (const unsigned char letter : letters) {
        if (!costs[letter]) refuse_unpriced_letter(source, rows, costs, options);
    }

    World& world = opened.scene.world;
    if (letters.find('.') == std::string::npos && options.costs) costs['.'].reset();
    const LetterTerrains terrains = choose_terrains(letters, costs, world.palette);
    world.map = TileMap(static_cast<int>(rows[0].letters.size()), static_cast<int>(rows.size()));
    for (int y = 0; y < world.map.height(); ++y) {
        report_row(options, y, world.map.height());
        for (int x = 0; x < world.map.width(); ++x) {
            world.map.set({x, y}, {terrains[static_cast<unsigned char>(rows[y].letters[x])]});
        }
    }
    return opened;
}

std::string write_lettered_map(const World& world) {
    const TileMap& map = world.map;
    auto text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", map.height(), map.width());
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            text += letter_for(world.palette[map.at({x, y}).terrain]);
        }
        text += '\n';
    }
    return text;
}

}  // namespace wayfare
