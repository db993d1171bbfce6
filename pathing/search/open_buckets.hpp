#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "pathing/search/open_heap.hpp"

namespace wayfare::pathing::detail {

/// An open list for keys that hardly ever fall below the last one taken, as in A* with a
/// consistent estimate. Pushing and popping take constant time.
///
/// Keys are sorted only into narrow buckets, and a bucket is a stack. So a search can expand a
/// tile a little early. It stays exact if it reopens tiles whose g falls, and finishes the current
/// bucket after it has met the goal. The buckets form a ring; keys beyond it wait in a heap.
class OpenBuckets {
public:
    /// Empties the list. Buckets will be at most `width` wide, and start at `first_key`.
    void reset(Distance first_key, Distance width);

    /// A key below the current bucket goes into that bucket.
    void push(Distance key, Distance /*estimate*/, PackedPoint tile) {
        const std::int64_t bucket = std::max(key >> shift_, current_);
        if (bucket - current_ >= ring_size) [[unlikely]] {
            push_far(key, tile);
            return;
        }
        if (free_ == none) [[unlikely]]
            grow();
        const std::uint32_t slot = free_;
        const auto place = static_cast<std::uint32_t>(bucket) % ring_size;
        free_ = links_[slot].next;
        links_[slot] = {tile, heads_[place]};
        heads_[place] = slot;
        filled_[place / 64] |= std::uint64_t{1} << place % 64;
    }

    bool current_bucket_empty() const { return heads_[current_place()] == none; }

    /// The lowest key of the current bucket. Only that bucket can hold a lower one.
    Distance floor() const { return current_ << shift_; }

    /// Moves on to the next bucket with a tile if need be, and returns whether there is none.
    bool empty() { return current_bucket_empty() && !move_on(); }

    /// The tile that so many more pops would reach in the current bucket, or 0 past its end.
    PackedPoint peek(int ahead) const {
        std::uint32_t slot = heads_[current_place()];
        for (; ahead > 0 && slot != none; --ahead) slot = links_[slot].next;
        return slot != none ? links_[slot].tile : 0;
    }

    /// Takes a tile from the current bucket, which must have one.
    PackedPoint pop() {
        std::uint32_t& head = heads_[current_place()];
        const std::uint32_t slot = head;
        const Link link = links_[slot];
        head = link.next;
        links_[slot].next = free_;
        free_ = slot;
        return link.tile;
    }

    /// Only the items of each bucket are saved, in order. Loading refuses an item unless `is_item`
    /// holds for it.
    void archive(auto& io, auto is_item) {
        if (io.loading()) reset(0, 1);
        io.within(shift_, 0, 40);
        io.within(current_, 0, (std::int64_t{1} << 61) >> shift_);
        const auto head_of = [&](std::size_t ahead) {
            return heads_[(current_place() + ahead) % ring_size];
        };
        std::vector<PackedPoint> items;
        io.sparse(
            ring_size, [&](std::size_t ahead) { return head_of(ahead) != none; },
            [&](std::size_t ahead) {
                items.clear();
                for (std::uint32_t slot = head_of(ahead); slot != none; slot = links_[slot].next)
                    items.push_back(links_[slot].tile);
                io.block(items);
                for (; io.loading() && !items.empty() && io.require(is_item(items.back()));
                     items.pop_back())
                    push((current_ + static_cast<std::int64_t>(ahead)) << shift_, 0, items.back());
            });
        far_.archive(io, is_item);
    }

private:
    static constexpr std::uint32_t ring_size = 2048;
    static constexpr std::uint32_t none = 0;

    struct Link {
        PackedPoint tile;
        std::uint32_t next;
    };

    std::uint32_t current_place() const { return static_cast<std::uint32_t>(current_) % ring_size; }
    void push_far(Distance key, PackedPoint tile);
    void grow();
    bool move_on();

    std::int64_t current_ = 0;
    int shift_ = 0;
    std::uint32_t free_ = none;
    std::vector<Link> links_;
    std::array<std::uint64_t, ring_size / 64> filled_{};
    std::array<std::uint32_t, ring_size> heads_{};
    OpenHeap far_;
};

}  // namespace wayfare::pathing::detail
