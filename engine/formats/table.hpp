#pragma once

#include <string>
#include <string_view>

#include "engine/formats/source.hpp"

// A table of numbers, one a tile, as spreadsheets and scripts write it.
namespace wayfare {

OpenedScene read_table(const Source& source, const OpenOptions& options);

std::string write_table(const World& world, char separator, std::string_view wall = "inf");

}  // namespace wayfare
