#pragma once

#include <string>

#include "engine/formats/source.hpp"

// Scripts: JSON Lines, with one command a line.
namespace wayfare {

Script read_script(const Source& source);
std::string write_script(const Script& script);

/// `script` with the values of `overrides` wherever it sets the same settings, so that a replay
/// shows what other settings would have changed.
Script with_overrides(Script script, const command::Set& overrides);

}  // namespace wayfare
