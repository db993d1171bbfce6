#pragma once

#include <string>

#include "app/editor/editor.hpp"

namespace wayfare {

/// The spawner whose card is open, and what the tool's next click or drag does to it.
struct SpawnerChoice {
    enum class Next { usual, start_area, exit };

    std::string name{};
    Next next = Next::usual;
};

/// The middle of a spawner's start, which is where it is drawn and picked up.
Location middle_of_start(const Spawner& spawner);

/// The tool that places, moves and removes spawners. It keeps the last in `chosen`.
void add_spawner_tool(Editor& editor, SpawnerChoice& chosen);

}  // namespace wayfare
