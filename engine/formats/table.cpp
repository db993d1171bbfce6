#include "engine/formats/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/formats/import.hpp"

namespace wayfare {
namespace {

using Cells = std::vector<std::string_view>;

/// Splits at `separator` outside quotes, where a space stands for any run of spaces and tabs.
/// Empty cells at the end are dropped, since spreadsheets pad their rows.
void split_cells(const Source& place, std::string_view text, char separator, Cells& cells) {
    cells.clear();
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
        if (cells.size() + empty_cells >= pathing::Grid::max_side) {
            place.fail("this row is past the limit of 8192 columns. Crop the table first");
        }
        cells.resize(cells.size() + std::exchange(empty_cells, 0));
        cells.push_back(cell);
    }
}

bool is_wall_word(std::string_view cell) {
    if (cell.starts_with('+')) cell.remove_prefix(1);
    const std::string word = lower_case(cell);
    return word == "inf" || word == "x" || word == "#" || word == "infinity" || word == "∞";
}

bool is_tile(std::string_view cell) {
    return parse_number(cell) || is_wall_word(cell);
}

/// Whether a line above the numbers is a title or a header. A first row with a slip in it is not:
/// skipping that would shift the whole map.
bool is_title(const Cells& cells, char separator) {
    const auto tiles = std::ranges::count_if(cells, is_tile);
    const auto words = std::ssize(cells) - tiles - std::ranges::count(cells, "");
    const bool is_sentence = separator == ' ' && cells[0].size() > 3 && !is_tile(cells[0]);
    return is_sentence || words > tiles || (words == tiles && !parse_number(cells[0]));
}

/// The separator that finds a row of tiles in `text`, if any does. Commas come late, because with
/// the other separators they mark decimals.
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

class TableReader {
public:
    TableReader(const Source& source, const OpenOptions& options)
        : lines_(source), options_(options) {}

    OpenedScene read() {
        skip_title();
        const int first_line = lines_.line;
        const auto first_filled = std::ranges::find_if_not(cells_, &std::string_view::empty);
        const int margin = static_cast<int>(first_filled - cells_.begin());
        const int width = static_cast<int>(cells_.size()) - margin;
        const int height = 1 + count_rows_left();
        lines_.check_map_size(width, height);

        TileMap map(width, height);
        for (int y = 0; y < height; ++y) {
            report_row(options_, y, height);
            if (y > 0) next_row();
            check_shape(margin, width, first_line);
            for (int x = 0; x < width; ++x) map.set({x, y}, tile_costing(cost_in(margin + x)));
        }
        rounding_.report(notes_);
        return {{world_from_costs(std::move(map))}, std::move(notes_)};
    }

private:
    static bool holds_nothing(std::string_view text) {
        return text.find_first_not_of(",;|\t \"'") == std::string_view::npos;
    }

    void skip_title() {
        int skipped = 0;
        while (const auto text = lines_.next()) {
            if (holds_nothing(*text)) continue;
            if (const auto separator = separator_of(lines_, *text)) {
                separator_ = *separator;
                split_cells(lines_, *text, separator_, cells_);
                return;
            }
            if (++skipped > 100) break;
            notes_.push_back(fmt::format("Line {} was skipped as a title: {}.", lines_.line,
                                         in_quotes(trimmed(*text))));
        }
        Source{lines_.file}.fail(
            "no row of numbers was found. A table has one number a tile, such as \"1,2.5,inf\"");
    }

    int count_rows_left() const {
        int rows = 0;
        for (Lines ahead = lines_; const auto text = ahead.next();) rows += !holds_nothing(*text);
        return rows;
    }

    void next_row() {
        auto text = lines_.next();
        while (holds_nothing(*text)) text = lines_.next();
        split_cells(lines_, *text, separator_, cells_);
    }

    void check_shape(int margin, int width, int first_line) const {
        const auto empty = [](std::string_view cell) { return cell.empty(); };
        if (std::ssize(cells_) == margin + width &&
            std::all_of(cells_.begin(), cells_.begin() + margin, empty)) {
            return;
        }
        lines_.fail(fmt::format(
            "this row has {} values, but the row on line {} has {}. Give every row the same "
            "columns, and remove any labels or totals",
            std::ssize(cells_) - std::ranges::count_if(cells_, empty), first_line, width));
    }

    Cost cost_in(int column) {
        const std::string_view cell = cells_[column];
        const auto number = parse_number(cell);
        if (!number && is_wall_word(cell)) return Cost::wall();
        const auto cause = [&](std::string_view rest) {
            return lines_.message(
                fmt::format("column {} holds {}, {}", column + 1, in_quotes(cell), rest));
        };
        if (!number) throw FileError(cause("which is no number. Write a cost, or inf for a wall"));

        if (options_.values == TableValues::occupancy) {
            if (*number == 0 || *number == 1) return *number == 0 ? Cost{1} : Cost::wall();
            throw TableNeedsValues(cause(
                "but occupancy is 0 (open) or 1 (wall). Use --values cost or --values penalty"));
        }
        if (options_.values == TableValues::cost && *number == 0) {
            throw TableNeedsValues(cause(
                "which is no cost. Use --values occupancy if 0 is open and 1 a wall, or "
                "--values penalty if a tile costs 1 plus its value; or write inf for a wall"));
        }
        const double value = *number + (options_.values == TableValues::penalty ? 1 : 0);
        if (value < 0) throw FileError(cause("a negative cost. For a wall, write inf"));
        if (!Cost::can_hold(value)) {
            throw FileError(cause(
                "but a cost must be from 0.01 to 600. Scale the table, or write inf for a wall"));
        }
        return rounding_.round(value, lines_);
    }

    Lines lines_;
    const OpenOptions& options_;
    char separator_ = ',';
    Cells cells_;
    CostRounding rounding_;
    std::vector<std::string> notes_;
};

}  // namespace

OpenedScene read_table(const Source& source, const OpenOptions& options) {
    return TableReader(source, options).read();
}

std::string write_table(const World& world, char separator) {
    std::vector<std::string> spelling(Cost{Cost::highest}.hundredths() + 1);
    spelling[Cost::wall().hundredths()] = "inf";
    std::string text;
    for (int y = 0; y < world.map.height(); ++y) {
        for (int x = 0; x < world.map.width(); ++x) {
            const Cost cost = cost_of(world.map.at({x, y}), world.palette);
            std::string& cell = spelling[cost.hundredths()];
            if (cell.empty()) cell = fmt::format("{}", cost.value());
            text += cell;
            text += x + 1 < world.map.width() ? separator : '\n';
        }
    }
    return text;
}

}  // namespace wayfare
