#pragma once

#include <map>
#include <string>

#include "engine/formats/levels/node.hpp"
#include "engine/formats/tiled/map.hpp"

namespace wayfare::tiled {

/// The classes of a Tiled project. A map saves only the properties that differ from its classes'
/// defaults, so a tile may be solid without the map saying so.
class Classes {
public:
    /// Reads the project that the options name, or else the nearest in the map's folder or above.
    Classes(const Source& map, const OpenOptions& options, NamedFiles& files,
            std::vector<std::string>& notes);

    /// The properties that `owner` lists. The members of one that is itself of a class count as
    /// the owner's.
    Properties listed_in(Node owner) const;

    /// Adds those of a class's defaults that `properties` lacks.
    void add_defaults(const std::string& class_name, Properties& properties) const;

private:
    void read_project(const Source& project, NamedFiles& files);
    void add_listed(Node list, Properties& properties) const;
    void add_value(const std::string& name, Node value, Properties& properties) const;

    std::map<std::string, Properties> defaults_;
};

/// Tiled has called it both "type" and "class".
inline std::string class_of(Node owner) {
    return owner["class"].text(owner["type"].text());
}

}  // namespace wayfare::tiled
