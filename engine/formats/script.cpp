#include "engine/formats/script.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "engine/formats/fields.hpp"

namespace wayfare {
namespace {

/// What "do" says for each Command, in the order of its alternatives. A Give goes by its order.
constexpr std::array<std::string_view, std::variant_size_v<Command>> command_names{
    "paint",          "set_terrain", "remove_terrain", "set_kind", "remove_kind", "spawn",
    "send",           "roam",        "remove",         "set",      "replan",      "add_level",
    "remove_level",   "set_link",    "remove_link",    "set_door", "remove_door", "set_spawner",
    "remove_spawner", "resize",      "restore"};

std::string_view name_in_script(const Command& command) {
    const auto* const give = std::get_if<command::Give>(&command);
    return give != nullptr ? fields::order_names[static_cast<std::size_t>(give->order.type)]
                           : command_names[command.index()];
}

void describe_rects(fields::Reader& io, std::vector<Rect>& rects) {
    if (io.has("rects")) return io.required("rects", rects);
    io.required("rect", rects.emplace_back());
}

void describe_rects(fields::Writer& io, const std::vector<Rect>& rects) {
    if (rects.size() != 1) return io.required("rects", rects);
    io.required("rect", rects[0]);
}

void describe_command(auto& io, command::Paint& paint) {
    describe_rects(io, paint.rects);
    io.optional("terrain", paint.terrain);
    io.optional("cost", paint.cost);
    io.flag("level", paint.level);
    io.optional("one_way", paint.one_way);
    io.optional("toll", paint.toll);
    io.optional("kind", paint.kind);
}

/// A command that replaces whatever is called `name`: by default, the entry's namesake.
void describe_entry(auto& io, const char* key, auto& entry, std::string& name) {
    io.required(key, entry);
    if constexpr (std::is_same_v<decltype(io), fields::Reader&>) name = entry.name;
    io.optional("name", name);
}

void describe_command(auto& io, command::SetTerrain& set) {
    describe_entry(io, "terrain", set.terrain, set.name);
    io.optional("place", set.place);
}
void describe_command(auto& io, command::SetKind& set) {
    describe_entry(io, "kind", set.kind, set.name);
    io.optional("place", set.place);
}
void describe_command(auto& io, command::SetLink& set) {
    describe_entry(io, "link", set.link, set.name);
}
void describe_command(auto& io, command::SetDoor& set) {
    describe_entry(io, "door", set.door, set.name);
}

void describe_command(auto& io, command::SetSpawner& set) {
    describe_entry(io, "spawner", set.spawner, set.name);
    io.flag("keep_sent", set.keep_sent);
}

/// A command that removes whatever is called `name`.
template <typename Remove>
    requires requires(Remove remove) { remove.name; }
void describe_command(auto& io, Remove& remove) {
    io.required("name", remove.name);
}

void describe_command(auto& /*io*/, command::AddLevel& /*add*/) {}
void describe_command(auto& /*io*/, command::RemoveLevel& /*remove*/) {}

void describe_command(auto& io, command::Resize& resize) {
    io.required("rect", resize.area);
    io.optional("towns", resize.towns);
}

void describe_command(auto& io, command::Restore& restore) {
    io.required("agents", restore.agents);
}

void describe_command(auto& io, command::Spawn& spawn) {
    io.within("count", spawn.count, 0, max_agents);
    io.optional("at", spawn.at);
    io.optional("scatter", spawn.scatter);
    io.optional("to", spawn.to);
    io.optional("roam", spawn.roam);
    io.optional("speed", spawn.speed);
    io.optional("kind", spawn.kind);
    io.optional("seed", spawn.seed);
    io.flag("nearest", spawn.nearest);
    io.flag("leave", spawn.leave);
    io.flag("not_in", spawn.not_in);
}

void describe_command(auto& io, command::Give& give) {
    io.optional("agents", give.agents);
    describe_details(io, give.order);
    io.flag("queue", give.queue);
    if (give.order.type == OrderType::go) io.flag("leave", give.leave);
}

void describe_command(auto& io, command::Roam& roam) {
    io.optional("agents", roam.agents);
    io.optional("roam", roam.roam);
}

void describe_command(auto& io, command::Remove& remove) {
    io.optional("agents", remove.agents);
}

void describe_command(auto& io, command::Set& set) {
    describe(io, set);
}

void describe_command(auto& io, command::Replan& replan) {
    io.optional("agents", replan.agents);
}

template <std::size_t Index = 0>
Command command_called(const Source& place, std::string_view name) {
    if constexpr (Index == command_names.size()) {
        std::vector<std::string_view> names(fields::order_names.begin(), fields::order_names.end());
        std::ranges::remove_copy(command_names, std::back_inserter(names), "send");
        place.fail(fmt::format("there is no command {}. \"do\" is one of {}", in_quotes(name),
                               fmt::join(names, ", ")));
    } else {
        return command_names[Index] == name ? Command(std::in_place_index<Index>)
                                            : command_called<Index + 1>(place, name);
    }
}

TimedCommand read_command(const Source& line) {
    const nlohmann::json json = parse_json(line);
    fields::Reader reader(line, json);
    TimedCommand timed{.line = line.line};
    if (!reader.has("tick")) reader.required("tick", timed.tick);
    reader.within("tick", timed.tick, 0, std::numeric_limits<std::int64_t>::max());
    std::string name;
    reader.required("do", name);
    name = lower_case(name);
    if (const auto order = std::ranges::find(fields::order_names, name);
        order != fields::order_names.end()) {
        timed.command =
            command::Give{.order = {static_cast<OrderType>(order - fields::order_names.begin())}};
    } else {
        timed.command = command_called(line, name);
    }
    std::visit([&](auto& command) { describe_command(reader, command); }, timed.command);
    reader.refuse_other_keys();
    return timed;
}

}  // namespace

Script read_script(const Source& source) {
    Script script;
    for (Lines lines(source); const auto text = lines.next();) {
        const std::string_view line = trimmed(*text);
        if (line.starts_with('#') || line.starts_with("//")) continue;
        if (line == "{" || line.starts_with('[')) {
            lines.fail("a script has each command whole on one line, with no list around them");
        }
        script.push_back(read_command({source.file, line, lines.line}));
    }
    std::ranges::stable_sort(script, {}, &TimedCommand::tick);
    return script;
}

std::string write_script(const Script& script) {
    std::string text;
    for (const TimedCommand& timed : script) {
        fields::Writer writer;
        writer.required("tick", timed.tick);
        writer.required("do", std::string(name_in_script(timed.command)));
        Command copy = timed.command;
        std::visit([&](auto& command) { describe_command(writer, command); }, copy);
        text += writer.line();
    }
    return text;
}

Script with_overrides(Script script, const command::Set& overrides) {
    for (TimedCommand& timed : script) {
        auto* const set = std::get_if<command::Set>(&timed.command);
        if (set == nullptr) continue;
        for (const auto& [setting, value] : overrides.values) {
            if (set->values.contains(setting)) set->values[setting] = value;
        }
    }
    return script;
}

}  // namespace wayfare
