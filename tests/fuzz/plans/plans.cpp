// Fuzzes whole snapshots, plans and all. Their layout changes with the library, so no corpus is
// kept: the program fills an empty folder with snapshots of its own.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

#include "tests/support/busy_stage.hpp"
#include "tests/support/forgery.hpp"

using namespace wayfare::support;

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const std::filesystem::path folder = (*arguments)[*count - 1];
    if (!is_directory(folder) || !is_empty(folder)) return 0;
    for (unsigned seed = 0; seed < 144; ++seed)
        std::ofstream(folder / std::to_string(seed), std::ios::binary)
            << busy_stage(seed).snapshot();
    return 0;
}

// Most of libFuzzer's own changes shift all later bytes, which is refused at once.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    Dice dice(seed);
    if (size == 0 || dice.roll(0, 7) == 0) return LLVMFuzzerMutate(data, size, most);
    const std::string forged = with_forged_numbers(dice, std::string(data, data + size));
    std::copy_n(forged.begin(), std::min(forged.size(), most), data);
    return std::min(forged.size(), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    auto stage = restore_resealed({reinterpret_cast<const char*>(data), size});
    Dice dice(static_cast<unsigned>(size));
    if (stage) play_on(*stage, dice, 6);
    return 0;
}
