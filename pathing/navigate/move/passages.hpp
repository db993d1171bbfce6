#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "pathing/navigate/agents/walkers.hpp"

namespace wayfare::pathing::detail {

/// Whether two bodies cannot pass on a tile: it lies in no open block of 2 x 2, and has just two
/// open sides.
bool is_in_passage(const Tiles& tiles, Index tile);

/// Has solid agents take turns at passages, which are the longest chains of such tiles.
///
/// A passage lets one direction through at a time. The turn ends when nobody more wants it, or
/// after a while if the other side is waiting. One that waits too long is let in anyway, and the
/// tile solver sorts out the result. Time is counted in the asker's *beats*: how long it takes for
/// a step.
class Passages {
public:
    /// How many tiles ahead an agent asks for a passage.
    static constexpr std::size_t notice = 5;

    /// An agent's claim on one passage.
    struct Claim {
        Point end;       ///< The lesser of the passage's end tiles, which names it.
        Point entrance;  ///< The first of its tiles on the agent's way.
        int side = 0;    ///< Which way the agent goes through: 0 or 1.
        bool is_granted = false;
        Time since = 0;
    };

    /// Tells where an agent is going: `way` starts with its tile, and goes on by single steps. If
    /// it `is_near` enough to the first passage ahead, it asks for that. Returns whether it must
    /// wait for its turn.
    template <typename IsNear>
    bool must_wait(AgentIndex index, const Grid& grid, std::span<const Point> way, Time now,
                   Time beat, IsNear is_near) {
        const std::size_t entrance = hold(index, grid, way, now);
        if (entrance < way.size() && (asked_by(index) || is_near(way[entrance])))
            return !ask(index, grid, way.subspan(entrance - 1), now, beat);
        give_up(index, ahead);
        return false;
    }
    /// Drops an agent's claims.
    void withdraw(AgentIndex index);

    /// Its claim on the passage that it is coming to, if any.
    const Claim* asked_by(AgentIndex index) const { return claim(index, ahead); }
    bool is_inside(AgentIndex index) const { return claim(index, inside) != nullptr; }
    /// Whether those who go through the way that a claim does have the turn.
    bool has_turn(const Claim& claim) const { return all_.at(claim.end).side == claim.side; }

    void archive(Archive& io, AgentIndex agents, Time now);

private:
    enum Slot : std::uint8_t { inside, ahead };

    struct Passage {
        int length = 0;
        int side = 0;  ///< The one whose turn it is.
        Time turn_began = 0;
        // By side.
        std::array<int, 2> holders{};
        std::array<int, 2> askers{};
    };

    const Claim* claim(AgentIndex index, Slot slot) const {
        return index < claims_.size() && claims_[index][slot] ? &*claims_[index][slot] : nullptr;
    }
    std::size_t hold(AgentIndex index, const Grid& grid, std::span<const Point> way, Time now);
    bool ask(AgentIndex index, const Grid& grid, std::span<const Point> way, Time now, Time beat);
    void lay_claim(AgentIndex index, Slot slot, const Grid& grid, Point tile, Point step, Time now);
    void give_up(AgentIndex index, Slot slot);
    void count(const Claim& claim, int change);

    std::map<Point, Passage> all_;  // Those with a claim on them.
    std::vector<std::array<std::optional<Claim>, 2>> claims_;
};

}  // namespace wayfare::pathing::detail
