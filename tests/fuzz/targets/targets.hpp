#pragma once

#include <filesystem>
#include <string_view>

namespace wayfare::fuzz {

/// Holds a folder of inputs for each parser.
std::filesystem::path corpus();

/// Gives `bytes` to a parser, and returns whether it read them. It may refuse them with FileError.
/// Any other exception is a fault, and so is a result that cannot be used or saved again.
bool accepts(std::string_view parser, std::string_view bytes);

}  // namespace wayfare::fuzz
