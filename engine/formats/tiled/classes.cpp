#include "engine/formats/tiled/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/tiled/xml.hpp"

namespace wayfare::tiled {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> project_above(const fs::path& map) {
    std::error_code error;
    for (fs::path folder = fs::weakly_canonical(fs::absolute(map, error), error);
         folder.has_relative_path();) {
        folder = folder.parent_path();
        std::optional<fs::path> first;
        for (fs::directory_iterator at(folder, error); at != fs::directory_iterator();
             at.increment(error)) {
            if (extension_of(at->path()) != ".tiled-project") continue;
            if (!first || at->path() < *first) first = at->path();
        }
        if (first) return first;
    }
    return std::nullopt;
}

/// Comes between the name of a property that is of a class and the name of a member.
constexpr char member_sign = '\x1f';

void add_value(const std::string& path, Node value, Properties& properties) {
    if (!value.json().is_object()) {
        properties[lower_case(path)] = value.text();
        return;
    }
    if (path.size() > longest_name) return;
    for (const auto& member : value.json().items()) {
        add_value(path.empty() ? member.key() : path + member_sign + member.key(),
                  {value.source(), member.value()}, properties);
    }
}

}  // namespace

Classes::Classes(const Source& map, const OpenOptions& options, NamedFiles& files,
                 std::vector<std::string>& notes) {
    if (options.project) {
        read_project(files.read(*options.project), files);
    } else if (const auto project = project_above(map.file)) {
        try {
            read_project(files.read(*project), files);
        } catch (const FileError& error) {
            notes.push_back(fmt::format("Not all of the project was read: {}.", error.what()));
        }
    }
}

void Classes::read_project(const Source& project, NamedFiles& files) {
    const auto add_types = [&](Node types) {
        for (const Node type : types.list()) {
            Properties members;
            add_listed(type["members"] ? type["members"] : type["properties"], "", members);
            std::erase_if(members, [](const auto& member) { return member.second.empty(); });
            defaults_[type["name"].text()] = std::move(members);
        }
    };
    const nlohmann::json json = parse_either_syntax(project);
    const Node root(project, json);
    // Before Tiled 1.9, classes were kept in a file of object types, which is a list in JSON.
    add_types(json.is_array() ? root : root["objecttypes"]);
    // A second pass gives a class the defaults of the later classes that it holds.
    for (int pass = 0; pass < 2; ++pass) add_types(root["propertyTypes"]);
    if (const std::string name = root["objectTypesFile"].text(); !name.empty()) {
        const Source types = files.read(project, "file of object types", name);
        const nlohmann::json listed = parse_either_syntax(types);
        add_types(listed.is_array() ? Node(types, listed) : Node(types, listed)["objecttypes"]);
    }
}

Properties Classes::listed_in(Node owner) const {
    Properties properties;
    add_listed(owner["properties"], "", properties);
    return properties;
}

Properties Classes::resolved(Properties listed, const std::string& class_name) const {
    add_defaults(class_name, "", listed);
    std::multimap<std::ptrdiff_t, const Properties::value_type*> outermost_first;
    for (const auto& entry : listed) {
        outermost_first.emplace(std::ranges::count(entry.first, member_sign), &entry);
    }
    Properties properties;
    bool says_whether_it_blocks = false;
    for (const auto& [depth, entry] : outermost_first) {
        const auto& [path, value] = *entry;
        const std::string name = path.substr(path.rfind(member_sign) + 1);
        const bool is_about_blocking = blocks_by(name, value).has_value();
        if (depth == 0) {
            says_whether_it_blocks |= is_about_blocking && name != "wall";
        } else if (is_about_blocking && says_whether_it_blocks) {
            continue;
        }
        properties.try_emplace(name, value);
    }
    // What holds a cost keeps its name too, which may show that the cost is a shop's price.
    for (const auto& [path, value] : listed) {
        if (!path.ends_with(std::string{member_sign} + "cost")) continue;
        properties.try_emplace(path.substr(0, path.find(member_sign)), "{}");
    }
    return properties;
}

/// `path` is empty, or ends in member_sign. Each member repeats it, so a very long one is left out.
void Classes::add_listed(Node list, const std::string& path, Properties& properties) const {
    if (path.size() > longest_name) return;
    // Before Tiled 1.2, JSON had them as one object.
    if (list.json().is_object()) return add_value("", list, properties);
    for (const Node property : list.list()) {
        const std::string name = path + lower_case(property["name"].text());
        const std::string type = property["type"].text();
        const Node value = property["default"] ? property["default"] : property["value"];
        if (property["properties"]) {
            add_listed(property["properties"], name + member_sign, properties);
        } else if (type == "list") {
            properties[name] = "[]";
        } else if (value.json().is_object() || type != "class") {
            add_value(name, value, properties);
        }
        add_defaults(property["propertytype"].text(property["propertyType"].text()),
                     name + member_sign, properties);
    }
}

/// Classes that hold classes multiply their members, so only so many are taken.
void Classes::add_defaults(const std::string& class_name, const std::string& path,
                           Properties& properties) const {
    constexpr std::size_t most_members = 1000;
    const auto found = defaults_.find(class_name);
    if (found == defaults_.end() || class_name.empty()) return;
    for (const auto& [name, value] : found->second) {
        const bool is_member = !path.empty();
        if (is_member && properties.size() >= most_members) return;
        if (!is_member || path.size() + name.size() <= longest_name) {
            properties.try_emplace(path + name, value);
        }
    }
}

}  // namespace wayfare::tiled
