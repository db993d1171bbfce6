#include "pathing/guide/guides.hpp"

#include <algorithm>
#include <utility>

#include "pathing/guide/choice.hpp"
#include "pathing/guide/guide_state.hpp"

namespace wayfare::pathing {

Guides::Guides(const Grid& grid, GuideOptions options)
    : grid_(grid), options_(options), state_(std::make_unique<detail::GuideState>()) {}

Guides::~Guides() = default;

void Guides::require(const SearchOptions& options) {
    state_->needs_sectors |= detail::uses_sectors(options);
    state_->needs_landmarks |= detail::uses_landmarks(options);
    follow_resets();
    make_what_is_required();
}

void Guides::keep_only(std::span<const SearchOptions> options) {
    state_->needs_sectors &= std::ranges::any_of(options, detail::uses_sectors);
    state_->needs_landmarks &= std::ranges::any_of(options, detail::uses_landmarks);
    if (state_->sectors && !state_->needs_sectors) {
        state_->portal_landmarks.reset();
        state_->sectors.reset();
        ++state_->drops;
    }
    if (state_->landmarks && !state_->needs_landmarks) {
        state_->landmarks.reset();
        ++state_->drops;
    }
}

void Guides::set_options(GuideOptions options) {
    if (std::exchange(options_, options) == options) return;
    state_->landmarks.reset();
    ++state_->drops;
    follow_resets();
    make_what_is_required();
}

void Guides::follow_resets() {
    if (!grid_.reset_since(state_->made_at)) return;
    *state_ = {state_->needs_sectors, state_->needs_landmarks, grid_.version(), state_->drops + 1};
    make_what_is_required();
}

void Guides::make_what_is_required() {
    using namespace detail;
    if (!state_->sectors && state_->needs_sectors) {
        auto sectors = std::make_unique<Sectors>(grid_);
        state_->portal_landmarks =
            std::make_unique<PortalLandmarks>(grid_, PortalGraph(grid_, *sectors),
                                              sectors->thrifty() ? 8 : LandmarkTable::most_columns);
        state_->sectors = std::move(sectors);
    }
    if (!state_->landmarks && state_->needs_landmarks) {
        const TileGraph graph(grid_);
        const std::size_t affordable =
            options_.landmark_memory / (graph.size() * sizeof(LandmarkTable::Value));
        const int columns = std::min<std::size_t>(affordable, LandmarkTable::most_columns);
        if (columns > 0) state_->landmarks = std::make_unique<TileLandmarks>(grid_, graph, columns);
    }
}

Work Guides::advance(Work budget) {
    detail::Workers this_thread(1);
    return advance(budget, this_thread);
}

Work Guides::advance(Work budget, detail::Workers& workers) {
    Work spent = advance_pressing(budget, workers);
    // The graph of portals means nothing until every sector agrees with its neighbours.
    if (state_->sectors && state_->sectors->ready()) {
        spent += state_->portal_landmarks->advance(budget - spent, workers);
    }
    if (state_->landmarks) spent += state_->landmarks->advance(budget - spent, workers);
    return spent;
}

Work Guides::advance_pressing(Work budget, detail::Workers& workers) {
    follow_resets();
    return state_->sectors ? state_->sectors->advance(budget, workers) : 0;
}

bool Guides::ready() const {
    return (!state_->sectors || (state_->sectors->ready() && state_->portal_landmarks->ready())) &&
           (!state_->landmarks || state_->landmarks->ready());
}

double Guides::progress() const {
    if (ready()) return 1;
    double done = 0;
    double whole = 0;
    const auto count = [&](const auto& guide, double share) {
        if (!guide) return;
        done += share * guide->progress();
        whole += share;
    };
    // The shares are roughly those of the work, and a little is always left while not ready.
    count(state_->sectors, 4);
    count(state_->portal_landmarks, 1);
    count(state_->landmarks, 30);
    return std::min(done / whole, 0.99);
}

std::size_t Guides::memory() const {
    std::size_t bytes = state_->landmarks ? state_->landmarks->table().memory() : 0;
    if (state_->sectors)
        bytes += state_->sectors->memory() + state_->portal_landmarks->table().memory();
    return bytes;
}

}  // namespace wayfare::pathing
