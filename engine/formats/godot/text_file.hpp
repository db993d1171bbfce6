#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/source.hpp"
#include "engine/world/geometry.hpp"

// The syntax that Godot's scenes, resources and project settings share:
//
//   [node name="Walls" type="TileMapLayer" parent="."]
//   position = Vector2(16, -8)
//
// Most of a scene is of no use to us, so the parser only finds where each value begins and ends.
// A value is taken apart when it is asked for.
namespace wayfare::godot {

class TextFile;

/// A value as it is written. As in Godot, one of the wrong type counts as missing.
class Value {
public:
    Value() = default;
    Value(const TextFile& file, std::string_view written) : file_(&file), written_(written) {}

    /// Whether it is there, and not null.
    explicit operator bool() const { return !written_.empty() && written_ != "null"; }
    std::string_view written() const { return written_; }
    /// These two need a value that is there.
    const TextFile& file() const { return *file_; }
    Source place() const;

    bool is_text() const;
    /// A string's letters, or else the value as it is written.
    std::string text() const;
    bool flag(bool otherwise) const;
    /// Numbers are kept within a billion of 0, so that sums and products of them stay finite.
    double number(double otherwise = 0) const;
    int whole(int otherwise = 0) const;

    /// Whether it is written as `type(...)`.
    bool is(std::string_view type) const;
    /// Calls `visit` for each thing between its brackets. A dictionary has keys and values in turn.
    void for_each_item(const std::function<void(Value)>& visit) const;
    Value item(std::size_t index) const;
    /// What a dictionary holds under a key.
    Value entry(std::string_view key) const;

    /// The items of a value such as `Rect2(0, 0, 8, 8)`, if there are `count` of them.
    std::optional<std::vector<double>> numbers(std::size_t count) const;
    Location vector(Location otherwise = {}) const;
    Point point(Point otherwise = {}) const;
    /// Those of a PackedVector2Array.
    std::vector<Location> points() const;

private:
    const TextFile* file_ = nullptr;
    std::string_view written_;
};

using Values = std::map<std::string_view, Value>;

/// A heading in square brackets, and the lines below it.
struct Section {
    std::string_view tag;
    Values heading{};
    Values properties{};

    Value attribute(std::string_view key) const;
    Value operator[](std::string_view key) const;
    /// Calls `visit` with the rest of the name, for each property whose name starts with `prefix`.
    void for_each_under(std::string_view prefix,
                        const std::function<void(std::string_view, Value)>& visit) const;
};

class TextFile {
public:
    /// The bytes must outlive it. `entries` counts the sections and properties of all the files
    /// of one level, which share a limit. Throws FileError.
    TextFile(Source source, std::int64_t& entries);
    TextFile(const TextFile&) = delete;
    TextFile& operator=(const TextFile&) = delete;
    ~TextFile() = default;

    const Source& source() const { return source_; }
    /// The first has no tag, and holds any properties that come before a heading.
    const std::vector<Section>& sections() const { return sections_; }
    /// The first heading, which says what kind of file this is.
    const Section& header() const { return sections_[sections_.size() > 1 ? 1 : 0]; }
    /// The section that `ExtResource(...)` or `SubResource(...)` stands for, or null.
    const Section* declaration_of(Value reference) const;

    /// Counts bytes that are read again. A scene that is instanced a million times could
    /// otherwise take hours. Throws FileError.
    void count_reading(std::size_t bytes) const;

private:
    Source source_;
    std::vector<Section> sections_;
    std::map<std::string, std::size_t> external_;  // Indexes of sections, by their ids.
    std::map<std::string, std::size_t> internal_;
    mutable std::uint64_t bytes_read_ = 0;
};

}  // namespace wayfare::godot
