#include "pathing/guide/borrowing.hpp"

#include <algorithm>

#include "pathing/grid/tiles.hpp"
#include "pathing/guide/guide_state.hpp"

namespace wayfare::pathing::detail {
namespace {

bool have_like_rules(const Grid& one, const Grid& other) {
    Movement rules = one.tiles().movement;
    rules.turn_cost = other.tiles().movement.turn_cost;
    rules.wall_clearance = other.tiles().movement.wall_clearance;
    return one.extent() == other.extent() && one.body_width() == other.body_width() &&
           rules == other.tiles().movement && one.tiles().arrows == other.tiles().arrows &&
           std::ranges::equal(one.tiles().hops.all(), other.tiles().hops.all());
}

/// The grids must have one size.
bool have_like_tiles(const Tiles& one, const Tiles& other, Rect area) {
    constexpr unsigned bearing_on_steps = Tiles::barred | Tiles::breakable;
    unsigned differences = 0;
    const auto compare = [&](Rect part) {
        for (int y = part.y; y < part.bottom() && differences == 0; ++y) {
            const Index first = one.index_of({part.x, y});
            for (Index index = first; index < first + part.width; ++index) {
                differences |= (one.costs[index] ^ other.costs[index]) |
                               ((one.marks[index] ^ other.marks[index]) & bearing_on_steps);
            }
        }
    };
    one.for_each_used_part(area, 0, compare);
    if (one.used != other.used) other.for_each_used_part(area, 0, compare);
    return differences == 0;
}

}  // namespace

bool borrow(Guides& guides, Guides& lender) {
    const Grid& grid = guides.grid();
    if (!have_like_rules(grid, lender.grid()) ||
        !have_like_tiles(grid.tiles(), lender.grid().tiles(), grid.extent().all()))
        return false;
    guides.state() = {.made_at = grid.version(),
                      .loan = {&lender, grid.version(), lender.grid().version()}};
    return true;
}

void review_loan(Guides& guides) {
    if (!is_loan_in_doubt(guides)) return;
    GuideState::Loan& loan = guides.state().loan;
    const Grid& own = guides.grid();
    const Grid& lenders = loan.lender->grid();
    const auto is_in_both = [&](const Change& change) {
        return have_like_tiles(own.tiles(), lenders.tiles(), change.area);
    };
    if (have_like_rules(own, lenders) &&
        std::ranges::all_of(own.changes_since(loan.own_version), is_in_both) &&
        std::ranges::all_of(lenders.changes_since(loan.lenders_version), is_in_both))
        loan = {loan.lender, own.version(), lenders.version()};
}

void end_loan(Guides& guides) {
    guides.state() = {.made_at = guides.grid().version()};
}

}  // namespace wayfare::pathing::detail
