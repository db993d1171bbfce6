#pragma once

#include <memory>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/guide/blocks/matrix.hpp"
#include "pathing/guide/build_queue.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// What is kept for one block.
struct Block {
    /// By Way. They are one unless it has arrows, and all blocks of even ground with no port share
    /// theirs. Null where the block is not built, or there was no memory for it.
    std::array<std::shared_ptr<const BlockMatrix>, 2> matrices{};
    std::vector<Point> ports{};
    int scale = 0;  ///< Of its ground; 0 until it is built.
    bool even = false;
    bool all_wall = false;
    std::size_t memory = 0;  ///< Of the matrices that are its own.

    /// Whether a search can do without sweeping it.
    bool complete() const { return all_wall || matrices[0]; }
};

/// The matrices of a map's blocks, which are built one by one, and again after an edit.
/// The few blocks of the latest small edit are left until a call that finds them still: the next
/// dab would spoil them again, and a search sweeps one in a twentieth of the time that it takes to
/// build. Where memory is short they are kept for the middle of the map, which most routes cross.
class Blocks {
public:
    static constexpr std::size_t usual_matrix_memory =
        (sizeof(Narrow) * block_nodes + sizeof(BlockMatrix::Leads)) * block_nodes;

    Blocks(const Grid& grid, std::size_t memory_limit);

    Work advance(Work budget, Workers& workers);
    bool ready() const { return waiting_.empty() && version_ == grid_.version(); }
    /// Whether every block has had its first turn.
    bool built() const { return unbuilt_ == 0; }
    double progress() const { return 1 - static_cast<double>(waiting_.size()) / layout_.count(); }
    std::size_t memory() const { return memory_; }

    const Grid& grid() const { return grid_; }
    const BlockLayout& layout() const { return layout_; }
    /// A block as it was at version(). One that awaits its turn is empty.
    const Block& operator[](int block) const { return blocks_[block]; }
    Version version() const { return version_; }
    /// The share of the blocks that are complete().
    double coverage() const { return static_cast<double>(complete_) / layout_.count(); }

    /// See Guide::archive().
    void archive(Archive& io, const Blocks* former, Workers& workers);

private:
    struct Built {
        Block block;
        Work work = 0;
    };

    void follow_edits();
    void forget(int block);
    Built build(int block, bool has_room) const;
    void keep(int number, Block block, WorkMeter& meter);
    void add(int number, Block block);
    void make_even_matrix(WorkMeter& meter);

    const Grid& grid_;
    BlockLayout layout_;
    std::size_t memory_limit_;
    std::size_t memory_ = 0;
    std::vector<Block> blocks_;
    std::shared_ptr<const BlockMatrix> even_matrix_;
    BuildQueue waiting_;
    std::vector<int> under_brush_;
    int unbuilt_;
    int complete_ = 0;
    Version version_;
};

}  // namespace wayfare::pathing::detail
