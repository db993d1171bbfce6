#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/navigate/navigator.hpp"

namespace wayfare::pathing {

/// A kind of agent in a Pack.
struct PackedKind {
    std::string name;            ///< What the simulator calls it.
    double speed = 1;            ///< Its usual speed.
    std::shared_ptr<Grid> grid;  ///< The map as it sees it, with its rules, links and doors.
};

/// An agent in a Pack. It follows another, or patrols, or else goes to its goal.
struct PackedAgent {
    int kind = 0;                 ///< Its place among the kinds.
    Location at;                  ///< Where it stands.
    double speed = 1;             ///< See AgentOptions::speed.
    Point goal;                   ///< Where it is bound.
    bool nearest = false;         ///< See SendOptions::nearest.
    std::optional<int> leader{};  ///< The place among the agents of the one that it follows.
    double within = 1;            ///< How near it follows.
    std::vector<Point> stops{};   ///< Those of its patrol.
    int first_stop = 0;           ///< The one that it is bound for.
};

/// A level as it was tuned in the simulator, which exports it as a `.pack` file.
struct Pack {
    NavigatorSettings settings{};       ///< How agents plan.
    Work budget = 80'000;               ///< The work for each frame, meant for two threads.
    std::vector<PackedKind> kinds{};    ///< At least one. Their grids have one size.
    std::vector<PackedAgent> agents{};  ///< Those that stood on it.
};

/// What read_pack() gives.
struct PackReading {
    std::optional<Pack> pack;  ///< Nothing if the bytes cannot be used.
    std::string error;         ///< Why not.
};

/// Reads the bytes of a `.pack` file. Whatever they hold, it refuses them by its result alone.
PackReading read_pack(std::string_view bytes);

/// The bytes of a `.pack` file. They are the same on every machine.
std::string write_pack(const Pack& pack);

/// A Pack that has been set going. It shares the pack's grids, which may be edited as usual.
class Stage {
public:
    /// Adds the pack's agents and gives them their orders, just as the simulator does. Throws
    /// std::invalid_argument if the pack is not one that read_pack() could give.
    explicit Stage(const Pack& pack, int threads = 1, TaskRunner run_tasks = {});

    /// The navigator that walks the agents.
    Navigator& navigator() { return navigator_; }
    /// Advances the navigator under the pack's budget. A tick of the simulator is 1.0 / 60.
    void advance(double seconds) { navigator_.advance({seconds, budget_, (budget_ + 1) / 2}); }

    /// The pack's agents and those from add(), oldest first, less any that have been removed.
    const std::vector<AgentHandle>& agents();
    /// Adds an agent of the kind with this place. A kind shares in the budget only once it has had
    /// an agent. Throws as Navigator::add() does.
    AgentHandle add(int kind_place, Point at, double speed);

    /// One of the pack's kinds, or from add_kind(). Throws std::invalid_argument if there is none.
    const PackedKind& kind(int place) const;
    /// Adds a kind, and returns its place. Throws as Navigator::add_kind() does.
    int add_kind(PackedKind kind);

    /// How many kinds it has.
    int kind_count() const { return static_cast<int>(kinds_.size()); }

    /// As Navigator::snapshot(), with the budget, the kinds and the list of agents. Throws
    /// std::invalid_argument if a kind was added straight to its navigator.
    std::string snapshot(Plans plans = Plans::kept) const;
    /// As Navigator::restore(). It restores the grids that it has, and makes any more that it
    /// needs.
    [[nodiscard]] std::optional<std::string> restore(std::string_view snapshot,
                                                     Plans plans = Plans::kept);

private:
    Work budget_;
    std::vector<PackedKind> kinds_;
    std::vector<std::optional<KindHandle>> handles_;
    Navigator navigator_;
    std::vector<AgentHandle> agents_;
};

}  // namespace wayfare::pathing
