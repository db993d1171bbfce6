#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/formats/json.hpp"
#include "engine/formats/pattern_names.hpp"
#include "engine/sim/commands.hpp"

// Scripts and `.wayfare` files as JSON. A record lists its fields once, in an overload of
// describe(), and a Reader or a Writer walks that list. What is written is therefore always what
// is read, which is what lets a recording replay exactly.
namespace wayfare::fields {

/// Reads the fields of one JSON object, and refuses any that nothing asked for.
class Reader {
public:
    Reader(const Source& source, const nlohmann::json& object) : source_(source), object_(object) {
        if (!object.is_object()) source.fail("expected an object, {...}, not " + shown(object));
    }

    bool has(const char* key) const { return object_.contains(key); }
    bool has_object(const char* key) const { return has(key) && object_[key].is_object(); }
    [[noreturn]] void fail(const std::string& reason) const { source_.fail(reason); }

    /// Leaves `value` as it is if the key is missing.
    template <typename Value>
    void optional(const char* key, Value& value) {
        keys_.emplace_back(key);
        if (const auto found = object_.find(key); found != object_.end()) read(*found, value);
    }

    template <typename Value>
    void required(const char* key, Value& value) {
        if (!has(key)) source_.fail(fmt::format("\"{}\" is missing", key));
        optional(key, value);
    }

    /// An optional whole number with limits of its own, which a refusal then names.
    template <std::integral Number>
    void within(const char* key, Number& value, std::int64_t least, std::int64_t most) {
        keys_.emplace_back(key);
        if (has(key)) read_whole(object_[key], value, least, most);
    }

    /// An optional field that is written only when it is not the usual: off, zero or empty.
    template <typename Value>
    void flag(const char* key, Value& value, const Value& /*usual*/ = {}) {
        optional(key, value);
    }

    /// An optional field that holds one of `names`. Returns its index among them.
    std::optional<int> choice(const char* key, std::span<const std::string_view> names) {
        keys_.emplace_back(key);
        if (!has(key) || object_[key].is_null()) return std::nullopt;
        return index_among(names, object_[key]);
    }

    void refuse_other_keys() const {
        for (const auto& item : object_.items()) {
            if (std::ranges::find(keys_, item.key()) != keys_.end()) continue;
            source_.fail(fmt::format("{} means nothing here. The keys are {}",
                                     in_quotes(item.key()), fmt::join(keys_, ", ")));
        }
    }

private:
    using Json = nlohmann::json;

    static std::string shown(const Json& json) {
        if (json.is_string()) return "the text " + in_quotes(json.get_ref<const std::string&>());
        return json.is_primitive() ? json.dump() : in_quotes(json.dump());
    }

    void expect(bool holds, const Json& json, std::string_view what) const {
        if (holds) return;
        source_.fail(fmt::format("\"{}\" needs {}, not {}", keys_.back(), what, shown(json)));
    }

    void read(const Json& json, bool& value) {
        expect(json.is_boolean(), json, "true or false");
        value = json.get<bool>();
    }
    void read(const Json& json, double& value) {
        expect(json.is_number(), json, "a number");
        value = json.get<double>();
    }
    template <std::integral Number>
    void read(const Json& json, Number& value) {
        read_whole(json, value, std::numeric_limits<Number>::min(),
                   std::numeric_limits<Number>::max());
    }
    template <std::integral Number>
    void read_whole(const Json& json, Number& value, auto least, auto most) {
        const auto expect_in_range = [&](bool holds) {
            if (!holds) expect(false, json, fmt::format("a number from {} to {}", least, most));
        };
        const auto take = [&](auto number) {
            expect_in_range(std::cmp_greater_equal(number, least) &&
                            std::cmp_less_equal(number, most));
            value = static_cast<Number>(number);
        };
        if (json.is_number_unsigned()) return take(json.get<std::uint64_t>());
        if (json.is_number_integer()) return take(json.get<std::int64_t>());
        const double number = json.is_number() ? json.get<double>() : 0.5;
        expect(number == std::trunc(number), json, "a whole number");
        expect_in_range(std::abs(number) < 0x1p63);
        take(static_cast<std::int64_t>(number));
    }
    void read(const Json& json, std::string& value) {
        expect(json.is_string(), json, "text in quotes");
        value = json.get<std::string>();
    }
    template <typename Enum>
        requires std::is_enum_v<Enum>
    void read(const Json& json, Enum& value) {
        if constexpr (std::is_same_v<Enum, Roaming>) {
            if (json.is_boolean()) {
                value = json.get<bool>() ? Roaming::anywhere : Roaming::no;
                return;
            }
        }
        value = static_cast<Enum>(index_among(pathing::Names<Enum>::all, json));
    }
    int index_among(std::span<const std::string_view> names, const Json& json) const {
        // Some names, such as 1.4 and 16, are as well written as numbers.
        const auto found = std::ranges::find(
            names, json.is_string() ? lower_case(json.get<std::string>()) : json.dump());
        if (found == names.end())
            expect(false, json, fmt::format("one of {}", fmt::join(names, ", ")));
        return static_cast<int>(found - names.begin());
    }
    void read(const Json& json, Cost& value) {
        if (json == "wall") {
            value = Cost::wall();
            return;
        }
        expect(json.is_number() && Cost::can_hold(json.get<double>()), json,
               "a cost from 0.01 to 600");
        value = Cost{json.get<double>()};
    }
    void read(const Json& json, Colour& value) {
        const auto colour = json.is_string() ? parse_colour(json.get<std::string>()) : std::nullopt;
        expect(colour.has_value(), json, "a colour such as \"#7ca85c\"");
        value = *colour;
    }
    void read(const Json& json, Point& value) {
        expect(json.is_array() && (json.size() == 2 || json.size() == 3), json,
               "[x, y] or [x, y, level]");
        Place place;
        read(json[0], place.x);
        read(json[1], place.y);
        if (json.size() == 3) read_whole(json[2], place.level, 0, pathing::max_levels - 1);
        if (place.y < first_row_in_reach || place.y > last_row_in_reach)
            source_.fail(spell(place) + " is off the map");
        value = place;
    }
    void read(const Json& json, Rect& value) {
        expect(json.is_array() && json.size() == 4, json, "[x, y, width, height]");
        read(json[0], value.x);
        read(json[1], value.y);
        read(json[2], value.width);
        read(json[3], value.height);
        expect(value.width >= 0 && value.height >= 0, json, "a width and height from 0 up");
    }
    template <typename Value>
    void read(const Json& json, std::optional<Value>& value) {
        if (!json.is_null()) read(json, value.emplace());
    }
    template <typename Value>
    void read(const Json& json, std::vector<Value>& values) {
        expect(json.is_array(), json, "a list, [...]");
        values.clear();
        for (const Json& element : json) read(element, values.emplace_back());
    }
    template <typename Value>
    void read(const Json& json, std::map<std::string, Value>& values) {
        expect(json.is_object(), json, "an object, {...}");
        for (const auto& item : json.items()) read(item.value(), values[item.key()]);
    }
    template <typename Record>
        requires std::is_class_v<Record>
    void read(const Json& json, Record& record) {
        Reader inner(source_, json);
        describe(inner, record);
        inner.refuse_other_keys();
    }

    const Source& source_;
    const Json& object_;
    std::vector<std::string> keys_;
};

/// Collects fields as one JSON object.
class Writer {
public:
    using Json = nlohmann::ordered_json;

    template <typename Value>
    void required(const char* key, const Value& value) {
        object_[key] = json_of(value);
    }
    template <typename Value>
    void optional(const char* key, const Value& value) {
        required(key, value);
    }
    template <typename Value>
    void optional(const char* key, const std::optional<Value>& value) {
        if (value) required(key, *value);
    }

    template <typename Number>
    void within(const char* key, Number value, std::int64_t /*least*/, std::int64_t /*most*/) {
        required(key, value);
    }
    template <typename Value>
    void flag(const char* key, const Value& value, const Value& usual = {}) {
        if (value != usual) required(key, value);
    }

    std::string line() const { return json_line(object_); }

private:
    static Json json_of(const std::string& text) { return text; }
    static Json json_of(Cost cost) { return cost.is_wall() ? Json("wall") : Json(cost.value()); }
    static Json json_of(Colour colour) { return colour_text(colour); }
    static Json json_of(Point tile) {
        const auto [x, y, level] = pathing::place_of(tile);
        return level == 0 ? Json{x, y} : Json{x, y, level};
    }
    static Json json_of(Rect area) { return {area.x, area.y, area.width, area.height}; }
    template <typename Value>
    static Json json_of(const std::vector<Value>& values) {
        Json list = Json::array();
        for (const Value& value : values) list.push_back(json_of(value));
        return list;
    }
    template <typename Value>
    static Json json_of(const std::map<std::string, Value>& values) {
        Json object = Json::object();
        for (const auto& [key, value] : values) object[key] = json_of(value);
        return object;
    }
    template <typename Value>
    static Json json_of(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            return pathing::name_of(value);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return value;
        } else {
            Writer inner;
            if constexpr (requires { describe(inner, value); }) {
                describe(inner, value);
            } else {
                Value copy = value;  // One list of fields serves reading too, so it is not const.
                describe(inner, copy);
            }
            return std::move(inner.object_);
        }
    }

    Json object_ = Json::object();
};

void describe(auto& io, Terrain& terrain) {
    io.required("name", terrain.name);
    io.optional("colour", terrain.colour);
    io.optional("cost", terrain.cost);
    io.optional("wall", terrain.wall);
    io.optional("pattern", terrain.pattern);
    io.optional("blocks_sight", terrain.blocks_sight);
}

void describe(auto& io, Kind& kind) {
    io.required("name", kind.name);
    io.optional("colour", kind.colour);
    io.optional("speed", kind.speed);
    io.optional("width", kind.width);
    io.optional("costs", kind.costs);
    io.optional("only_listed", kind.only_listed);
    io.optional("turn_cost", kind.turn_cost);
    io.optional("wall_clearance", kind.wall_clearance);
    io.optional("radius", kind.body.radius);
    io.optional("acceleration", kind.body.acceleration);
    io.flag("weight", kind.body.weight, pathing::BodyOptions{}.weight);
    io.flag("passes_through", kind.body.passes_through);
    io.flag("breaks", kind.breaks);
    io.optional("opens_doors", kind.opens_doors);
}

/// A goal's fields, among those of whatever has it.
void describe(Reader& io, pathing::Goal& goal);
void describe(Writer& io, const pathing::Goal& goal);

/// A field for each setting that is given.
void describe(Reader& io, command::Set& set);
void describe(Writer& io, const command::Set& set);

/// A field for each setting. A switch that is off, and is so by default, is left out.
void describe(Reader& io, Settings& settings);
void describe(Writer& io, const Settings& settings);

/// An order as a script's command has it, with "do".
void describe(Reader& io, Order& order);
void describe(Writer& io, const Order& order);
/// The same without "do", for an order that has its type.
void describe_details(Reader& io, Order& order);
void describe_details(Writer& io, const Order& order);

/// What "do" says for each OrderType.
inline constexpr auto order_names =
    std::to_array<std::string_view>({"stop", "send", "follow", "patrol", "hold", "flee", "wander"});

/// An agent's orders, among its fields. A patrol's "bound_for" is not among them.
void describe(Reader& io, Orders& orders);
void describe(Writer& io, const Orders& orders);
/// Whether they take no list, so that version 2 of the `.wayfare` format can hold them.
bool has_short_form(const Orders& orders);

void describe(auto& io, NumberedAgent& agent) {
    io.required("agent", agent.id);
    io.flag("kind", agent.kind);
    int level = level_of(agent.at);
    Location at = on_level(agent.at, 0);
    io.required("x", at.x);
    io.required("y", at.y);
    io.within("level", level, 0, pathing::max_levels - 1);
    agent.at = {at.x, at.y + level * pathing::level_pitch};
    io.required("to", agent.goal);
    io.flag("roam", agent.roam);
    io.optional("speed", agent.speed);
    io.flag("cost_paid", agent.cost_paid);
    Orders orders = *agent.orders;
    describe(io, orders);
    if (has_short_form(orders)) io.flag("bound_for", orders.all.front().next_stop);
    agent.orders = SharedOrders(std::move(orders));
    io.flag("walled_in", agent.walled_in);
    io.flag("from_spawner", agent.from_spawner);
}

void describe(auto& io, Link& link) {
    io.required("name", link.name);
    io.required("from", link.from);
    io.required("to", link.to);
    io.optional("cost", link.cost);
    io.optional("one_way", link.one_way);
    io.flag("closed_to", link.closed_to);
}

void describe(auto& io, Timetable& timetable) {
    io.required("open_for", timetable.open_for);
    io.required("shut_for", timetable.shut_for);
    io.flag("offset", timetable.offset);
}

void describe(auto& io, Door& door) {
    io.required("name", door.name);
    io.required("rect", door.rect);
    io.optional("level", door.level);
    io.optional("open", door.open);
    io.optional("timetable", door.timetable);
    io.optional("kinds", door.kinds);
}

/// "to", or for several exits "to_any".
void describe_exits(Reader& io, Spawner& spawner);
void describe_exits(Writer& io, const Spawner& spawner);

void describe(auto& io, Spawner& spawner) {
    io.required("name", spawner.name);
    io.required("at", spawner.at);
    io.flag("size", spawner.size, Point{1, 1});
    describe_exits(io, spawner);
    io.optional("every", spawner.every);
    io.optional("count", spawner.count);
    io.optional("kind", spawner.kind);
    io.optional("leave", spawner.leave);
    io.optional("offset", spawner.offset);
    io.flag("then", spawner.then);
    io.optional("total", spawner.total);
    io.flag("sent", spawner.sent);
    io.flag("speed_spread", spawner.speed_spread);
    io.flag("seed", spawner.seed);
}

}  // namespace wayfare::fields
