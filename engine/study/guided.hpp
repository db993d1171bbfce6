#pragma once

#include "pathing/guide/choice.hpp"

namespace wayfare {

/// Whether a search with these options goes faster once its guides are ready.
inline bool needs_guides(const pathing::SearchOptions& options) {
    return pathing::detail::uses_landmarks(options) || pathing::detail::uses_sectors(options);
}

}  // namespace wayfare
