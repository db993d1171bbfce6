#pragma once

#include <map>
#include <string>
#include <vector>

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

    /// The properties that `owner` lists. A member of one that is itself of a class is kept under
    /// its whole path, so that it overwrites no other.
    Properties listed_in(Node owner) const;

    /// `listed` with the defaults of the owner's class. Members then count as the owner's, under
    /// their own names, wherever it says nothing itself.
    Properties resolved(Properties listed, const std::string& class_name) const;

private:
    void read_project(const Source& project, NamedFiles& files);
    void add_listed(Node list, const std::string& path, Properties& properties) const;
    void add_defaults(const std::string& class_name, const std::string& path,
                      Properties& properties) const;

    std::map<std::string, Properties> defaults_;
};

/// Tiled has called it both "type" and "class".
inline std::string class_of(Node owner) {
    return owner["class"].text(owner["type"].text());
}

}  // namespace wayfare::tiled
