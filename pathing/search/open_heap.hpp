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
        entries_.push_back({key, estimate, tile});
        std::push_heap(entries_.begin(), entries_.end(), Later{});
    }

    PackedPoint pop() {
        std::pop_heap(entries_.begin(), entries_.end(), Later{});
        const PackedPoint tile = entries_.back().tile;
        entries_.pop_back();
        return tile;
    }

    /// Loading refuses an item unless `is_item` holds for it.
    void archive(auto& io, auto is_item) {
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

    std::vector<Entry> entries_;
};

}  // namespace wayfare::pathing::detail
