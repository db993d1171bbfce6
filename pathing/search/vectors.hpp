#pragma once

#include <algorithm>
#include <atomic>
#include <cstring>
#include <type_traits>
#include <utility>

#include "pathing/search/processor.hpp"

/// Loops that are written once and run on vectors of any width, chosen when the program runs.
/// A vector of one lane is a plain number, so the same loops are also standard C++. They use only
/// exact arithmetic, and every width gives the same answers.
///
/// They choose between lanes only by lesser() and greater(): GCC compiles any other comparison lane
/// by lane when it stands in a function that is not itself marked for the wider vectors.
namespace wayfare::pathing::detail {

template <typename Number, int lanes>
struct VectorOf {
#ifdef __GNUC__
    using Type [[gnu::vector_size(sizeof(Number) * lanes)]] = Number;
#endif
};
template <typename Number>
struct VectorOf<Number, 1> {
    using Type = Number;
};

template <typename Number, int lanes>
using Vector = typename VectorOf<Number, lanes>::Type;

/// Vectors of so many bytes, or plain numbers for 0.
template <int bytes>
struct VectorWidth {
    template <typename Number>
    static constexpr int lanes = std::max<int>(1, bytes / sizeof(Number));
};

template <int lanes, typename Number>
[[gnu::always_inline]] inline Vector<Number, lanes> load(const Number* from) {
    Vector<Number, lanes> vector;
    std::memcpy(&vector, from, sizeof vector);
    return vector;
}

template <typename Number, typename Numbers>
[[gnu::always_inline]] inline void store(Number* to, Numbers vector) {
    std::memcpy(to, &vector, sizeof vector);
}

#ifdef __has_builtin
#if __has_builtin(__builtin_shufflevector)
#define WAYFARE_SHUFFLES
template <int first, int step, typename Numbers, std::size_t... lane>
[[gnu::always_inline]] inline Numbers shuffled(Numbers low, Numbers high,
                                               std::index_sequence<lane...> /*lanes*/) {
    return __builtin_shufflevector(low, high, (first + step * lane)...);
}
#endif
#endif

template <int lanes, typename Number>
[[gnu::always_inline]] inline Vector<Number, lanes> in_every_lane(Number number) {
#ifdef WAYFARE_SHUFFLES
    // GCC would fill the lanes one by one.
    if constexpr (lanes > 1) {
        const Vector<Number, lanes> first{number};
        return shuffled<0, 0>(first, first, std::make_index_sequence<lanes>());
    }
#endif
    return number - Vector<Number, lanes>{};
}

template <typename To, int lanes, typename Numbers>
[[gnu::always_inline]] inline Vector<To, lanes> converted(Numbers vector) {
#ifdef __GNUC__
    if constexpr (lanes > 1) return __builtin_convertvector(vector, Vector<To, lanes>);
#endif
    if constexpr (lanes == 1) return static_cast<To>(vector);
}

template <int lanes>
struct TwoVectors {
    Vector<double, lanes> halves[2];
};

/// Twice so many numbers, as doubles. GCC converts half a vector of integers in several steps, and
/// a whole one at a stroke.
template <int lanes, typename Number>
[[gnu::always_inline]] inline TwoVectors<lanes> load_two(const Number* from) {
    if constexpr (lanes == 1 || std::is_same_v<Number, double>) {
        return {{converted<double, lanes>(load<lanes>(from)),
                 converted<double, lanes>(load<lanes>(from + lanes))}};
    } else {
        const auto both = converted<double, 2 * lanes>(load<2 * lanes>(from));
        TwoVectors<lanes> two;
        std::memcpy(&two, &both, sizeof two);
        return two;
    }
}

template <typename Numbers>
[[gnu::always_inline]] inline Numbers lesser(Numbers a, Numbers b) {
    return a < b ? a : b;
}

template <typename Numbers>
[[gnu::always_inline]] inline Numbers greater(Numbers a, Numbers b) {
    return a > b ? a : b;
}

/// Of two vectors side by side, the lanes from number `first` on.
template <int first, int lanes, typename Number>
[[gnu::always_inline]] inline Vector<Number, lanes> straddling(Vector<Number, lanes> low,
                                                               Vector<Number, lanes> high) {
    if constexpr (first == 0) return low;
#ifdef WAYFARE_SHUFFLES
    if constexpr (lanes > 1)
        return shuffled<first, 1>(low, high, std::make_index_sequence<lanes>());
#endif
    Number both[2 * lanes];
    store(both, low);
    store(both + lanes, high);
    return load<lanes>(both + first);
}

enum class Fold { least, most, sum };

/// One number from all the lanes of a vector.
template <Fold how, typename Number, typename Numbers>
[[gnu::always_inline]] inline Number folded(Numbers vector) {
    constexpr int lanes = sizeof(Numbers) / sizeof(Number);  // NOLINT(bugprone-sizeof-expression)
    if constexpr (lanes == 1) {
        return vector;
    } else {
        struct {
            Vector<Number, lanes / 2> low, high;
        } halves;
        std::memcpy(&halves, &vector, sizeof vector);
        return folded<how, Number>(how == Fold::sum     ? halves.low + halves.high
                                   : how == Fold::least ? lesser(halves.low, halves.high)
                                                        : greater(halves.low, halves.high));
    }
}

/// No wider vectors are used, in bytes. Tests and benchmarks lower it to compare the widths.
inline std::atomic<int> vector_limit = 64;

#ifdef WAYFARE_WIDE_VECTORS

template <typename Job>
[[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,bmi,bmi2"), gnu::flatten]] auto on_64_bytes(
    Job& job) {
    return job(VectorWidth<64>{});
}

template <typename Job>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto on_32_bytes(Job& job) {
    return job(VectorWidth<32>{});
}

inline int widest_vectors() {
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return 16;
    const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
    return avx512 ? 64 : 32;
}

#endif

/// Calls `job` with the VectorWidth of this processor, compiled for it. What the job calls with
/// vectors must be marked to be inlined always.
template <typename Job>
auto with_vectors(Job job) {
    [[maybe_unused]] const int limit = vector_limit.load(std::memory_order_relaxed);
#ifdef WAYFARE_WIDE_VECTORS
    const int bytes = std::min(limit, widest_vectors());
    if (bytes >= 64) return on_64_bytes(job);
    if (bytes >= 32) return on_32_bytes(job);
#endif
#ifdef __GNUC__
    if (limit >= 16) return job(VectorWidth<16>{});
#endif
    return job(VectorWidth<0>{});
}

}  // namespace wayfare::pathing::detail
