#pragma once

/// @file
/// How Guides use those of another grid, for as long as both grids have the same steps and costs.
/// Searches still run on their own grid, so its doors' timetables and its turn cost may differ.

#include "pathing/guide/guides.hpp"

namespace wayfare::pathing::detail {

/// If the two grids are alike, frees what `guides` keep and has them use `lender`'s, which must
/// outlast the loan. Returns whether it did. Neither may be borrowing already.
bool borrow(Guides& guides, Guides& lender);

/// Compares what has been edited in the two grids. While they differ, the loan stays in doubt, and
/// searches do without guides.
void review_loan(Guides& guides);

/// Leaves the guides with nothing, until they are required anew.
void end_loan(Guides& guides);

}  // namespace wayfare::pathing::detail
