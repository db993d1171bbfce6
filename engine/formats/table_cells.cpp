#include "engine/formats/table_cells.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "engine/formats/cell_values.hpp"

namespace wayfare {
namespace {

/// Whether a line above the numbers is a title or a header. A first row with a slip in it is not:
/// skipping that would shift the whole map.
bool is_title(const Cells& cells, char separator) {
    const auto tiles = std::ranges::count_if(cells, is_tile);
    const auto words = std::ssize(cells) - tiles - std::ranges::count(cells, "");
    const bool is_sentence = separator == ' ' && cells[0].size() > 3 && !is_tile(cells[0]);
    return is_sentence || words > tiles || (words == tiles && !parse_number(cells[0]));
}

}  // namespace

void split_cells(const Source& place, std::string_view text, char separator, Cells& cells) {
    cells.clear();
    const auto refuse_width = [&] {
        place.fail("this row is past the limit of 8192 columns. Crop the table first");
    };
    if (separator == no_separator) {
        text = trimmed(text);
        if (text.size() > pathing::Grid::max_side) refuse_width();
        for (const char& letter : text) cells.emplace_back(&letter, 1);
        return;
    }
    std::size_t empty_cells = 0;
    while (!text.empty()) {
        std::size_t end = 0;
        for (bool quoted = false; end < text.size(); ++end) {
            const char letter = text[end];
            if (letter == '"') quoted = !quoted;
            if (!quoted && (letter == separator || (separator == ' ' && letter == '\t'))) break;
        }
        auto cell = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
        if (cell.size() >= 2 && (cell[0] == '"' || cell[0] == '\'') && cell.back() == cell[0]) {
            cell = trimmed(cell.substr(1, cell.size() - 2));
        }
        if (cell.empty()) {
            empty_cells += separator != ' ';
            continue;
        }
        if (cells.size() + empty_cells >= pathing::Grid::max_side) refuse_width();
        cells.resize(cells.size() + std::exchange(empty_cells, 0));
        cells.push_back(cell);
    }
}

bool is_tile(std::string_view cell) {
    return parse_number(cell) || is_wall_word(cell) || is_no_data_word(cell) || truth_in_cell(cell);
}

/// Commas come late, because with the other separators they mark decimals.
std::optional<char> separator_of(const Source& place, std::string_view text) {
    Cells cells;
    std::optional<char> best;
    std::ptrdiff_t fewest_slips = 0;
    for (const char separator : {';', '\t', '|', ',', ' '}) {
        if (text.find(separator) == std::string_view::npos) continue;
        split_cells(place, text, separator, cells);
        if (cells.empty()) return std::nullopt;
        const auto slips = std::ranges::count_if(
            cells, [](std::string_view cell) { return !cell.empty() && !is_tile(cell); });
        if (!is_title(cells, separator) && (!best || slips < fewest_slips)) {
            best = separator;
            fewest_slips = slips;
        }
        if (separator == ',' && cells.size() > 1 && text.find(", ") != std::string_view::npos)
            break;
        if (best && fewest_slips == 0) break;
    }
    if (best) return best;
    split_cells(place, text, ';', cells);  // A single column.
    return cells.size() == 1 && is_tile(cells[0]) ? std::optional(';') : std::nullopt;
}

}  // namespace wayfare
