#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/source.hpp"
#include "engine/formats/tiled/text_patch.hpp"

// Finds the parts of valid JSON as views into its text, for a TextPatch.
namespace wayfare::tiled {

/// A level's outermost object. Throws FileError if its layers cannot be found.
std::string_view json_root_of(const Source& level);

/// The elements of a list, or the keys and values of an object in turn.
std::vector<std::string_view> parts_of(std::string_view text);

/// The text of an object's member; empty if it has none.
std::string_view member_of(std::string_view object, std::string_view key);

/// Takes the elements that are `dropped` out of a list, and puts `added` at its end.
void change_list(TextPatch& patch, std::string_view list, const std::vector<bool>& dropped,
                 const std::string& added);

}  // namespace wayfare::tiled
