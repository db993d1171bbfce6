#include "app/cli/setting_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace wayfare::cli {
namespace {

std::string value_text(const Setting& setting, double value) {
    if (setting.type == Setting::Type::on_off) return value != 0 ? "on" : "off";
    if (setting.choices.empty()) return fmt::format("{:g}", value);
    return std::string(setting.choices[std::lround(value)]);
}

}  // namespace

std::string option_name(const Setting& setting) {
    std::string name = fmt::format("--{}", setting.name == "smoothing" ? "smooth" : setting.name);
    std::ranges::replace(name, '_', '-');
    return name;
}

std::string option_help(const Setting& setting) {
    std::string help(setting.help);
    if (setting.type == Setting::Type::real || setting.type == Setting::Type::whole) {
        const auto [least, most, usual_most, unit] = setting.range;
        help += fmt::format(" From {} to {}{}{}.", least, most, unit.empty() ? "" : " ", unit);
    }
    if (const SettingValue usual = setting.get({})) {
        const double for_one_trip = setting.get({.search = {}}).value_or(*usual);
        help += " Default: " + value_text(setting, *usual);
        if (for_one_trip != *usual)
            help += " for agents, otherwise " + value_text(setting, for_one_trip);
    }
    constexpr std::size_t width = 66;
    for (std::size_t start = 0; help.size() > start + width; ++start) {
        start = help.rfind(' ', start + width);
        help[start] = '\n';
    }
    return help;
}

}  // namespace wayfare::cli
