#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace wayfare::pathing::detail {

/// An open list in strict order: lowest f, then lowest h. It needs to know nothing of the range of
/// costs.
///
/// It is a radix heap. A node whose f is above the lowest waits unsorted, in the bucket of the
/// highest bit in which they differ. Most wait there until the search ends, or are dropped as
/// closed when their bucket is split. Only the rest enter a binary heap, as does any whose f falls
/// below the lowest.
///
/// It is a template so that only the files that search a graph pay for compiling it.
template <typename Number>
class OpenNodes {
public:
    void clear() {
        front_.clear();
        for (std::vector<Entry>& bucket : buckets_) bucket.clear();
        floor_ = filled_ = 0;
    }

    /// `f` must be 0 or more. Sums of the same costs in another order differ in their last bits.
    /// Those are ignored, so that on even ground a search follows one of the many equal routes and
    /// does not try them all.
    void push(double f, double h, Number number) {
        constexpr int noisy_bits = 16;
        place({((std::bit_cast<std::uint64_t>(f) >> (noisy_bits - 1)) + 1) / 2,
               static_cast<float>(std::min(h, 1e38)), number});
    }

    /// The next node that `is_open`, if any.
    template <typename IsOpen>
    std::optional<Number> pop(IsOpen is_open) {
        while (!front_.empty() || filled_ != 0) {
            if (front_.empty()) {
                split_lowest(is_open);
                continue;
            }
            std::ranges::pop_heap(front_, Later{});
            const Number number = front_.back().number;
            front_.pop_back();
            if (is_open(number)) return number;
        }
        return std::nullopt;
    }

private:
    struct Entry {
        std::uint64_t f;
        float h;
        Number number;
    };

    struct Later {
        bool operator()(const Entry& a, const Entry& b) const {
            if (a.f != b.f) return a.f > b.f;
            return a.h != b.h ? a.h > b.h : a.number > b.number;
        }
    };

    void place(const Entry& entry) {
        if (entry.f <= floor_) {
            front_.push_back(entry);
            std::ranges::push_heap(front_, Later{});
            return;
        }
        const int bit = 63 - std::countl_zero(entry.f ^ floor_);
        buckets_[bit].push_back(entry);
        filled_ |= std::uint64_t{1} << bit;
    }

    template <typename IsOpen>
    void split_lowest(IsOpen is_open) {
        std::vector<Entry>& bucket = buckets_[std::countr_zero(filled_)];
        filled_ &= filled_ - 1;
        std::size_t kept = 0;
        for (const Entry entry : bucket) {
            bucket[kept] = entry;
            kept += is_open(entry.number) ? 1 : 0;
        }
        bucket.resize(kept);
        if (kept > 0) floor_ = std::ranges::min(bucket, {}, &Entry::f).f;
        for (const Entry& entry : bucket) place(entry);
        bucket.clear();
        // Each bucket in turn can come to hold most of a huge list.
        constexpr std::size_t most_spare = 1 << 16;
        if (bucket.capacity() > most_spare) bucket.shrink_to_fit();
    }

    std::vector<Entry> front_;
    std::array<std::vector<Entry>, 49> buckets_;
    std::uint64_t floor_ = 0;
    std::uint64_t filled_ = 0;
};

}  // namespace wayfare::pathing::detail
