#pragma once

#include <cstddef>
#include <string>

#include "tests/support/maps.hpp"

namespace wayfare::support {

/// Changes a few of the numbers in archived bytes, from `first` on. Most changes leave the others
/// where a reader expects them.
std::string with_forged_numbers(Dice& dice, std::string bytes, std::size_t first = 0);

}  // namespace wayfare::support
