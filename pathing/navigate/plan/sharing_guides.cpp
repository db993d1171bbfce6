// Which kinds borrow the guides of another.
//
// A kind looks for a lender only while it has no guides worth keeping: when it is new, and when its
// loan has ended. So grids that differ now and then, by a door for one kind, do not have guides
// built and freed over and over.

#include "pathing/grid/archive.hpp"
#include "pathing/guide/borrowing.hpp"
#include "pathing/guide/guide_state.hpp"
#include "pathing/navigate/plan/planner.hpp"

namespace wayfare::pathing::detail {

// It waits for the frame, since a game edits its grids one after another.
void Planner::share_guides() {
    for_each_kind(kinds_, [&](Kind& kind) {
        if (is_loan_in_doubt(kind.guides)) stop_borrowing(kind);
    });
    for_each_kind(kinds_, [&](Kind& kind) {
        if (!kind.seeks_lender) return;
        for (const std::unique_ptr<Kind>& other : kinds_) {
            const bool may_lend =
                other && !other->seeks_lender && keeper_of(&other->guides) == &other->guides;
            if (!may_lend || !borrow(kind.guides, other->guides)) continue;
            dispatcher_.forget(kind.guides);
            break;
        }
        kind.seeks_lender = false;
    });
}

void Planner::stop_lending(const Kind& lender) {
    for_each_kind(kinds_, [&](Kind& kind) {
        if (kind.guides.state().loan.lender == &lender.guides) stop_borrowing(kind);
    });
}

void Planner::stop_borrowing(Kind& kind) {
    dispatcher_.forget(kind.guides);
    end_loan(kind.guides);
    kind.guides.require(settings_.search);
    kind.seeks_lender = true;
}

void Planner::archive_loans(Archive& io) {
    for_each_kind(kinds_, [&](Kind& kind) {
        GuideState::Loan& loan = kind.guides.state().loan;
        io(kind.seeks_lender);
        if (!io.pass(loan.lender != nullptr)) return;
        std::size_t slot = 0;
        while (!io.loading() && !(kinds_[slot] && &kinds_[slot]->guides == loan.lender)) ++slot;
        if (!io.index(slot, kinds_.size()) || !io.require(kinds_[slot] != nullptr)) return;
        loan.lender = &kinds_[slot]->guides;
        io.versions(kind.grid, loan.own_version);
        io.versions(loan.lender->grid(), loan.lenders_version);
    });
    for_each_kind(kinds_, [&](const Kind& kind) {
        const Guides& keeper = *keeper_of(&kind.guides);
        io.require(&keeper == &kind.guides ||
                   (keeper.state().loan.lender == nullptr && !kind.seeks_lender));
    });
}

}  // namespace wayfare::pathing::detail
