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
    std::array<std::shared_ptr<Guide>, 2> kept;
    Version made_at = 0;
    /// Whether routes over portals are being checked, which is slow without those landmarks.
    bool needs_block_landmarks = false;
    /// Above 0 until their pressing work is first done, or has taken far more than it should.
    Work first_work_left = 0;
};

/// The guide of one class, or null if there is none for the grid as it is. `guides` may be null.
/// Guides may free it between two slices of a search, so a search holds it only weakly.
template <typename Class>
std::shared_ptr<const Class> find_guide(const Guides* guides) {
    if (guides == nullptr || guides->grid().reset_since(guides->state().made_at)) return nullptr;
    return std::static_pointer_cast<const Class>(
        guides->state().kept[static_cast<int>(Class::kind)]);
}

}  // namespace wayfare::pathing::detail
