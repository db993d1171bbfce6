#pragma once

#include <array>
#include <memory>

#include "pathing/guide/guide.hpp"
#include "pathing/guide/guides.hpp"

namespace wayfare::pathing::detail {

/// The kinds of guide, in the order that they are worked on.
enum class GuideKind { sectors, blocks };

/// What Guides keep: one of each kind, or null.
struct GuideState {
    std::array<std::shared_ptr<Guide>, 2> kept{};
    Version made_at = 0;
    /// Whether routes over portals are being checked, which is slow without those landmarks.
    bool needs_block_landmarks = false;
    /// Above 0 until their pressing work is first done, or has taken far more than it should.
    Work first_work_left = 0;

    /// While its grid is like another's, it keeps nothing and uses that one's guides.
    struct Loan {
        Guides* lender = nullptr;
        /// The two grids' versions when they were last found alike.
        Version own_version = 0;
        Version lenders_version = 0;
    };
    Loan loan{};
};

/// The guides themselves, or those that they borrow.
inline const Guides* keeper_of(const Guides* guides) {
    return guides->state().loan.lender != nullptr ? guides->state().loan.lender : guides;
}

/// Whether they borrow, and an edit to either grid has yet to be compared.
inline bool is_loan_in_doubt(const Guides& guides) {
    const GuideState::Loan& loan = guides.state().loan;
    return loan.lender != nullptr && (loan.own_version != guides.grid().version() ||
                                      loan.lenders_version != loan.lender->grid().version());
}

/// Like find_guide(), but even if a loan is in doubt. It is what a search under way has been using.
template <typename Class>
std::shared_ptr<const Class> kept_guide(const Guides* guides) {
    if (guides == nullptr) return nullptr;
    const Guides& keeper = *keeper_of(guides);
    if (keeper.grid().reset_since(keeper.state().made_at) ||
        keeper.grid().extent() != guides->grid().extent())
        return nullptr;
    return std::static_pointer_cast<const Class>(
        keeper.state().kept[static_cast<int>(Class::kind)]);
}

/// The guide of one class, or null if there is none for the grid as it is. `guides` may be null.
/// Guides may free it between two slices of a search, so a search holds it only weakly.
template <typename Class>
std::shared_ptr<const Class> find_guide(const Guides* guides) {
    return guides == nullptr || is_loan_in_doubt(*guides) ? nullptr : kept_guide<Class>(guides);
}

}  // namespace wayfare::pathing::detail
