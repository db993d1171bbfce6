#include "pathing/guide/flow_field.hpp"

#include "pathing/grid/archive.hpp"
#include "pathing/grid/failure.hpp"
#include "pathing/guide/flow/flow_repair.hpp"

namespace wayfare::pathing {

struct FlowField::State {
    State(const Grid& map, const Goal& goal)
        : grid(map), made_at(map.version()), repair(map, goal) {}

    const Grid& grid;
    Version made_at;
    detail::FlowRepair repair;
};

FlowField::FlowField(const Grid& grid, const Goal& goal) {
    // A tile that is off the map is only never reached, and the map may lose levels.
    const Extent map{grid.width(), grid.height(), max_levels};
    if (const auto reason = goal.is_tile() ? std::nullopt : refusal(goal, map))
        detail::refuse(*reason);
    state_ = std::make_unique<State>(grid, goal);
}

FlowField::FlowField(FlowField&& other) noexcept = default;
FlowField& FlowField::operator=(FlowField&& other) noexcept = default;
FlowField::~FlowField() = default;

Point FlowField::goal() const {
    return state_->repair.goal().anchor();
}

Work FlowField::advance(Work budget) {
    if (budget <= 0 || ready()) return 0;
    if (state_->grid.reset_since(state_->made_at))
        *this = FlowField(state_->grid, state_->repair.goal());
    detail::WorkMeter meter(budget);
    state_->repair.advance(meter);
    return meter.spent();
}

bool FlowField::ready() const {
    return state_->repair.ready();
}

const detail::FlowDirections* FlowField::directions() const {
    return state_->grid.reset_since(state_->made_at) ? nullptr : &state_->repair.directions();
}

void FlowField::archive(detail::Archive& io) {
    io.versions(state_->grid, state_->made_at);
    if (directions() != nullptr) io(state_->repair);
}

std::optional<Point> FlowField::next(Point tile) const {
    const detail::FlowDirections* const known = directions();
    if (known == nullptr || !state_->grid.extent().contains(tile)) return std::nullopt;
    const std::optional<Point> next = known->next(tile);
    const bool leads_on = next && state_->repair.has_reached(state_->grid.tiles().index_of(tile)) &&
                          state_->grid.step_cost(tile, *next);
    return leads_on ? next : std::nullopt;
}

std::optional<double> FlowField::cost_from(Point tile) const {
    if (!state_->grid.is_open(tile)) return std::nullopt;
    if (!next(tile))
        return state_->repair.goal().contains(state_->grid, tile) ? std::optional(0.0)
                                                                  : std::nullopt;
    return to_cost(state_->repair.directions().label(state_->grid.tiles().index_of(tile)));
}

std::size_t FlowField::memory_on(const Grid& grid) {
    return sizeof(State) + grid.tiles().size() * detail::FlowDirections::bytes_per_tile;
}

}  // namespace wayfare::pathing
