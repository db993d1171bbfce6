#pragma once

#include "engine/sim/commands.hpp"

namespace wayfare {

/// Is told what happens to the Document.
class Observer {
public:
    virtual ~Observer() = default;

    /// Called after each tick of the simulation.
    virtual void ticked() {}
    /// Called after each command, whoever issued it. The command may have replaced guides, or
    /// ended the grid of any kind but the first.
    virtual void command_issued(const Command& /*command*/) {}
    /// Every grid is about to be destroyed, for another scene or a Resize: drop what refers to one.
    virtual void grids_closing() {}
    /// There is a new simulation, at tick 0.
    virtual void scene_opened() {}
};

}  // namespace wayfare
