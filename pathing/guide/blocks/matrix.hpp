#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <vector>

#include "pathing/guide/blocks/ground.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// The best cost inside one block from each of its nodes to each, in units of the ground's scale.
/// A row is what one node leads to, or for ground loaded backward, what leads to it.
///
/// A search spends its time waiting for rows, yet a node is the best way to few others: the nodes
/// beside it serve the rest as well. So a row is cut into *strips* of one cache line, and one more
/// line, its Leads, tells from those neighbours' costs which strips are worth reading.
class BlockMatrix {
public:
    /// In the place of a node that is not wanted.
    static constexpr int no_cell = 0;

    static constexpr int strip_nodes = 16;
    static constexpr int strips = block_nodes / strip_nodes;

    /// By strip, as a Distance: the most that a node's row is lower than that of the node before it
    /// on its side, and than that of the node after it. If the node itself costs more than that
    /// neighbour by over its lead, the strip holds no best way. If just by its lead, the
    /// neighbour's is as good.
    ///
    /// A way along the node's own side does not count, since the block across that side has it too.
    /// So that a search cannot leave such a way to each block in turn, leads on that side are 1
    /// more.
    struct alignas(64) Leads {
        static constexpr std::int32_t useless = -(1 << 30);
        static constexpr std::int32_t unrivalled = (1 << 30) - 1;

        std::array<std::int32_t, strips> over_previous;
        std::array<std::int32_t, strips> over_next;
    };

    /// The nodes are cells of the ground: those of the sides by place, and then any others.
    BlockMatrix(const BlockGround& ground, std::span<const int> nodes, WorkMeter& meter);

    bool wide() const { return wide_; }
    /// Negative where there is no way. `Entry` is Wide if it is wide(), and otherwise std::int32_t.
    template <typename Entry>
    const Entry* row(int node) const {
        return static_cast<const Entry*>(entries_.get()) + node * nodes_;
    }
    /// One entry, as a number.
    Wide at(int from, int to) const {
        return wide_ ? row<Wide>(from)[to] : row<std::int32_t>(from)[to];
    }

    /// By place. Null if it is wide().
    const Leads* leads() const { return leads_.empty() ? nullptr : leads_.data(); }

    std::size_t memory() const { return entry_memory() + leads_.size() * sizeof(Leads); }

private:
    static constexpr std::align_val_t cache_line{64};

    struct Release {
        void operator()(void* entries) const { ::operator delete(entries, cache_line); }
    };

    template <typename Value, typename Entry>
    bool fill(const BlockGround& ground, std::span<const int> nodes, WorkMeter& meter);
    void find_leads(const BlockGround& ground, WorkMeter& meter);
    std::size_t entry_memory() const {
        return nodes_ * nodes_ * (wide_ ? sizeof(Wide) : sizeof(Narrow));
    }

    std::size_t nodes_ = 0;
    bool wide_ = false;
    std::unique_ptr<void, Release> entries_;
    std::vector<Leads> leads_;
};

}  // namespace wayfare::pathing::detail
