#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>

// What the names and properties in a game's level say about collision, in any editor.
namespace wayfare {

/// The properties of a tile, a layer or an object: as text, by their names in lower case.
using Properties = std::map<std::string, std::string>;

/// What speaks for a wall rule.
enum class Evidence {
    none,
    hint,   ///< A name such as "walls", which may be only art. It counts if nothing else does.
    plain,  ///< A mark that can only mean collision.
};

/// What a name of a layer, a class or a value says: "Collisions" is plain and "Walls" a hint.
Evidence evidence_in_name(std::string_view name);

/// Whether a name says that its owner does not block, as "No collision" and "non-solid" do.
bool denies_collision(std::string_view name);

/// Whether a layer's name says that it is drawn above or behind the layers that one walks on.
bool is_scenery(std::string_view layer);

/// Whether a layer's name says that its tiles are where one can walk, as "Floor" does.
bool is_floor(std::string_view layer);

/// Whether a class's name says that its objects only notice who comes, as "Trigger" does.
bool is_trigger(std::string_view class_name);

/// Whether a property says that a thing blocks the way, as `collides` true and `walkable` false
/// do, or that it does not. Nothing, if it is about something else.
std::optional<bool> blocks_by(std::string_view property, std::string_view value);

/// Whether an owner has a property that is not false or, given a `value`, has that value.
bool has_property(const Properties& properties, std::string_view name,
                  const std::optional<std::string>& value = {});

/// Nothing, unless it is "true", "no", "1" or the like. A property with no value is true.
std::optional<bool> truth_of(std::string_view value);

/// Whether one of the words in a name such as "AbovePlayer_2" is among `words`, or is its plural.
bool has_word(std::string_view name, std::initializer_list<std::string_view> words);

/// Only the letters of a name, in lower case: "movecost" for "Move_Cost".
std::string letters_of(std::string_view name);

bool same_name(std::string_view a, std::string_view b);

}  // namespace wayfare
