#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/ldtk/ldtk.hpp"
#include "engine/formats/ldtk/level.hpp"
#include "engine/formats/levels/marks.hpp"

namespace wayfare::ldtk {
namespace {

/// Each with its name, which in a project of several worlds follows the world's.
std::vector<std::pair<std::string, Node>> levels_of(Node project) {
    std::vector<std::pair<std::string, Node>> levels;
    const auto add_all = [&](Node owner, const std::string& prefix) {
        for (const Node level : owner["levels"].list()) {
            levels.emplace_back(prefix + level["identifier"].text(), level);
        }
    };
    add_all(project, "");
    const bool several = project["worlds"].json().size() > 1;
    for (const Node world : project["worlds"].list()) {
        add_all(world, several ? world["identifier"].text() + '/' : "");
    }
    return levels;
}

std::string first_names(const std::vector<std::string>& names) {
    constexpr std::size_t most = 8;
    std::string text;
    for (const std::string& name : std::span(names).first(std::min(names.size(), most))) {
        text += (text.empty() ? "" : ", ") + in_quotes(name);
    }
    return names.size() > most ? text + ", ..." : text;
}

std::size_t place_of(const std::string& wanted, const std::vector<std::string>& names,
                     const Source& source) {
    for (std::size_t place = 0; place < names.size(); ++place) {
        if (same_name(names[place], wanted)) return place;
    }
    const std::int64_t number = parse_whole_number(wanted).value_or(-1);
    if (number >= 0 && number < std::ssize(names)) return number;
    throw UnknownChoice(
        source.message(fmt::format("there is no level {}. Use a number from 0 to {}, or a name: {}",
                                   in_quotes(wanted), names.size() - 1, first_names(names))));
}

}  // namespace

bool is_project(const Source& source) {
    // Most other files lack the word, and are then not parsed twice.
    const bool may_be = trimmed(without_byte_order_mark(source.bytes)).starts_with('{') &&
                        source.bytes.find("\"defs\"") != std::string_view::npos;
    return may_be && parse_json(source).contains("defs");
}

OpenedScene read_project(const Source& source, const OpenOptions& options) {
    const nlohmann::json json = parse_json(source);
    const Node project(source, json);
    const auto levels = levels_of(project);
    if (levels.empty()) source.fail("this is not an LDtk project, or it has no level");
    const auto level = std::make_shared<GameLevel>();
    for (const auto& entry : levels) level->siblings.push_back(entry.first);
    const auto& [name, listed] =
        levels[place_of(options.level.value_or(levels[0].first), level->siblings, source)];
    level->name = name;

    NamedFiles files;
    OpenedScene opened;
    if (listed["externalRelPath"] && !listed["layerInstances"]) {
        const Source file = files.read(source, "level", listed["externalRelPath"].text());
        const nlohmann::json own = parse_json(file);
        opened = scene_from({project, {file, own}}, options, files, level);
    } else {
        opened = scene_from({project, listed}, options, files, level);
    }
    if (levels.size() > 1 && !options.level) {
        opened.notes.push_back(
            fmt::format("This is the first of {} levels. Choose with --level: {}.", levels.size(),
                        first_names(level->siblings)));
    }
    return opened;
}

OpenedScene read_level_file(const Source& source, const OpenOptions& options) {
    const nlohmann::json own = parse_json(source);
    if (!Node(source, own)["layerInstances"]) source.fail("this is not an LDtk level");
    std::error_code ignored;
    const auto folder = weakly_canonical(absolute(source.file, ignored), ignored).parent_path();
    NamedFiles files;
    const std::string name = "../" + folder.filename().string();
    const bool is_json = !exists(NamedFiles::path_of(source, name + ".ldtk"), ignored) &&
                         exists(NamedFiles::path_of(source, name + ".json"), ignored);
    const Source project = files.read(source, "project", name + (is_json ? ".json" : ".ldtk"));
    const nlohmann::json json = parse_json(project);
    return scene_from({{project, json}, {source, own}}, options, files,
                      std::make_shared<GameLevel>());
}

}  // namespace wayfare::ldtk
