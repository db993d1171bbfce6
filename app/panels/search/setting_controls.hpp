#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "app/editor/editor.hpp"
#include "engine/sim/settings.hpp"

namespace wayfare::ui {

/// Why these settings cannot be chosen, or nothing if they can.
using SettingsRefusal = std::function<std::optional<std::string>(const Settings&)>;

/// The control for the setting called `name`, with its label, range and tooltip from the table of
/// settings. A choice that is refused is disabled, with the reason. Returns whether it changed.
bool setting(std::string_view name, Settings& settings, const SettingsRefusal& refusal = {});

/// The same for one of the simulation's own settings, which it changes.
void setting(std::string_view name, Editor& editor);

/// The settings that say how one route is searched for, in the order of their controls.
inline constexpr std::array search_settings{"algorithm", "heuristic", "weight", "weighting"};

}  // namespace wayfare::ui
