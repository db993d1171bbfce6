#pragma once

#include <fstream>
#include <iterator>
#include <string>

namespace wayfare::support {

/// The bytes of a file in tests/released.
inline std::string released_file(const std::string& name) {
    std::ifstream file(WAYFARE_SOURCE_DIR "/tests/released/" + name, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace wayfare::support
