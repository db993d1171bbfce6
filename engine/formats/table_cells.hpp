#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/formats/source.hpp"

// How the lines of a table are split into cells, and which lines hold tiles.
namespace wayfare {

using Cells = std::vector<std::string_view>;

/// Stands for the separator of a table that has none: each letter of a line is a cell.
inline constexpr char no_separator = '\0';

/// Splits at `separator` outside quotes, where a space stands for any run of spaces and tabs.
/// Empty cells at the end are dropped, since spreadsheets pad their rows.
void split_cells(const Source& place, std::string_view text, char separator, Cells& cells);

/// Whether a cell holds a number, or a word that can stand for one.
bool is_tile(std::string_view cell);

/// The separator that finds a row of tiles in `text`, if any does.
std::optional<char> separator_of(const Source& place, std::string_view text);

}  // namespace wayfare
