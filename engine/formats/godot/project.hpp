#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/godot/text_file.hpp"
#include "engine/formats/named_files.hpp"
#include "engine/formats/source.hpp"

namespace wayfare::godot {

/// A scene or a resource in another file, or the reason why it cannot be had.
struct Loaded {
    const TextFile* file = nullptr;
    std::string fault{};  ///< Such as: "res://a.tres" is missing. Copy it there
};

/// A tile set, a texture, a shape or the like.
struct Resource {
    std::string type{};
    const Section* properties = nullptr;  ///< Null if it is not in a text file that can be read.
    std::string fault{};

    Value operator[](std::string_view key) const {
        return properties == nullptr ? Value{} : (*properties)[key];
    }
};

/// The Godot project that a scene belongs to: its settings, and the files that scenes name.
class Project {
public:
    /// Parses the scene and the nearest project.godot. Throws FileError.
    Project(const Source& scene, NamedFiles& files);

    const TextFile& scene() const { return *scene_; }
    /// From project.godot.
    Value setting(std::string_view section, std::string_view key) const;

    /// The file that `ExtResource(...)` names, which may be missing. Empty for any other value.
    std::filesystem::path path_of(Value reference);
    /// Where the pixels of an image can be read. For SVG and other formats that only Godot's
    /// importers know, that is their copy in the project's .godot folder, if there is one.
    std::filesystem::path pixels_of(const std::filesystem::path& image);
    /// These throw FileError if the file is there, but damaged.
    const Loaded& load(Value reference);
    Resource resource(Value reference);

    /// Counts corners and properties that are kept in memory. Throws FileError past their limit.
    void count_parts(std::size_t count);
    /// Refuses the scene for its size.
    [[noreturn]] void fail(std::string_view limit) const;

    /// Records that the level does without something, such as an "instanced scene".
    void leave_out(std::string_view what, const std::string& fault);
    /// All of those in a sentence with no full stop, or nothing.
    std::string left_out() const;

    /// All that the level is read from besides the scene, with any that are missing.
    std::vector<std::filesystem::path> files() const;
    void report(std::vector<std::string>& notes) const;

private:
    void read_settings();
    std::filesystem::path locate(const Section& declaration, const Source& from);
    std::filesystem::path from_root(const std::string& name) const;
    std::optional<std::filesystem::path> file_with_uid(const std::string& uid);

    NamedFiles& files_;
    std::int64_t entries_ = 0;
    std::unique_ptr<TextFile> scene_;
    std::filesystem::path folder_;               // The scene's.
    std::optional<std::filesystem::path> root_;  // The folder of project.godot.
    std::unique_ptr<TextFile> settings_;
    std::string settings_fault_;
    std::uint64_t parts_ = 0;
    std::set<std::string> lacking_;
    std::string first_lacking_;
    std::vector<std::filesystem::path> missing_;
    std::map<const Section*, std::filesystem::path> paths_;
    std::map<std::filesystem::path, std::filesystem::path> pixels_;
    std::map<std::filesystem::path, Loaded> loaded_;
    std::vector<std::unique_ptr<TextFile>> texts_;
    std::optional<std::map<std::string, std::filesystem::path>> uids_;
};

}  // namespace wayfare::godot
