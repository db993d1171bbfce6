#include "pathing/guide/guides.hpp"

#include <algorithm>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/choice.hpp"
#include "pathing/guide/sectors/sector_guide.hpp"
#include "pathing/guide/sectors/sector_search.hpp"

namespace wayfare::pathing {
namespace {

using detail::Guide;

struct GuideMaker {
    bool (*is_used_by)(const SearchOptions&);
    std::shared_ptr<Guide> (*make)(const Grid&, GuideOptions);
};

template <typename Class>
std::shared_ptr<Guide> make_guide(const Grid& grid, GuideOptions options) {
    return std::make_shared<Class>(grid, options);
}

/// By GuideKind.
constexpr std::array guide_makers{
    GuideMaker{detail::uses_sectors, make_guide<detail::SectorGuide>},
    GuideMaker{detail::uses_blocks, make_guide<detail::BlockGuide>},
};

void make_anew(detail::GuideState& state, std::size_t kind, const Grid& grid,
               GuideOptions options) {
    constexpr Work most_work_per_tile = 24;
    state.kept[kind] = guide_makers[kind].make(grid, options);
    state.first_work_left = most_work_per_tile * grid.extent().area();
}

}  // namespace

std::size_t GuideOptions::memory_on(const Grid& grid) const {
    if (landmark_memory != by_map_size) return landmark_memory;
    constexpr std::size_t bytes_per_tile = 93;
    return std::clamp<std::size_t>(bytes_per_tile * grid.extent().area(), 128 << 20, 352 << 20);
}

bool uses_guides(const SearchOptions& options) {
    return std::ranges::any_of(guide_makers,
                               [&](const GuideMaker& maker) { return maker.is_used_by(options); });
}

Guides::Guides(const Grid& grid, GuideOptions options)
    : grid_(grid), options_(options), state_(std::make_unique<detail::GuideState>()) {
    state_->made_at = grid.version();
}

Guides::~Guides() = default;

void Guides::require(const SearchOptions& options) {
    if (state_->loan.lender != nullptr) return state_->loan.lender->require(options);
    follow_resets();
    state_->needs_block_landmarks |=
        options.algorithm == Algorithm::sectors && detail::checks_routes(options);
    for (std::size_t kind = 0; kind < guide_makers.size(); ++kind) {
        if (!state_->kept[kind] && guide_makers[kind].is_used_by(options))
            make_anew(*state_, kind, grid_, options_);
    }
}

void Guides::keep_only(std::span<const SearchOptions> options) {
    state_->needs_block_landmarks &= std::ranges::any_of(options, [&](const SearchOptions& kept) {
        return detail::may_check_routes(kept, grid_.movement());
    });
    for (std::size_t kind = 0; kind < guide_makers.size(); ++kind) {
        if (std::ranges::none_of(options, guide_makers[kind].is_used_by))
            state_->kept[kind].reset();
    }
}

void Guides::set_options(GuideOptions options) {
    if (std::exchange(options_, options).memory_on(grid_) == options.memory_on(grid_)) return;
    constexpr auto blocks = static_cast<std::size_t>(detail::GuideKind::blocks);
    if (state_->kept[blocks]) make_anew(*state_, blocks, grid_, options_);
}

void Guides::follow_resets() {
    if (!grid_.reset_since(state_->made_at)) return;
    for (std::size_t kind = 0; kind < guide_makers.size(); ++kind) {
        if (state_->kept[kind]) make_anew(*state_, kind, grid_, options_);
    }
    state_->made_at = grid_.version();
}

Work Guides::advance(Work budget) {
    detail::Workers this_thread(1);
    return advance(budget, this_thread);
}

Work Guides::advance(Work budget, detail::Workers& workers) {
    follow_resets();
    Work spent = 0;
    for (const auto& guide : state_->kept) {
        if (!guide) continue;
        spent += guide->advance_pressing(budget - spent, workers);
        spent += guide->advance_rest(budget - spent, workers);
    }
    if (ready()) state_->first_work_left = 0;
    return spent;
}

Work Guides::advance_pressing(Work budget, detail::Workers& workers) {
    follow_resets();
    const auto& [sectors, blocks] = state_->kept;
    // Where there are sectors, requests need not wait for anything else.
    const auto& first = sectors ? sectors : blocks;
    const Work spent = first ? first->advance_pressing(budget, workers) : 0;
    Work& left = state_->first_work_left;
    left = spent < budget ? 0 : std::max<Work>(0, left - spent);
    return spent;
}

Work Guides::advance_for_checks(Work budget, detail::Workers& workers) {
    follow_resets();
    const auto& [sectors, blocks] = state_->kept;
    if (!blocks || !state_->needs_block_landmarks) return 0;
    const Work spent =
        static_cast<detail::BlockGuide&>(*blocks).advance_first_landmarks(budget, workers);
    state_->first_work_left = std::max<Work>(0, state_->first_work_left - spent);
    return spent;
}

bool Guides::ready() const {
    if (const Guides* const lender = state_->loan.lender)
        return !detail::is_loan_in_doubt(*this) && lender->ready();
    return std::ranges::all_of(state_->kept, [&](const auto& guide) {
        return !guide || (!grid_.reset_since(state_->made_at) && guide->ready());
    });
}

double Guides::progress() const {
    if (ready()) return 1;
    if (const Guides* const lender = state_->loan.lender) return std::min(lender->progress(), 0.99);
    double done = 0;
    double whole = 0;
    for (const auto& guide : state_->kept) {
        if (!guide) continue;
        done += guide->progress();
        whole += 1;
    }
    return std::min(done / whole, 0.99);
}

std::size_t Guides::memory() const {
    std::size_t bytes = 0;
    for (const auto& guide : state_->kept) bytes += guide ? guide->memory() : 0;
    return bytes;
}

void Guides::archive(detail::Archive& io, const Guides* former, detail::Workers& workers) {
    io.versions(grid_, state_->made_at);
    io(state_->needs_block_landmarks);
    io.amounts(state_->first_work_left);
    for (std::size_t kind = 0; kind < guide_makers.size(); ++kind) {
        std::shared_ptr<Guide>& guide = state_->kept[kind];
        if (!io.pass(guide != nullptr)) continue;
        if (io.loading()) guide = guide_makers[kind].make(grid_, options_);
        if (!grid_.reset_since(state_->made_at))
            guide->archive(io, former != nullptr ? former->state_->kept[kind].get() : nullptr,
                           workers);
    }
}

}  // namespace wayfare::pathing
