#include "engine/sim/commands.hpp"

#include <algorithm>

namespace wayfare {

command::Set::Set(std::initializer_list<Change> changes) {
    for (const Change& change : changes) values[change.setting] = change.value;
}

bool command::Set::has(std::string_view name) const {
    return values.contains(&setting_called(name));
}

bool command::Set::has(Setting::Topic topic) const {
    return std::ranges::any_of(values, [&](const auto& one) { return one.first->topic == topic; });
}

Settings changed(Settings settings, const command::Set& set) {
    for (const auto& [setting, value] : set.values) setting->put(settings, value);
    return settings;
}

command::Set change_between(const Settings& before, const Settings& after) {
    command::Set set;
    for (const Setting& setting : all_settings()) {
        if (setting.get(before) != setting.get(after)) set.values[&setting] = setting.get(after);
    }
    return set;
}

}  // namespace wayfare
