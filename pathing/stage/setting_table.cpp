#include "pathing/stage/setting_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "pathing/grid/failure.hpp"
#include "pathing/schedule/names.hpp"

namespace wayfare::pathing {
namespace {

template <typename Member>
SettingValue value_of_member(const Member& member) {
    if constexpr (std::is_same_v<Member, std::optional<int>>) {
        return member;
    } else {
        return static_cast<double>(member);
    }
}

template <typename Member>
void assign_member(Member& member, SettingValue value) {
    if constexpr (std::is_same_v<Member, std::optional<int>>) {
        member.reset();
        if (value) assign_member(member.emplace(), value);
    } else if constexpr (std::is_floating_point_v<Member>) {
        member = value.value_or(0);
    } else {
        // A number that is too large must stay out of range, and not wrap round into it.
        constexpr double most = sizeof(Member) < sizeof(std::int64_t) ? 2e9 : 9e18;
        member = static_cast<Member>(
            static_cast<std::int64_t>(std::fmin(std::fmax(value.value_or(0), -most), most)));
    }
}

/// The row for the member that `Path` leads to from a Settings. Its type says the rest.
template <auto... Path>
constexpr Setting setting_row(Setting::Topic topic, std::string_view name, std::string_view label,
                              std::string_view help, Setting::Range range = {0, 1, 1}) {
    using Member = std::remove_cvref_t<decltype((Settings{}.*....*Path))>;
    Setting row{name,
                label,
                help,
                topic,
                Setting::Type::whole,
                range,
                {},
                std::is_same_v<Member, std::optional<int>>,
                [](const Settings& all) { return value_of_member((all.*....*Path)); },
                [](Settings& all, SettingValue value) { assign_member((all.*....*Path), value); }};
    if constexpr (std::is_same_v<Member, bool>) row.type = Setting::Type::on_off;
    if constexpr (std::is_floating_point_v<Member>) row.type = Setting::Type::real;
    if constexpr (std::is_enum_v<Member>) {
        row.type = Setting::Type::choice;
        row.choices = Names<Member>::all;
        row.range.most = row.range.usual_most = static_cast<double>(row.choices.size() - 1);
    }
    return row;
}

using Topic = Setting::Topic;

// Scripts and files write the settings in this order.
constexpr std::array setting_rows{
    setting_row<&Settings::search, &SearchOptions::algorithm>(Topic::search, "algorithm",
                                                              "Algorithm", "How routes are found."),
    setting_row<&Settings::search, &SearchOptions::heuristic>(
        Topic::search, "heuristic", "Heuristic",
        "How a search guesses the cost from a tile to the goal."),
    setting_row<&Settings::search, &SearchOptions::weight>(
        Topic::search, "weight", "Weight",
        "How far a search trusts its guess of the cost to the goal. At 1 it finds the best route. "
        "Above 1 it is quicker, but may miss roads. Below 1 it only searches more.",
        {0, 1000, 5}),
    setting_row<&Settings::search, &SearchOptions::weighting>(
        Topic::search, "weighting", "Weighting", "Whether the weight eases off near the goal."),
    setting_row<&Settings::search, &SearchOptions::strict_order>(
        Topic::search, "strict_order", "Strict order",
        "Searches expand tiles in the textbook's order, which is slower."),
    setting_row<&Settings::movement, &Movement::diagonals>(
        Topic::movement, "diagonals", "Diagonals",
        "When a diagonal step may pass the corner of a wall."),
    setting_row<&Settings::movement, &Movement::diagonal_length>(
        Topic::movement, "diagonal_length", "Diagonal is",
        "The length of a diagonal step: the true one, or the textbook's 1.4."),
    setting_row<&Settings::movement, &Movement::neighbours>(
        Topic::movement, "neighbours", "Neighbours",
        "4 is straight steps only, 8 adds diagonals, and 16 adds knight's moves."),
    setting_row<&Settings::smoothing>(Topic::agents, "smoothing", "Smoothing",
                                      "How routes are shaped once they are found."),
    setting_row<&Settings::budget>(
        Topic::agents, "budget", "Budget",
        "How much each tick may spend on planning. With less, agents wait longer for their routes.",
        {1, 1e12, 320'000, "work units"}),
    setting_row<&Settings::guide_memory>(
        Topic::search, "guide_memory", "Memory",
        "The most that each kind's blocks may take, and again its flow fields. Until you set it, "
        "it follows the size of the map.",
        {0, 65'536, 1024, "MiB"}),
    setting_row<&Settings::crowds>(Topic::agents, "crowds", "Keep agents apart",
                                   "Agents pass one another and gather round a shared goal. It "
                                   "never changes their routes or what they pay."),
    setting_row<&Settings::congestion>(
        Topic::agents, "congestion", "Congestion",
        "The busiest tiles cost this share more, which slowly spreads traffic over parallel "
        "roads. 0 turns it off.",
        {0, 4, 4}),
    setting_row<&Settings::movement, &Movement::turn_cost>(
        Topic::movement, "turn_cost", "Turn cost",
        "What a route pays for each 45 degrees that it turns. With more, routes run straighter.",
        {0, 1000, 10}),
    setting_row<&Settings::movement, &Movement::wall_clearance>(
        Topic::movement, "wall_clearance", "Keep off walls",
        "Tiles beside a wall cost this share more, so routes keep clear where there is room.",
        {0, 10, 4}),
    setting_row<&Settings::solid>(Topic::agents, "solid", "Solid agents",
                                  "Agents take up room: they queue, give way and can jam. They "
                                  "walk from tile to tile, with no smoothing."),
    setting_row<&Settings::steer>(Topic::agents, "steer", "Steer",
                                  "Agents take up room and steer freely: they walk straight, form "
                                  "lanes and take turns at doors."),
};

/// A limit with no needless zeros.
std::string limit_text(double limit) {
    std::string text = std::to_string(limit);
    while (text.back() == '0') text.pop_back();
    if (text.back() < '0') text.pop_back();
    return text;
}

}  // namespace

std::optional<std::string> Setting::refusal(SettingValue value) const {
    if (!value && may_follow_map) return std::nullopt;
    if (!value || !(*value >= range.least && *value <= range.most)) {
        return in_words() + " must be from " + limit_text(range.least) + " to " +
               limit_text(range.most) + (range.unit.empty() ? "" : " ") + std::string(range.unit);
    }
    if (type == Type::real || *value == std::trunc(*value)) return std::nullopt;
    return in_words() + " must be a whole number";
}

std::string Setting::in_words() const {
    std::string words = "the " + std::string(name) + (type == Type::on_off ? " switch" : "");
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::span<const Setting> all_settings() {
    return setting_rows;
}

const Setting& setting_called(std::string_view name) {
    for (const Setting& row : setting_rows) {
        if (row.name == name) return row;
    }
    std::string names;
    for (const Setting& row : setting_rows)
        names.append(names.empty() ? "" : ", ").append(row.name);
    detail::refuse("there is no setting \"" + std::string(name) + "\": use one of " + names);
}

std::optional<std::string> range_refusal(const Settings& settings) {
    for (const Setting& row : setting_rows) {
        if (auto reason = row.refusal(row.get(settings))) return reason;
    }
    return std::nullopt;
}

}  // namespace wayfare::pathing
