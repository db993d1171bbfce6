#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "engine/sim/settings.hpp"
#include "engine/world/geometry.hpp"
#include "pathing/guide/flow_field.hpp"
#include "pathing/schedule/scheduler.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare {

/// The flow fields of one kind: one for each goal that enough agents share, as memory allows.
class SharedFields {
public:
    explicit SharedFields(const pathing::Grid& grid) : grid_(grid) {}

    /// Counts an agent that is bound for `goal`.
    void add_traveller(Point goal) { ++travellers_[key_of(goal)]; }
    /// Counts it no more. The field is dropped with the last.
    void remove_traveller(Point goal);

    /// The field that agents bound for `goal` should follow, or null if they should search.
    const pathing::FlowField* field_for(Point goal, const Settings& settings);

    /// Drops every field. No agent may be following one.
    void clear() { fields_.clear(); }

    bool ready() const;
    /// Grows and repairs the fields side by side, and returns the work spent.
    pathing::Work advance(pathing::Budget budget, pathing::detail::Workers& workers);

    std::vector<const pathing::FlowField*> all() const;

private:
    static std::uint32_t key_of(Point goal) {
        return static_cast<std::uint32_t>(goal.y << 16 | goal.x);
    }

    const pathing::Grid& grid_;
    std::unordered_map<std::uint32_t, int> travellers_;
    std::map<Point, pathing::FlowField> fields_;
    std::size_t turn_ = 0;
};

/// Whether these settings let agents follow flow fields, which know no weight and no shaping.
bool allows_fields(const Settings& settings);

}  // namespace wayfare
