#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pathing/stage/settings.hpp"

namespace wayfare::pathing {

/// Any setting's value, as a number: a switch is 0 or 1, and a choice is an index into
/// Setting::choices. It is empty for a setting that is left to follow the map's size.
using SettingValue = std::optional<double>;

/// Describes one member of Settings, so that a file, a command line or a panel can offer it by
/// name.
struct Setting {
    /// What sort of value a setting has.
    enum class Type {
        on_off,  ///< A switch.
        choice,  ///< One of `choices`.
        whole,   ///< A whole number.
        real,    ///< Any number.
    };
    /// What a setting is about.
    enum class Topic {
        agents,    ///< Only agents use it.
        search,    ///< How a route is searched for.
        movement,  ///< The rules for each step.
    };
    /// The numbers that a setting takes.
    struct Range {
        double least = 0;            ///< The lowest.
        double most = 1;             ///< The highest.
        double usual_most = 1;       ///< The highest that a slider need offer.
        std::string_view unit = {};  ///< What they count, if that needs saying.
    };

    std::string_view name;   ///< As scripts and files spell it, such as "turn_cost".
    std::string_view label;  ///< As a panel shows it.
    std::string_view help;   ///< What it does, in a sentence or two.
    Topic topic;             ///< What it is about.
    Type type;               ///< What sort of value it has.
    Range range;             ///< Its lowest and highest value.
    std::span<const std::string_view> choices;  ///< The names of a choice's values.
    bool may_follow_map;                        ///< Whether its value may be empty.
    SettingValue (*get)(const Settings&);       ///< Reads it.
    void (*put)(Settings&, SettingValue);       ///< Changes it. See refusal() for the check.

    /// Why it cannot take this value, or nothing if it can.
    std::optional<std::string> refusal(SettingValue value) const;
    /// Its name as a sentence has it, such as "the turn cost".
    std::string in_words() const;
};

/// A row for each member of Settings.
std::span<const Setting> all_settings();

/// Throws std::invalid_argument, with a list of the names, if no setting has this one.
const Setting& setting_called(std::string_view name);

/// Why one of these settings is out of its range, or nothing if none is.
std::optional<std::string> range_refusal(const Settings& settings);

}  // namespace wayfare::pathing
