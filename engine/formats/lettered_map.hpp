#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/source.hpp"

// Moving AI's `.map` format, and the `.costs` files that price its letters.
namespace wayfare {

/// What each letter costs, by its byte; nothing for a letter with no meaning.
using LetterCosts = std::array<std::optional<Cost>, 256>;

/// `.`, `G` and `S` cost 1; `@`, `O`, `T` and `W` are walls.
LetterCosts standard_letter_costs();

/// Reads a `.costs` file.
LetterCosts read_letter_costs(const Source& source, std::vector<std::string>& notes);

struct LetterRow {
    std::string_view letters;
    int line;
};

/// Reads a header up to the line `map`, and the rows that it announces: at least one, and all of
/// one length. Patches are written in the same way.
std::vector<LetterRow> read_letter_rows(Lines& lines);

OpenedScene read_lettered_map(const Source& source, const OpenOptions& options);

std::string write_lettered_map(const World& world);

}  // namespace wayfare
