#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/sim/scene.hpp"

// The scenes that an experiment runs.
namespace wayfare {

/// The agents that a run starts with, as they stood on some earlier map.
struct StartingCrowd {
    std::vector<SavedAgent> agents{};
    std::vector<Kind> kinds{};  ///< Of that map.
    Point corner{};             ///< See Baseline::corner.

    static StartingCrowd of(const Baseline& baseline) {
        return {baseline.scene->agents, baseline.scene->kinds, baseline.corner};
    }
};

/// A level before anything has happened on it. Its spawners have sent nobody, so it has only the
/// agents of `crowd` that were placed. Any whose tile, floor or kind is gone is left out.
Scene at_its_start(Scene level, const StartingCrowd& crowd);
/// The same with its own agents.
Scene at_its_start(Scene level);

/// The scene as one seed runs it. Speeds differ by up to 5%, and the seed chooses the agents'
/// order, their tiles in a spawner's area, each spawner's first tick, and the doors' timing. Two
/// scenes get the same choices for whatever they have in common.
Scene varied(Scene scene, std::uint64_t seed);

/// Whether agents keep coming, or keep going, so that it can never empty.
bool is_endless(const Scene& scene);

/// Its agents, and all that its spawners with a total will send.
std::int64_t head_count(const Scene& scene);

/// What to know before trusting a comparison of these scenes, a sentence or two each.
std::vector<std::string> cautions_about(const Scene& baseline, const Scene& edited);

}  // namespace wayfare
