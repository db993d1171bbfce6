#pragma once

#include "pathing/stage/setting_table.hpp"
#include "pathing/stage/settings.hpp"

namespace wayfare {

using pathing::all_settings;
using pathing::Setting;
using pathing::setting_called;
using pathing::Settings;
using pathing::SettingValue;
using pathing::ticks_per_second;

/// About how much work two cores do in a millisecond. It turns a time into a budget.
inline constexpr pathing::Work work_per_millisecond = 20'000;

inline pathing::GuideOptions guide_options(const Settings& settings) {
    return navigator_settings(settings).guides;
}

}  // namespace wayfare
