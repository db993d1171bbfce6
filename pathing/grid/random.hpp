#pragma once

#include <bit>
#include <cstdint>

// The library and the simulator share these. They are not part of the installed interface.
namespace wayfare::pathing {

/// Scrambles a number: the finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

/// A quick hash of whole numbers, in order, which is the same everywhere.
class Digest {
public:
    void add(auto... numbers) {
        ((sum_ = (std::rotl(sum_, 29) ^ static_cast<std::uint64_t>(numbers)) * 0x9e3779b97f4a7c15),
         ...);
    }
    std::uint64_t value() const { return scramble(sum_); }

private:
    std::uint64_t sum_ = 1;
};

/// Seeded numbers that are the same everywhere, which the standard distributions are not.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    /// As a seed, it gives the numbers that this one has yet to.
    std::uint64_t state() const { return state_; }

    std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
    /// From 0 to `limit` - 1.
    int below(int limit) { return static_cast<int>(next() % static_cast<std::uint64_t>(limit)); }
    /// From `low` to `high`, both included.
    int between(int low, int high) { return low + below(high - low + 1); }

private:
    std::uint64_t state_;
};

}  // namespace wayfare::pathing
