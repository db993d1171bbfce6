#include "engine/formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/formats/cell_values.hpp"
#include "engine/formats/esri_grid.hpp"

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

bool is_tile(std::string_view cell) {
    return parse_number(cell) || is_wall_word(cell) || is_no_data_word(cell);
}

/// Whether the cells from `first` on are 0, 1, 2 and so on, as pandas names its columns.
bool counts_columns(const Cells& cells, std::size_t first) {
    for (std::size_t column = first; column < cells.size(); ++column) {
        if (cells[column] != std::to_string(column - first)) return false;
    }
    return cells.size() > first + 1;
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
        : lines_(source), options_(options), values_(options.values) {}

    OpenedScene read() {
        skip_title();
        skip_column_numbers();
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
            if (!cells_.empty()) check_shape(margin, width, first_line);
            for (int x = 0; x < width; ++x) {
                const Cost cost = cells_.empty()
                                      ? values_.no_data(lines_)
                                      : values_.cost_in(cells_[margin + x], lines_, margin + x);
                map.set({x, y}, tile_costing(cost));
            }
        }
        if (next_line_of_cells(lines_)) note_empty_row("below");
        values_.report(notes_);
        return {{world_from_costs(std::move(map))}, std::move(notes_)};
    }

private:
    static bool holds_nothing(std::string_view text) {
        return text.find_first_not_of(",;|\t \"'") == std::string_view::npos;
    }

    /// A blank line is no row, but one of empty cells is, even if only tabs part them.
    std::optional<std::string_view> next_line_of_cells(Lines& lines) const {
        while (const auto text = lines.next_or_blank()) {
            const bool has_tabs = separator_ == '\t' && text->find('\t') != std::string_view::npos;
            if (has_tabs || !trimmed(*text).empty()) return text;
        }
        return std::nullopt;
    }

    void note_empty_row(std::string_view side) {
        notes_.push_back(fmt::format(
            "The empty cells of line {} were skipped, as they lie {} the table. For a row of "
            "walls, write nan in each.",
            lines_.line, side));
    }

    void skip_title() {
        int skipped = 0;
        bool noted_empty = false;
        while (const auto text = next_line_of_cells(lines_)) {
            if (holds_nothing(*text)) {
                if (!std::exchange(noted_empty, true)) note_empty_row("above");
                continue;
            }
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

    void skip_column_numbers() {
        const bool has_corner = cells_[0].empty();
        // Where 0 has a meaning, "0,1" is as likely to be tiles.
        const bool is_short = cells_.size() < 3 && options_.values != TableValues::cost;
        if (is_short || !counts_columns(cells_, has_corner) || count_rows_left() == 0) return;
        const int header = lines_.line;
        do next_row();
        while (cells_.empty());
        numbered_rows_ = has_corner && !cells_[0].empty();
        if (numbered_rows_) drop_row_number();
        if (cells_.empty()) lines_.fail("this row has only its number. Write nan for each wall");
        notes_.push_back(fmt::format("Line {} was skipped as a header that numbers the columns{}.",
                                     header,
                                     numbered_rows_ ? ", and so were the rows' numbers" : ""));
    }

    void drop_row_number() {
        if (cells_.size() == 1) cells_.clear();
        if (!cells_.empty()) cells_[0] = {};
    }

    /// Up to the last that holds something.
    int count_rows_left() const {
        int rows = 0;
        int seen = 0;
        for (Lines ahead = lines_; const auto text = next_line_of_cells(ahead);) {
            ++seen;
            if (!holds_nothing(*text)) rows = seen;
        }
        return rows;
    }

    void next_row() {
        const std::string_view text = *next_line_of_cells(lines_);
        split_cells(lines_, text, separator_, cells_);
        if (numbered_rows_) drop_row_number();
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

    Lines lines_;
    const OpenOptions& options_;
    CellValues values_;
    char separator_ = '\t';
    bool numbered_rows_ = false;
    Cells cells_;
    std::vector<std::string> notes_;
};

}  // namespace

OpenedScene read_table(const Source& source, const OpenOptions& options) {
    if (is_esri_grid(source)) return read_esri_grid(source, options);
    return TableReader(source, options).read();
}

std::string write_table(const World& world, char separator, std::string_view wall) {
    std::vector<std::string> spelling(Cost{Cost::highest}.hundredths() + 1);
    spelling[Cost::wall().hundredths()] = wall;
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
