#pragma once

namespace wayfare::pathing::detail {

#if defined(__x86_64__) && defined(__GNUC__)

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
