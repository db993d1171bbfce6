#pragma once

#include <functional>
#include <map>
#include <optional>

#include "pathing/navigate/agents/agents.hpp"

namespace wayfare::pathing::detail {

/// Times the agents that stand before a wall or a door that they can break or open, and tells the
/// game. Their movers only wait, as at a timed door.
class Breaking {
public:
    /// Whether an agent's mover has it standing until its way opens.
    using IsAtDoor = std::function<bool(AgentIndex)>;

    explicit Breaking(Agents& agents) : agents_(agents) {}

    void carry_on(Time duration, const IsAtDoor& is_at_door);
    /// What an agent is breaking, if anything.
    std::optional<Point> tile_of(AgentIndex index) const;

    void archive(Archive& io);

private:
    struct Effort {
        std::uint32_t generation = 0;  ///< That of the agent's handle.
        Point tile;
        double paid = 0;
        bool has_told = false;
        bool goes_on = true;  ///< If not, it has been pushed away, and may come back.

        void archive(auto& io) {
            io(generation, paid, has_told, goes_on);
            io.points(tile);
        }
    };

    std::optional<Point> tile_in_the_way(AgentIndex index, const IsAtDoor& is_at_door) const;

    Agents& agents_;
    std::map<AgentIndex, Effort> efforts_;
};

}  // namespace wayfare::pathing::detail
