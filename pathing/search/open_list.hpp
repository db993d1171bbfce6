#pragma once

#include "pathing/grid/grid.hpp"
#include "pathing/search/open_buckets.hpp"
#include "pathing/search/open_heap.hpp"
#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// The heap if a search must go in strict order, and otherwise the faster buckets.
class OpenList {
public:
    OpenList(OpenHeap& heap, OpenBuckets& buckets, bool strict)
        : heap_(heap), buckets_(buckets), strict_(strict) {}

    void reset(Distance first_key, Distance bucket_width) {
        if (strict_) {
            heap_.clear();
        } else {
            buckets_.reset(first_key, bucket_width);
        }
    }

    void push(Distance key, Distance estimate, std::uint32_t item) {
        if (strict_) [[unlikely]] {
            heap_.push(key, estimate, item);
        } else {
            buckets_.push(key, estimate, item);
        }
    }

    /// Must say no before each floor() or pop().
    bool empty() { return strict_ ? heap_.empty() : buckets_.empty(); }

    /// No key in the list is lower, provided that none was pushed below the last one taken.
    Distance floor() const { return strict_ ? heap_.top().key : buckets_.floor(); }

    std::uint32_t pop() { return strict_ ? heap_.pop() : buckets_.pop(); }

    /// The work that the list adds to an expansion.
    Work surcharge() const { return strict_ ? 2 : 0; }

    void archive(auto& io, auto is_item) {
        strict_ ? heap_.archive(io, is_item) : buckets_.archive(io, is_item);
    }

private:
    OpenHeap& heap_;
    OpenBuckets& buckets_;
    bool strict_;
};

}  // namespace wayfare::pathing::detail
