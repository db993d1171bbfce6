#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/formats/levels/objects.hpp"
#include "engine/sim/simulation.hpp"

// The edits that turn a level's objects into doors and spawners. An object that already has one at
// its place is passed over.
namespace wayfare {

/// All the objects of one sort, and what they are to become.
struct ObjectSort {
    std::string name;
    std::vector<LevelObject> objects{};
    ObjectUse use = ObjectUse::none;
};

/// Each with the use that its name suggests. Those that have one come first.
std::vector<ObjectSort> sorts_of(std::span<const LevelObject> objects);

/// The doors are open, and one that lies wholly on a wall gets a doorway.
std::vector<Command> doors_from(std::span<const ObjectSort> sorts, const World& world);

/// Each spawner starts its agents on its object. It has the exits that they can reach or, if there
/// is none, the farthest tile that they can walk to.
std::vector<Command> spawners_from(std::span<const ObjectSort> sorts, const Simulation& simulation);

}  // namespace wayfare
