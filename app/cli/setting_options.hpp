#pragma once

#include <string>

#include "engine/sim/settings.hpp"

namespace wayfare::cli {

/// The option that changes a setting, such as "--turn-cost".
std::string option_name(const Setting& setting);

/// A setting's help, range and default, in lines that fit beside the options' names.
std::string option_help(const Setting& setting);

}  // namespace wayfare::cli
