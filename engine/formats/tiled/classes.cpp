#include "engine/formats/tiled/classes.hpp"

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
            add_listed(type["members"] ? type["members"] : type["properties"], members);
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
    add_listed(owner["properties"], properties);
    return properties;
}

void Classes::add_listed(Node list, Properties& properties) const {
    // Before Tiled 1.2, JSON had them as one object.
    if (list.json().is_object()) return add_value("", list, properties);
    for (const Node property : list.list()) {
        const std::string type = property["propertytype"].text(property["propertyType"].text());
        if (property["properties"]) {
            add_listed(property["properties"], properties);
        } else if (const Node value = property["value"]; property["default"]) {
            add_value(property["name"].text(), property["default"], properties);
        } else if (value.json().is_object() || property["type"].text() != "class") {
            add_value(property["name"].text(), value, properties);
        }
        add_defaults(type, properties);
    }
}

void Classes::add_value(const std::string& name, Node value, Properties& properties) const {
    if (!value.json().is_object()) {
        properties[lower_case(name)] = value.text();
        return;
    }
    for (const auto& member : value.json().items()) {
        add_value(member.key(), {value.source(), member.value()}, properties);
    }
}

void Classes::add_defaults(const std::string& class_name, Properties& properties) const {
    const auto found = defaults_.find(class_name);
    if (found == defaults_.end() || class_name.empty()) return;
    properties.insert(found->second.begin(), found->second.end());
}

}  // namespace wayfare::tiled
