#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/navigate/reports.hpp"
#include "pathing/search/goal.hpp"

namespace wayfare::pathing {

/// How a group stands on its way, and at its goal, which is at its middle.
struct Formation {
    /// How the agents of a group stand.
    enum class Shape : std::uint8_t {
        keep,  ///< As they stand now. Agents that are scattered, or in a heap, form a box instead.
        line,  ///< Side by side.
        column,  ///< In pairs, one behind the other.
        box,     ///< In rows, about as deep as wide.
    };

    Shape shape = Formation::Shape::keep;  ///< Its shape.
    /// The way that it faces, of any length: {1, 0} is east. By default it faces its goal.
    std::optional<Point> facing{};
    int abreast = 0;  ///< If not 0, how many stand in each row of a box.
    /// This agent's own place, from the middle of the group. The navigator fills it in. Give it for
    /// every agent to have a shape of your own.
    std::optional<Point> offset{};

    /// Compares every member.
    friend bool operator==(const Formation&, const Formation&) = default;
};

/// The names of the shapes.
template <>
struct Names<Formation::Shape> {
    /// In order of their values.
    static constexpr auto all = std::to_array<std::string_view>({"keep", "line", "column", "box"});
};

/// What an agent is told to do. Make one with a function below, and pass it to Navigator::give() or
/// Navigator::queue(). The default is an order to stop.
struct Order {
    static constexpr double longest_flight = 200;    ///< The greatest `distance` to flee to.
    static constexpr std::size_t most_queued = 256;  ///< The most orders that an agent can have.

    /// Go to whichever tile of a goal is cheapest to reach. See SendOptions for `nearest`.
    static Order go(const Goal& goal, bool nearest = false);
    /// Go to a tile.
    static Order go(Point tile, bool nearest = false) { return go(Goal(tile), nearest); }
    /// Go to a goal together with all agents that start on an equal order in the same frame.
    static Order go_together(const Goal& goal, const Formation& formation = {},
                             bool nearest = false);
    /// The same for a tile.
    static Order go_together(Point tile, const Formation& formation = {}, bool nearest = false) {
        return go_together(Goal(tile), formation, nearest);
    }
    /// Stay at most `within` tiles from `leader`, with no wall between them; or with `sight`, with
    /// nothing that blocks sight.
    static Order follow(AgentHandle leader, double within = 1, bool sight = false);
    /// Walk from stop to stop in a loop, skipping stops that cannot be reached.
    static Order patrol(std::vector<Point> stops, std::size_t first_stop = 0);
    /// Stand still, and never be pushed.
    static Order hold();
    /// Run from these agents and places whenever one is nearer than `distance` tiles.
    static Order flee(std::vector<AgentHandle> agents, double distance,
                      std::vector<Point> places = {});
    /// Stroll about the tiles of `home`, with pauses. To have the agent flee meanwhile, also set
    /// `agents` or `places`, and `distance`.
    static Order wander(const Goal& home);

    OrderType type = OrderType::stop;  ///< Which of the members below count.
    Goal goal{};                       ///< Where to go or wander.
    bool nearest = false;  ///< Whether to go as near as it can to a goal that is cut off.
    std::optional<Formation> group{};   ///< Whether to go together, and how.
    std::vector<AgentHandle> agents{};  ///< The one to follow, or those to flee.
    std::vector<Point> places{};        ///< The stops of a patrol, or the places to flee.
    std::size_t next_stop = 0;          ///< The index of the stop that a patrol is heading for.
    double distance = 0;                ///< In tiles: how near to follow, or how far to flee.
    bool sight = false;                 ///< Whether a follower needs only to see its leader.

    /// Whether all members are equal.
    friend bool operator==(const Order& a, const Order& b) { return std::is_eq(a <=> b); }
    /// An order for sorting, which is the same on every machine.
    friend std::partial_ordering operator<=>(const Order& a, const Order& b);
};

/// Why an order cannot be given on a map of this size, or nothing if it can. It does not check that
/// the agents exist.
std::optional<std::string> refusal(const Order& order, Extent map);

}  // namespace wayfare::pathing
