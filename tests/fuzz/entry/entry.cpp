#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    wayfare::fuzz::accepts(WAYFARE_PARSER, {reinterpret_cast<const char*>(data), size});
    return 0;
}
