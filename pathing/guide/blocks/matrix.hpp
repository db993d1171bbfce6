#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>

#include "pathing/guide/blocks/ground.hpp"
#include "pathing/search/work_meter.hpp"

namespace wayfare::pathing::detail {

/// The best cost inside one block from each of its nodes to each, in units of the ground's scale.
/// A row is what one node leads to, or for ground loaded backward, what leads to it.
class BlockMatrix {
public:
    /// In the place of a node that is not wanted.
    static constexpr int no_cell = 0;

    /// The nodes may be any cells of the ground, and any number of them.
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

    std::size_t memory() const { return nodes_ * nodes_ * (wide_ ? sizeof(Wide) : sizeof(Narrow)); }

private:
    static constexpr std::align_val_t cache_line{64};

    struct Release {
        void operator()(void* entries) const { ::operator delete(entries, cache_line); }
    };

    template <typename Value, typename Entry>
    bool fill(const BlockGround& ground, std::span<const int> nodes, WorkMeter& meter);

    std::size_t nodes_ = 0;
    bool wide_ = false;
    std::unique_ptr<void, Release> entries_;
};

}  // namespace wayfare::pathing::detail
