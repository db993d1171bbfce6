#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/import.hpp"

namespace wayfare {

/// Such as "inf" and "x".
bool is_wall_word(std::string_view cell);
/// Such as "nan" and "#N/A".
bool is_no_data_word(std::string_view cell);
/// What "True" or "FALSE" says, in any letter case; nothing for another cell.
std::optional<bool> truth_in_cell(std::string_view cell);

/// Turns the cells of a table or a grid into costs, and keeps count of what it assumed.
class CellValues {
public:
    explicit CellValues(TableValues meaning) : meaning_(meaning) {}

    /// Fails at `place` if the cell is no cost. `column` counts from 0.
    Cost cost_in(std::string_view cell, const Source& place, int column);
    /// What a cell without data costs: it is a wall.
    Cost no_data(const Source& place);

    void report(std::vector<std::string>& notes) const;

private:
    TableValues meaning_;
    CostRounding rounding_;
    std::int64_t without_data_ = 0;
    int first_without_data_ = 0;
};

}  // namespace wayfare
