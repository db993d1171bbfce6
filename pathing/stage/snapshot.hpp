#pragma once

#include "pathing/grid/stored_grid.hpp"
#include "pathing/navigate/agents/agents.hpp"
#include "pathing/navigate/navigator.hpp"
#include "pathing/search/workers.hpp"
#include "pathing/stage/pack.hpp"

namespace wayfare::pathing::detail {

/// A snapshot has a lasting part, which every later release must read: see layout.hpp. After it may
/// come the plans, which are the navigator's parts as they archive themselves. A Checkpoint
/// holds one too: see checkpoint.cpp.
class Snapshot {
public:
    /// The number of the plans' layout. Raise it with any change to what they archive.
    static constexpr int plans_revision = 2;

    struct SavedKind {
        std::string name{};
        double speed = 1;
        std::optional<KindHandle> handle{};  ///< Nothing for one of a Stage that has had no agent.
        std::size_t grid = 0;
        std::optional<KindHandle> stale_handle{};  ///< If the navigator has removed it.
        BodyOptions body{};
    };

    // A Stage fills these in before save(). Otherwise the kinds are those of the navigator.
    Work budget = Pack{}.budget;
    std::vector<SavedKind> kinds;
    std::optional<std::vector<AgentHandle>> listed;
    std::string staging;          ///< The rest of the stage, as it lays that out itself.
    Archive::Image kept_staging;  ///< The same in a checkpoint.

    /// Lists a grid if it is new, and returns its number.
    std::size_t number_of(const Grid& grid);
    std::string save(const Navigator& navigator, Plans plans);
    Checkpoint keep(const Navigator& navigator) &&;
    std::uint64_t hash(const Navigator& navigator) &&;

    /// Returns why the bytes cannot be used. They must outlast restore().
    std::optional<std::string> load(std::string_view bytes);
    std::size_t grid_count() const { return stored_.size(); }
    Extent map() const { return stored_.front().map; }
    Time clock() const { return now_; }
    std::vector<AgentHandle> listed_or_all() const;
    void restore(Navigator& navigator, std::span<Grid* const> grids, Plans plans) const;
    /// What it needs, if these grids will not do.
    std::optional<std::string> refusal(const std::vector<Grid*>& grids) const;

    /// Throws if the checkpoint is empty.
    static const Snapshot& in(const Checkpoint& checkpoint);
    /// Whether a checkpoint was taken of this very navigator.
    bool is_of(const Navigator& navigator) const;
    void rewind(Navigator& navigator, std::span<Grid* const> grids) const;

private:
    struct SavedAgent {
        AgentHandle handle;
        KindHandle kind;
        Point position;
        double speed = 0;
        Distance paid = 0;
        std::vector<Order> orders;
        State state = State::arrived;
        Point target;
        Control control{};
        std::uint64_t tag = 0;
    };

    void lay_out(Archive& io, int version);
    /// All but the grids, the agents and the plans.
    void take_outline(const Navigator& navigator);
    void take_agents(const Navigator& navigator);
    std::optional<std::string> refusal() const;
    bool has_sound_kinds() const;
    bool has_sound_agents() const;
    std::unique_ptr<Navigator::State> blank_state(const Navigator& navigator,
                                                  std::span<Grid* const> grids) const;
    bool restore_with_plans(Navigator& navigator, std::span<Grid* const> grids, Archive& io) const;
    void restore_afresh(Navigator& navigator, std::span<Grid* const> grids) const;
    static void put_back(Navigator& navigator, const SavedAgent& agent);
    static void resume(Navigator::State& state, const SavedAgent& agent);

    std::vector<const Grid*> grids_;
    std::vector<StoredGrid> stored_;
    NavigatorSettings settings_;
    std::uint32_t kind_slots_ = 0;
    std::uint32_t kinds_added_ = 0;
    std::int64_t now_ = 0;
    std::vector<SavedAgent> agents_;
    std::vector<AgentHandle> free_slots_;
    std::string_view plans_;
    // Of a checkpoint. A navigator has the same workers for life, so they stand for it.
    Archive::Image image_;
    std::weak_ptr<Workers> taken_with_;
};

}  // namespace wayfare::pathing::detail
