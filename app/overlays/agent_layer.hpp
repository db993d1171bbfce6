#pragma once

#include <optional>
#include <unordered_map>

#include "app/editor/editor.hpp"
#include "engine/gfx/agent_art.hpp"
#include "engine/gfx/census.hpp"
#include "engine/gfx/gait.hpp"

namespace wayfare {

/// Draws the agents one by one, or where they are too many to tell apart, as their density.
class AgentLayer {
public:
    explicit AgentLayer(Editor& editor) : editor_(editor) {}

    void draw(const MapPainter& painter);
    /// Where an agent is drawn in this frame.
    Location place_of(const AgentView& agent) { return gait_of(agent).at(); }
    bool is_current() const { return census_.is_current(); }
    void forget();

private:
    struct Shown {
        Spot centre;
        AgentLook look;
        float mark;  // The radius of the ring round one that is selected, or 0.
        bool is_under_bridge;
    };

    const Gait& gait_of(const AgentView& agent);
    bool is_crowded(const MapPainter& painter);
    void draw_density(const MapPainter& painter) const;
    void gather(const MapPainter& painter);
    void draw_gathered(const MapPainter& painter);

    Editor& editor_;
    Census census_;
    int cell_shift_ = 0;
    AgentArt art_;
    std::vector<Shown> gathered_;
    std::vector<bool> taken_;                  // From afar, the cells of the view that have a dot.
    std::unordered_map<AgentId, Gait> gaits_;  // Of those that were lately drawn close up.
};

}  // namespace wayfare
