#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/godot/project.hpp"
#include "engine/formats/godot/text_file.hpp"

namespace wayfare::godot {

struct SceneNode {
    std::string name;
    std::string type{};  ///< Empty if it comes from a scene that cannot be read.
    /// Its own section, and then those of the scenes that instance it and change it.
    std::vector<const Section*> sections{};
    std::vector<std::size_t> children{};  ///< Indexes in its tree.
    bool is_instance = false;

    /// The value that was set last.
    Value operator[](std::string_view key) const;
    std::vector<std::string> groups() const;
};

/// A scene's nodes with those of the scenes that it instances. The first is the root.
using SceneTree = std::vector<SceneNode>;

/// Builds the trees of a project's scenes, each one once.
class SceneTrees {
public:
    explicit SceneTrees(Project& project) : project_(project) {}

    /// Throws FileError.
    const SceneTree& of(const TextFile& file);
    /// The scene that a reference names. It is empty if it cannot be had. Throws FileError.
    const SceneTree& named(Value reference);

    /// Counts nodes towards their limit, each time that they are copied or visited.
    /// Throws FileError.
    void count_nodes(std::size_t count);

private:
    Project& project_;
    std::map<const TextFile*, SceneTree> trees_;
    std::set<const TextFile*> unfinished_;
    std::uint64_t nodes_ = 0;
};

}  // namespace wayfare::godot
