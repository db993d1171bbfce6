#include "engine/formats/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "engine/formats/cell_values.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/table_cells.hpp"

namespace wayfare {
namespace {

/// Whether the cells from `first` on count up from `start`, as pandas numbers its columns from 0.
bool counts_columns(const Cells& cells, std::size_t first, std::size_t start) {
    for (std::size_t column = first; column < cells.size(); ++column) {
        if (cells[column] != std::to_string(start + column - first)) return false;
    }
    return cells.size() > first + 1;
}

/// Which columns a row fills.
struct RowShape {
    int margin = 0;  ///< The empty cells before its first value.
    int end = 0;

    explicit RowShape(const Cells& cells)
        : margin(static_cast<int>(std::ranges::find_if_not(cells, &std::string_view::empty) -
                                  cells.begin())),
          end(static_cast<int>(cells.size())) {}

    int width() const { return end - margin; }

    friend auto operator<=>(const RowShape&, const RowShape&) = default;
};

class TableReader {
public:
    TableReader(const Source& source, const OpenOptions& options)
        : lines_(source), options_(options), values_(options.values) {}

    OpenedScene read() {
        skip_title();
        skip_headers();
        const RowShape shape(cells_);
        const int first_line = lines_.line;
        const int margin = shape.margin;
        const int width = shape.width();
        const int height = 1 + count_rows_left();
        lines_.check_map_size(width, height);

        TileMap map(width, height);
        for (int y = 0; y < height; ++y) {
            report_row(options_, y, height);
            if (y > 0) next_row();
            if (!cells_.empty() &&
                (std::ssize(cells_) != shape.end || RowShape(cells_).margin < margin)) {
                refuse_shape(shape, first_line, y);
            }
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
            if (const auto separator =
                    starts_grid_of_digits(*text) ? no_separator : separator_of(lines_, *text)) {
                separator_ = *separator;
                split_cells(lines_, *text, separator_, cells_);
                return;
            }
            if (++skipped > 100) break;
            titles_.push_back(*text);
            notes_.push_back(fmt::format("Line {} was skipped as a title: {}.", lines_.line,
                                         in_quotes(trimmed(*text))));
        }
        Source{lines_.file}.fail(
            "no row of numbers was found. A table has one number a tile, such as \"1,2.5,inf\"");
    }

    /// Whether this line and all after it have one digit a tile, with nothing between them. Rows of
    /// two or three digits could also be one column of costs, and a note says which was assumed.
    bool starts_grid_of_digits(std::string_view first) {
        const std::size_t width = trimmed(first).size();
        bool could_be_column = options_.values != TableValues::occupancy;
        bool has_zero = false;
        int rows = 0;
        Lines ahead = lines_;
        for (std::optional text = first; text; text = ahead.next(), ++rows) {
            const std::string_view row = trimmed(*text);
            if (row.size() != width ||
                row.find_first_not_of("0123456789#xX") != std::string_view::npos) {
                return false;
            }
            could_be_column &=
                !row.starts_with('0') && Cost::can_hold(parse_number(row).value_or(0));
            has_zero |= row.find('0') != std::string_view::npos;
        }
        if (rows < 2 || width < 2) return false;
        const bool digits_are_no_costs = has_zero && options_.values == TableValues::cost;
        if (could_be_column && (digits_are_no_costs || extension_of(lines_.file) != ".txt")) {
            notes_.emplace_back(
                "Each line was read as one number. If each digit is a tile, put commas between "
                "them.");
            return false;
        }
        notes_.emplace_back(
            "Each digit was read as a tile. If each line is one number, end it with a comma.");
        return true;
    }

    /// Skips a row that numbers the columns, and a column that numbers or names the rows.
    void skip_headers() {
        if (separator_ == no_separator) return;
        if (numbers_columns()) {
            const bool has_corner = cells_[0].empty();
            const int header = lines_.line;
            do next_row();
            while (cells_.empty());
            labelled_rows_ = has_corner && !cells_[0].empty();
            notes_.push_back(
                fmt::format("Line {} was skipped as a header that numbers the columns{}.", header,
                            labelled_rows_ ? ", and so were the rows' numbers" : ""));
        } else if (std::ranges::any_of(titles_, [&](auto title) { return shows_labels(title); })) {
            labelled_rows_ = true;
            notes_.emplace_back("The first column was skipped, as it numbers or names the rows.");
        }
        if (labelled_rows_) drop_label(cells_);
        if (cells_.empty()) lines_.fail("this row has only its number. Write nan for each wall");
    }

    bool numbers_columns() const {
        const bool has_corner = cells_[0].empty();
        // Where 0 has a meaning, "0,1" is as likely to be tiles, unless those are true and false.
        bool is_short = cells_.size() < 3 && options_.values != TableValues::cost;
        if (is_short) {
            for_rows_ahead([&](const Cells& row) { is_short &= !truth_in_cell(row.back()); });
        }
        if (is_short || count_rows_left() == 0) return false;
        // Columns that count from 1 could be costs, unless the rows below count too.
        return counts_columns(cells_, has_corner, 0) ||
               (has_corner && counts_columns(cells_, 1, 1) && has_labels(std::nullopt));
    }

    /// Whether a header names every column but a first one of labels, as R and pandas write it.
    bool shows_labels(std::string_view header) const {
        Cells names;
        split_cells(lines_, header, separator_, names);
        if (names.empty() || std::count(names.begin() + 1, names.end(), "") > 0) return false;
        // R's write.table() leaves out the corner's cell altogether.
        if (names.size() + 1 == cells_.size()) {
            const bool is_quoted = names.size() > 1 && trimmed(header).starts_with('"');
            return (names[0] == "V1" || names[0] == "X1" || is_quoted) && has_labels(cells_[0]);
        }
        if (names.size() != cells_.size()) return false;
        if (names[0].empty()) return names.size() > 2 || has_labels(cells_[0]);
        const std::string corner = lower_case(names[0]);
        return (corner == "id" || corner == "row" || corner == "index" || corner == "unnamed: 0") &&
               has_labels(cells_[0]);
    }

    /// Whether `first` and the first cells of the rows ahead are all names, or rising whole
    /// numbers.
    bool has_labels(std::optional<std::string_view> first) const {
        bool are_names = true;
        bool rise = true;
        double last = -1;
        const auto add = [&](std::string_view label) {
            are_names &= !label.empty() && !is_tile(label);
            const double number = parse_number(label).value_or(-1);
            rise &= number > last && number == std::floor(number);
            last = number;
        };
        if (first) add(*first);
        for_rows_ahead([&](const Cells& row) { add(row[0]); });
        return are_names || rise;
    }

    /// Calls `visit` with the next rows that hold something: enough to judge all by.
    void for_rows_ahead(const std::function<void(const Cells&)>& visit) const {
        constexpr int most = 100;
        Cells row;
        Lines ahead = lines_;
        for (int seen = 0; seen < most; ++seen) {
            const auto text = next_line_of_cells(ahead);
            if (!text) return;
            split_row(ahead, *text, row);
            if (!row.empty()) visit(row);
        }
    }

    void split_row(const Source& place, std::string_view text, Cells& row) const {
        split_cells(place, text, separator_, row);
        if (labelled_rows_) drop_label(row);
    }

    static void drop_label(Cells& row) {
        if (row.size() == 1) row.clear();
        if (!row.empty()) row[0] = {};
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
        split_row(lines_, text, cells_);
    }

    /// This row differs from those above. Blames it or the first, whichever fewer rows are like.
    [[noreturn]] void refuse_shape(RowShape first, int first_line, int rows_above) const {
        struct Row {
            RowShape shape;
            int line;
        };
        Row odd{RowShape(cells_), lines_.line};
        Row usual{first, first_line};
        std::map<RowShape, int> counts{{first, rows_above}, {odd.shape, 1}};
        for_rows_ahead([&](const Cells& row) { ++counts[RowShape(row)]; });
        // A cell is more often lost than added.
        const auto rank = [&](const Row& row) {
            return std::pair(counts[row.shape], row.shape.width());
        };
        if (rank(odd) > rank(usual)) std::swap(odd, usual);
        const Source place{lines_.file, {}, odd.line};
        if (odd.shape.end == usual.shape.end && odd.shape.margin > usual.shape.margin) {
            place.fail(fmt::format("column {} is empty. Write a cost, or inf for a wall",
                                   usual.shape.margin + 1));
        }
        place.fail(fmt::format(
            "this row has {} values, but the row on line {} has {}. Give every row the same "
            "columns, and remove any labels or totals",
            odd.shape.width(), usual.line, usual.shape.width()));
    }

    Lines lines_;
    const OpenOptions& options_;
    CellValues values_;
    char separator_ = '\t';
    std::vector<std::string_view> titles_;
    bool labelled_rows_ = false;
    Cells cells_;
    std::vector<std::string> notes_;
};

}  // namespace

OpenedScene read_table(const Source& source, const OpenOptions& options) {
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
            // One column of whole numbers could be read back as one digit a tile.
            if (world.map.width() == 1 && cell.size() > 1 && parse_whole_number(cell) > 0)
                text += ".0";
            text += x + 1 < world.map.width() ? separator : '\n';
        }
    }
    return text;
}

}  // namespace wayfare
