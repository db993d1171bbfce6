// A checkpoint is a Snapshot that stays in memory. It has the same outline, and all the rest is
// archived like the plans.

#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/navigate/state.hpp"
#include "pathing/stage/snapshot.hpp"

namespace wayfare::pathing {
namespace detail {

Checkpoint Snapshot::keep(const Navigator& navigator) && {
    Navigator::State& state = *navigator.state_;
    take_outline(navigator);
    Archive io(Archive::Form::memory);
    io.saved().reserve(state.checkpoint_size + state.checkpoint_size / 8);
    for (const Grid* grid : std::exchange(grids_, {})) {
        stored_.push_back(grid->outline());
        const_cast<Grid*>(grid)->archive_in_memory(io);
        const_cast<Grid*>(grid)->archive_history(io);
    }
    state.archive(io, nullptr);
    state.checkpoint_size = io.saved().size();
    image_ = io.take_image();
    taken_with_ = state.workers;

    Checkpoint checkpoint;
    checkpoint.state_ = std::make_shared<Snapshot>(std::move(*this));
    return checkpoint;
}

const Snapshot& Snapshot::in(const Checkpoint& checkpoint) {
    if (checkpoint.empty()) refuse("this checkpoint is empty: take one with checkpoint()");
    return *checkpoint.state_;
}

bool Snapshot::is_of(const Navigator& navigator) const {
    const std::shared_ptr<Workers>& workers = navigator.state_->workers;
    return !taken_with_.owner_before(workers) && !workers.owner_before(taken_with_);
}

void Snapshot::rewind(Navigator& navigator, std::span<Grid* const> grids) const {
    Archive io(image_, is_of(navigator));
    for (Grid* const grid : grids) {
        grid->archive_in_memory(io);
        grid->archive_history(io);
    }
    std::unique_ptr<Navigator::State> state = blank_state(navigator, grids);
    state->archive(io, navigator.state_.get());
    navigator.state_ = std::move(state);
}

}  // namespace detail

Checkpoint Navigator::checkpoint() const {
    return detail::Snapshot().keep(*this);
}

void Navigator::rewind(const Checkpoint& checkpoint, const std::vector<Grid*>& grids) {
    const detail::Snapshot& kept = detail::Snapshot::in(checkpoint);
    if (const auto reason = kept.refusal(grids)) detail::refuse("this checkpoint " + *reason);
    kept.rewind(*this, grids);
}

}  // namespace wayfare::pathing
