#pragma once

#include "pathing/grid/archive.hpp"

// What stands round a pack and a snapshot: a line with the noun and the version, and a checksum.

namespace wayfare::pathing::detail {

/// An archive to save a body in.
Archive envelope_for(std::string_view noun);
std::string seal(std::string bytes);

struct Unsealed {
    std::string_view body;
    std::optional<std::string> error;
    int version = 0;
};
Unsealed unseal(std::string_view bytes, const std::string& noun);

}  // namespace wayfare::pathing::detail
