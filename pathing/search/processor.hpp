#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

// On Windows, GCC does not align the stack for vectors of more than 16 bytes.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define WAYFARE_WIDE_VECTORS
#endif

namespace wayfare::pathing::detail {

/// WebAssembly has threads only if it is built for them.
#if defined(__wasm__) && !defined(__wasm_atomics__)
inline constexpr bool can_start_threads = false;
#else
inline constexpr bool can_start_threads = true;
#endif

/// Asks for what lies `offset` items from `item` to be brought into the cache. That place need
/// not exist.
template <typename Item>
void prefetch([[maybe_unused]] const Item* item, [[maybe_unused]] std::ptrdiff_t offset = 0) {
#ifdef __GNUC__
    const std::uintptr_t address = std::bit_cast<std::uintptr_t>(item) + offset * sizeof(Item);
    __builtin_prefetch(std::bit_cast<const void*>(address));
    // Without this, GCC finds that a function of nothing but prefetches does nothing, and drops it.
    __asm__ volatile("");
#endif
}

#ifdef WAYFARE_WIDE_VECTORS

template <typename Job>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto with_avx2(Job& job) {
    return job();
}

/// Runs `job`, compiled for the widest vectors that this processor has. It must use integers
/// alone, or nothing that the compiler may round differently.
template <typename Job>
auto with_wide_vectors(Job job) {
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return with_avx2(job);
    return job();
}

#else

template <typename Job>
auto with_wide_vectors(Job job) {
    return job();
}

#endif

}  // namespace wayfare::pathing::detail
