#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "pathing/grid/cost.hpp"
#include "pathing/grid/levels.hpp"

namespace wayfare::pathing::detail {

/// An open list in strict order: lowest key, then lowest estimate, then row and column.
/// A tile whose key falls is pushed again, and the search skips the old entry.
class OpenHeap {
public:
    struct Entry {
        Distance key;
        Distance estimate;
        PackedPoint tile;
    };

    void clear() { entries_.clear(); }
    bool empty() const { return entries_.empty(); }
    const Entry& top() const { return entries_.front(); }

    void push(Distance key, Distance estimate, PackedPoint tile) {
        entries_.emplace_back();
        raise({key, estimate, tile}, entries_.size() - 1);
    }

    PackedPoint pop() {
        const PackedPoint tile = top().tile;
        const std::size_t last = entries_.size() - 1;
        std::size_t hole = 0;
        // Which child is earlier cannot be predicted, so it is chosen without a branch.
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            const Entry* const pair = &entries_[child];
            if (pair[0].key == pair[1].key) [[unlikely]]
                child += Later{}(pair[0], pair[1]) ? 1 : 0;
            child += static_cast<std::size_t>(pair[0].key > pair[1].key);
            entries_[hole] = entries_[child];
            hole = child;
        }
        if (hole < last) raise(entries_[last], hole);
        entries_.pop_back();
        return tile;
    }

    /// Loading refuses an item unless `is_item` holds for it.
    void archive(auto& io, auto is_item) {
        if (io.copied(entries_)) return;
        // Two keys can be added.
        constexpr Distance highest_key = (Distance{1} << 62) - 1;
        io.each(entries_, [&](Entry& entry) {
            io.within(entry.key, -highest_key, highest_key);
            io(entry.estimate, entry.tile);
            io.require(!io.loading() || is_item(entry.tile));
        });
        io.require(!io.loading() || std::is_heap(entries_.begin(), entries_.end(), Later{}));
    }

private:
    struct Later {
        bool operator()(const Entry& a, const Entry& b) const {
            if (a.key != b.key) [[likely]]
                return a.key > b.key;
            return std::tie(a.estimate, a.tile) > std::tie(b.estimate, b.tile);
        }
    };

    void raise(Entry entry, std::size_t hole) {
        for (; hole > 0 && Later{}(entries_[(hole - 1) / 2], entry); hole = (hole - 1) / 2)
            entries_[hole] = entries_[(hole - 1) / 2];
        entries_[hole] = entry;
    }

    std::vector<Entry> entries_;
};

}  // namespace wayfare::pathing::detail
