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
/// How many tiles the passage has that such a tile is in.
int passage_length(const Tiles& tiles, Point tile);

/// Has solid agents take turns at passages, which are the longest chains of such tiles. A *gate*,
/// which is straight and a few tiles wide, counts as one from when crowds press on it from both
/// sides until they have gone.
///
/// A passage lets one direction through at a time. The turn ends when nobody more wants it, or
/// after a while if the other side is waiting. It also ends if nobody gets through, and the
/// tile solver then sorts out those who are caught inside.
class Passages {
public:
    /// How many tiles ahead an agent asks for a passage.
    static constexpr std::size_t notice = 5;

    /// An agent that may be in a passage, or coming to one.
    struct Approach {
        const Tiles& tiles;
        std::span<const Point> way;  ///< From its own tile, by single steps.
        Time now;
        Time beat;                 ///< How long it takes for a step.
        bool is_hindered = false;  ///< If not, it notices only busy gates.
        bool is_patient = false;   ///< Whether it would have to wait anyway, at a shut door.
    };

    /// One way through one passage.
    struct Direction {
        Point end;  ///< The lesser of the passage's end tiles, which names it.
        int side = 0;

        friend bool operator==(Direction, Direction) = default;
    };

    struct Claim {
        Direction direction;
        Point entrance;  ///< The first of its tiles on the agent's way.
        int width = 1;
        bool is_granted = false;
        bool binds = false;  ///< Whether turns were being taken there when it last asked.
        Time since = 0;

        void archive(Archive& io, Time now);
    };

    /// Tells where an agent is going. If it `is_near` enough to the first passage ahead, it asks
    /// for that. Returns whether it must wait for its turn.
    template <typename IsNear>
    bool must_wait(AgentIndex index, const Approach& approach, IsNear is_near) {
        const std::optional<Found> next = hold(index, approach);
        if (next && (claim(index, ahead) != nullptr || is_near(next->claim.entrance)))
            return !ask(index, *next, approach);
        give_up(index, ahead);
        return false;
    }
    /// Whether a way leads into the passage of a claim, in the same direction.
    static bool leads_through(const Tiles& tiles, std::span<const Point> way, const Claim& claim);
    /// Drops an agent's claims.
    void withdraw(AgentIndex index);

    /// Its claim on the passage that it is coming to, if any.
    const Claim* asked_by(AgentIndex index) const {
        const Claim* const its = claim(index, ahead);
        return its != nullptr && its->binds ? its : nullptr;
    }
    /// Whether it is in a passage that is not a gate.
    bool is_inside(AgentIndex index) const {
        return claim(index, inside) != nullptr && claim(index, inside)->width == 1;
    }
    /// Whether it is in a passage or a gate.
    bool holds_any(AgentIndex index) const { return claim(index, inside) != nullptr; }
    /// Whether it is in a busy gate that others are going through the other way, in their turn.
    bool is_out_of_turn(AgentIndex index) const;
    /// Whether it is in a passage or a gate for which others wait.
    bool is_awaited(AgentIndex index) const {
        const Claim* const its = claim(index, inside);
        return its != nullptr && has_queue({its->direction.end, 1 - its->direction.side});
    }
    /// Whether anybody waits to go that way.
    bool has_queue(Direction direction) const {
        const auto found = all_.find(direction.end);
        return found != all_.end() && found->second.askers[direction.side] > 0;
    }

    void archive(Archive& io, AgentIndex agents, Time now);

private:
    enum Slot : std::uint8_t { inside, ahead };

    struct Passage {
        int length = 0;
        int side = 0;  ///< The one whose turn it is.
        Time turn_began = 0;
        Time entered_at = 0;     ///< When anybody last went in.
        bool is_forced = false;  ///< Whether the last turn was cut off, since nobody got through.
        bool is_busy_gate = false;
        // By side.
        std::array<int, 2> holders{};
        std::array<int, 2> askers{};

        int claims(int of_side) const { return holders[of_side] + askers[of_side]; }
    };

    struct Found {
        Claim claim;
        int length;
    };

    static std::optional<Found> passage_at(const Tiles& tiles, Point tile, Point step);
    static std::optional<Found> gate_at(const Tiles& tiles, Point tile, Point step);

    const Claim* claim(AgentIndex index, Slot slot) const {
        return index < claims_.size() && claims_[index][slot] ? &*claims_[index][slot] : nullptr;
    }
    std::optional<Found> hold(AgentIndex index, const Approach& approach);
    bool ask(AgentIndex index, const Found& found, const Approach& approach);
    Claim& lay_claim(AgentIndex index, Slot slot, const Found& found, Time now);
    void set_granted(Claim& claim, bool is_granted);
    void give_up(AgentIndex index, Slot slot);
    void count(const Claim& claim, int change);

    std::map<Point, Passage> all_;  // Those with a claim on them.
    int busy_gates_ = 0;
    std::vector<std::array<std::optional<Claim>, 2>> claims_;
};

}  // namespace wayfare::pathing::detail
