#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/editor/editor.hpp"
#include "engine/sim/settings.hpp"

namespace wayfare::ui {

/// Why these settings cannot be chosen, or nothing if they can.
using SettingsRefusal = std::function<std::optional<std::string>(const Settings&)>;

/// The control for the setting called `name`, with its label, range and tooltip from the table of
/// settings. A choice that is refused is disabled with the reason, and so is a control that would
/// make no difference to these kinds. Returns whether it changed.
bool setting(std::string_view name, Settings& settings, const SettingsRefusal& refusal = {},
             std::span<const Kind> kinds = {});

/// The same for one of the simulation's own settings, which it changes.
void setting(std::string_view name, Editor& editor);

/// What the colours of SearchMarks and of a route mean.
void search_legend();

/// The settings that say how one route is searched for, in the order of their controls.
inline constexpr std::array search_settings{"algorithm", "heuristic", "weight", "weighting"};

}  // namespace wayfare::ui
