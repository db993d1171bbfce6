#include "engine/formats/cell_values.hpp"

#include <fmt/format.h>

namespace wayfare {

bool is_wall_word(std::string_view cell) {
    if (cell.starts_with('+')) cell.remove_prefix(1);
    const std::string word = lower_case(cell);
    return word == "inf" || word == "x" || word == "#" || word == "infinity" || word == "∞";
}

bool is_no_data_word(std::string_view cell) {
    const std::string word = lower_case(cell);
    return word == "nan" || word == "-nan" || word == "na" || word == "n/a" || word == "#n/a" ||
           word == "null" || word == "none" || word == "nodata" ||
           // Programs that were built with old versions of Visual C++ write NaN in these ways.
           word.starts_with("1.#qnan") || word.starts_with("-1.#qnan") ||
           word.starts_with("-1.#ind") || word == "-nan(ind)";
}

std::optional<bool> truth_in_cell(std::string_view cell) {
    const std::string word = lower_case(cell);
    return word == "true" || word == "false" ? std::optional(word == "true") : std::nullopt;
}

Cost CellValues::cost_in(std::string_view cell, const Source& place, int column) {
    const auto number = parse_number(cell);
    if (!number && is_wall_word(cell)) return Cost::wall();
    if (!number && is_no_data_word(cell)) return no_data(place);
    const auto cause = [&](std::string_view rest) {
        return place.message(
            fmt::format("column {} holds {}, {}", column + 1, in_quotes(cell), rest));
    };
    if (!number) {
        const std::optional<bool> truth = truth_in_cell(cell);
        if (cell.empty()) {
            place.fail(
                fmt::format("column {} is empty. Write a cost, or inf for a wall", column + 1));
        }
        if (!truth) throw FileError(cause("which is no number. Write a cost, or inf for a wall"));
        if (meaning_ == TableValues::occupancy) return *truth ? Cost::wall() : Cost{1};
        throw TableNeedsValues(
            cause("which is no cost. Use --values occupancy if false is open and true a wall"));
    }

    if (meaning_ == TableValues::occupancy) {
        if (*number == 0 || *number == 1) return *number == 0 ? Cost{1} : Cost::wall();
        throw TableNeedsValues(
            cause("but occupancy is 0 (open) or 1 (wall). Use --values cost or --values penalty"));
    }
    if (meaning_ == TableValues::cost && *number == 0) {
        throw TableNeedsValues(
            cause("which is no cost. Use --values occupancy if 0 is open and 1 a wall, or "
                  "--values penalty if a tile costs 1 plus its value; or write inf for a wall"));
    }
    const double value = *number + (meaning_ == TableValues::penalty ? 1 : 0);
    if (value < 0) throw FileError(cause("a negative cost. For a wall, write inf"));
    if (!Cost::can_hold(value)) {
        throw FileError(
            cause("but a cost must be from 0.01 to 600. Scale the table, or write inf for a wall"));
    }
    return rounding_.round(value, place);
}

Cost CellValues::no_data(const Source& place) {
    if (without_data_++ == 0) first_without_data_ = place.line;
    return Cost::wall();
}

void CellValues::report(std::vector<std::string>& notes) const {
    if (without_data_ > 0) {
        notes.push_back(fmt::format("Cells with no data became walls: {} in all, from line {} on.",
                                    without_data_, first_without_data_));
    }
    rounding_.report(notes);
}

}  // namespace wayfare
