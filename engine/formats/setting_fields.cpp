// Settings as JSON, for a script's "set" and for the header of a .wayfare file.

#include <cstdint>
#include <optional>
#include <string>

#include "engine/formats/fields.hpp"

namespace wayfare::fields {
namespace {

/// The key that says that a setting is left to follow the map's size.
std::string follows_map_key(const Setting& setting) {
    return std::string(setting.name) + "_follows_map";
}

template <typename Value>
SettingValue read_setting_as(Reader& io, const Setting& setting) {
    std::optional<Value> given;
    io.optional(std::string(setting.name).c_str(), given);
    return given ? SettingValue(static_cast<double>(*given)) : std::nullopt;
}

SettingValue read_setting(Reader& io, const Setting& setting) {
    if (setting.type == Setting::Type::on_off) return read_setting_as<bool>(io, setting);
    if (setting.type == Setting::Type::whole) return read_setting_as<std::int64_t>(io, setting);
    if (setting.type == Setting::Type::real) return read_setting_as<double>(io, setting);
    return io.choice(std::string(setting.name).c_str(), setting.choices);
}

void write_setting(Writer& io, const Setting& setting, SettingValue value) {
    const std::string key(setting.name);
    if (!value) return io.required(follows_map_key(setting).c_str(), true);
    if (setting.type == Setting::Type::real) return io.required(key.c_str(), *value);
    if (setting.type == Setting::Type::on_off) return io.required(key.c_str(), *value != 0);
    const auto whole = static_cast<std::int64_t>(*value);
    if (setting.type == Setting::Type::whole) return io.required(key.c_str(), whole);
    io.required(key.c_str(), std::string(setting.choices[whole]));
}

}  // namespace

void describe(Reader& io, command::Set& set) {
    for (const Setting& setting : all_settings()) {
        if (const SettingValue value = read_setting(io, setting)) set.values[&setting] = value;
        bool follows_map = false;
        if (setting.may_follow_map) io.flag(follows_map_key(setting).c_str(), follows_map);
        if (follows_map) set.values[&setting] = std::nullopt;
    }
}

void describe(Writer& io, const command::Set& set) {
    for (const auto& [setting, value] : set.values) write_setting(io, *setting, value);
}

void describe(Reader& io, Settings& settings) {
    command::Set given;
    describe(io, given);
    settings = changed(settings, given);
}

void describe(Writer& io, const Settings& settings) {
    // The format promises a number, even beside the key that says to follow the map.
    constexpr double placeholder = 128;
    for (const Setting& setting : all_settings()) {
        const SettingValue value = setting.get(settings);
        if (setting.type == Setting::Type::on_off && value == 0 && setting.get({}) == 0) continue;
        if (!value) write_setting(io, setting, placeholder);
        write_setting(io, setting, value);
    }
}

}  // namespace wayfare::fields
