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

    void archive(auto& io) {
        io.each(entries_, [&](Entry& entry) { io(entry.key, entry.estimate, entry.tile); });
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
