#pragma once

#include <string>

#include "app/editor/editor.hpp"

namespace wayfare {

/// The link or the door that was last drawn or clicked, by name. The other is empty.
struct ChosenPassage {
    std::string link{};
    std::string door{};
};

/// The tools that draw rooms, stairs, arrows, links, bridges and doors. `chosen` must outlive them.
void add_passage_tools(Editor& editor, ChosenPassage& chosen);

}  // namespace wayfare
