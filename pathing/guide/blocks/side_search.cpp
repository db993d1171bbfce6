#include "pathing/guide/blocks/side_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/blocks/side_estimate.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr double work_per_block = 6;
constexpr double work_per_new_side = 2;

/// Each node's bit in a mask, as a number that can be added in the lanes beside its label.
alignas(64) constexpr auto node_bits = [] {
    std::array<Wide, block_side> bits{};
    for (int along = 0; along < block_side; ++along) bits[along] = std::uint32_t{1} << along;
    return bits;
}();

}  // namespace

void SideSearch::reset(Way way, const SideEstimate* estimate, Distance margin,
                       SearchObserver* observer) {
    way_ = way;
    estimate_ = estimate;
    margin_ = static_cast<Wide>(margin) * per_cost;
    observer_ = observer;
    for (; used_ > 0; --used_) slots_[sides_[used_ - 1].number] = no_slot;
    slots_.resize(reader_.layout().sides(), no_slot);
    open_.clear();
    ports_.clear();
    known_ = {};
    unsettled_.clear();
    followed_ = reader_.grid().version();
    // A search with no estimate reaches every side, and moving them all would make one slice long.
    if (estimate == nullptr) sides_.reserve(slots_.size());
}

void SideSearch::archive(Archive& io, const SideEstimate* estimate) {
    if (io.loading()) reset(way_, estimate, 0, nullptr);
    const BlockLayout& layout = reader_.layout();
    io.choice(way_, Way::backward);
    io.within(margin_, 0, far);
    open_.archive(io, [&](std::uint32_t block) { return std::cmp_less(block, layout.count()); });
    ports_.archive(io, layout.map(), highest_cost);
    io.indices(unsettled_, layout.count());
    io.versions(reader_.grid(), followed_);
    const std::size_t count = io.pass(used_);
    for (std::uint32_t slot = 0; slot < count && !io.failed(); ++slot) {
        if (slot == sides_.size()) sides_.emplace_back();
        Side& side = sides_[slot];
        io.whole_numbers(side.labels, far);
        if (estimate != nullptr) io.whole_numbers(side.estimates, far);
        io.whole_numbers(side.keys, far);
        io(side.waiting, side.through_after);
        io.index(side.number, slots_.size());
        const bool is_a_side =
            layout.sides_of(BlockLayout::block_after(side.number))[side.number % 2] == side.number;
        if (io.loading() && io.require(is_a_side && slots_[side.number] == no_slot))
            slots_[side.number] = static_cast<std::uint32_t>(used_++);
    }
}

void SideSearch::follow_edits() {
    const BlockLayout& layout = reader_.layout();
    const Grid& grid = reader_.grid();
    const std::size_t before = unsettled_.size();
    for (const Change& change : grid.changes_since(std::exchange(followed_, grid.version()))) {
        if (!change.dearer) continue;
        layout.for_each(change.area, [&](int block) {
            if (std::ranges::any_of(layout.sides_of(block),
                                    [this](int side) { return is_reached(side); }))
                unsettled_.push_back(block);
        });
    }
    if (unsettled_.size() == before) return;
    std::ranges::sort(unsettled_);
    unsettled_.erase(std::unique(unsettled_.begin(), unsettled_.end()), unsettled_.end());
}

/// Expands every node of a block that has a cost, whether it waits or not.
void SideSearch::settle(int block, WorkMeter& meter) {
    around_ = reader_.layout().sides_of(block);
    source_count_ = 0;
    for (int edge = 0; edge < 4; ++edge) {
        if (around_[edge] == BlockLayout::no_side) continue;
        touch(around_[edge], meter);
        for (int along = 0; along < block_side; ++along) {
            Distance cost = cost_of({around_[edge], along});
            if (cost > highest_cost) continue;
            if (known_.unit != 0) cost = known_.value_of(cost) * known_.unit;
            sources_[source_count_++] = {cost, edge * block_side + along};
        }
    }
    if (source_count_ == 0) return;
    lower_by_sweeping(block, meter);
    lower_ports_by_sweep(block);
    commit(block, meter);
}

void SideSearch::seed(const TripEnd& root, Point tile, WorkMeter& meter) {
    root_ = tile;
    for (int place = 0; place < block_nodes; ++place)
        found_[place] = root.costs[place] * per_cost + place;
    commit(root.block, meter);
    for (const TripEnd::Port& port : root.ports)
        lower_port(port.tile, static_cast<Distance>(port.cost), std::nullopt, false);
}

SideSearch::Side& SideSearch::touch(int number, WorkMeter& meter) {
    if (slots_[number] != no_slot) return sides_[slots_[number]];
    if (used_ == sides_.size()) sides_.emplace_back();
    slots_[number] = static_cast<std::uint32_t>(used_);
    Side& side = sides_[used_++];
    side.labels.fill(far);
    for (int along = 0; known_.unit != 0 && along < block_side; ++along) {
        const std::int32_t value = known_.values[number * known_.stride + along];
        const Distance least = std::max<Distance>(0, (value - Distance{1}) * known_.unit + 1);
        side.labels[along] = value < known_.unknown ? static_cast<Wide>(least) * per_cost : far;
    }
    side.keys.fill(far);
    side.waiting = side.through_after = 0;
    side.number = number;
    meter.spend(work_per_new_side);
    if (estimate_ != nullptr) {
        estimate_->fill(number, per_cost, side.estimates.data(), meter);
    } else {
        side.estimates.fill(0);
    }
    return side;
}

Wide SideSearch::key_of(const std::array<int, 4>& numbers) const {
    Wide key = far;
    for (int edge = 0; edge < 4; ++edge) {
        if (!is_reached(numbers[edge])) continue;
        key = std::min(key, sides_[slots_[numbers[edge]]].keys[edge / 2]);
    }
    return key;
}

int SideSearch::next_block(Distance ceiling) {
    if (!unsettled_.empty()) return unsettled_.back();
    int next = -1;
    for (; !open_.empty() && open_.top().key < ceiling; open_.pop()) {
        const auto block = static_cast<int>(open_.top().tile);
        around_ = reader_.layout().sides_of(block);
        if (static_cast<Distance>(key_of(around_)) >> tag_bits > open_.top().key) continue;
        next = block;
        ceiling = open_.top().key;
        break;
    }
    port_is_next_ = ports_.any_below(ceiling);
    return port_is_next_ ? reader_.layout().at(ports()[ports_.next()].tile) : next;
}

std::span<const SideSearch::Source> SideSearch::expand(int block, Distance ceiling,
                                                       std::int64_t most, WorkMeter& meter) {
    expanded_port_.reset();
    if (!unsettled_.empty()) {
        unsettled_.pop_back();
        meter.spend(work_per_block);
        settle(block, meter);
        return {};
    }
    if (port_is_next_) {
        expand_port(block, meter);
        return {};
    }
    const Block& kept = reader_.current(block);
    const BlockMatrix* const matrix = kept.matrices[static_cast<int>(way_)].get();
    // A sweep takes as long for one node as for all.
    const Wide limit =
        matrix != nullptr ? static_cast<Wide>(open_.top().key + 1) * per_cost + margin_ : far;
    open_.pop();
    take_sources(block, std::min(limit, static_cast<Wide>(ceiling) * per_cost), most);
    meter.spend(work_per_block);
    if (source_count_ == 0) return {};
    for (std::size_t i = 0; observer_ != nullptr && i < source_count_; ++i) {
        observer_->expanded(describe(node_at(block, sources_[i].place)));
    }

    if (matrix != nullptr) {
        commit(block, meter, lower_by_rows(block, kept, meter));
    } else {
        expect_sides(all_edges);
        lower_by_sweeping(block, meter);
        lower_ports_by_sweep(block);
        commit(block, meter);
    }
    return sources();
}

/// Returns the nodes of a side that wait for the block with an f below `limit`, and sets its key
/// for the rest.
template <int lanes>
[[gnu::always_inline]] inline std::uint32_t SideSearch::take_below(Side& side, int edge,
                                                                   Wide limit) {
    const auto one = in_every_lane<lanes>(Wide{1});
    const auto others = in_every_lane<lanes>(~side.waiting_for(edge));
    Vector<Wide, lanes> taken{};
    auto key = in_every_lane<lanes>(far);
#pragma GCC unroll 4
    for (int along = 0; along < block_side; along += lanes) {
        const auto is_other = converted<std::int32_t, lanes>(lesser(
            others & load<lanes>(&node_masks[along]), in_every_lane<lanes>(std::uint32_t{1})));
        const auto f =
            greater(load<lanes>(&side.labels[along]) + load<lanes>(&side.estimates[along]),
                    converted<Wide, lanes>(is_other) * far);
        const auto is_taken = lesser(greater(limit - f, Vector<Wide, lanes>{}), one);
        taken += is_taken * load<lanes>(&node_bits[along]);
        key = lesser(key, greater(f, is_taken * far));
    }
    side.keys[edge / 2] = folded<Fold::least, Wide>(key);
    return static_cast<std::uint32_t>(folded<Fold::sum, Wide>(taken));
}

/// Lists the nodes that wait for a block with an f below `limit`, and queues it again for the rest.
void SideSearch::take_sources(int block, Wide limit, std::int64_t most) {
    const BlockMatrix* const matrix = reader_.current(block).matrices[static_cast<int>(way_)].get();
    const BlockMatrix::Leads* const leads = matrix != nullptr ? matrix->leads() : nullptr;
    std::int64_t count = 0;
    Wide rest = far;
    for (int edge = 0; edge < 4; ++edge) {
        if (!is_reached(around_[edge])) continue;
        Side& side = sides_[slots_[around_[edge]]];
        Wide& key = side.keys[edge / 2];
        if (key < limit) {
            const std::uint32_t below = with_vectors([&]<typename Width>(Width) {
                return take_below<Width::template lanes<Wide>>(side, edge, std::min(limit, far));
            });
            std::uint32_t left = below;
            for (; left != 0 && count < most; left &= left - 1) {
                const int along = std::countr_zero(left);
                prefetch(leads, edge * block_side + along);
                sources_[count++] = {static_cast<Distance>(side.labels[along]) >> tag_bits,
                                     edge * block_side + along};
            }
            side.waiting &= ~(below ^ left);
            for_each_direction(left, [&](int along) {
                key = std::min(key, side.labels[along] + side.estimates[along]);
            });
        }
        rest = std::min(rest, key);
    }
    source_count_ = count;
    if (rest < far) open_.push(static_cast<Distance>(rest) >> tag_bits, 0, block);
}

void SideSearch::expect_sides(unsigned edges) const {
    for (int edge = 0; edge < 4 && estimate_ != nullptr; ++edge) {
        const int side = around_[edge];
        if ((edges >> edge & 1) != 0 && side != BlockLayout::no_side && slots_[side] == no_slot)
            estimate_->expect(side);
    }
}

void SideSearch::lower_by_sweeping(int block, WorkMeter& meter) {
    const BlockGround& ground = reader_.load(block, way_, meter);
    note_scale(ground.scale());
    BlockField<Wide>& field = reader_.wide_field();
    field.clear(ground.scale() * per_cost);
    for (const Source source : sources()) {
        field.seed(offset_of_place(source.place),
                   static_cast<Wide>(source.cost) * per_cost + source.place);
    }
    field.solve(meter);
    for (int place = 0; place < block_nodes; ++place)
        found_[place] = field.at(offset_of_place(place));
}

/// Takes the labels found that have a lower cost, and returns those nodes.
template <int lanes>
[[gnu::always_inline]] inline std::uint32_t SideSearch::commit_side(Side& side, int edge) {
    Vector<Wide, lanes> lowered{};
    auto key = in_every_lane<lanes>(far);
#pragma GCC unroll 4
    for (int along = 0; along < block_side; along += lanes) {
        const auto known = load<lanes>(side.labels.data() + along);
        const auto found = load<lanes>(found_.data() + edge * block_side + along);
        // Two places differ by less than half of what the least difference in cost makes.
        const auto one = in_every_lane<lanes>(Wide{1});
        const auto is_lower =
            lesser(greater(known - found - per_cost / 2, Vector<Wide, lanes>{}), one);
        store(side.labels.data() + along, known + is_lower * (found - known));
        lowered += is_lower * load<lanes>(node_bits.data() + along);
        key = lesser(key, greater(found + load<lanes>(side.estimates.data() + along),
                                  (one - is_lower) * far));
    }
    const auto nodes = static_cast<std::uint32_t>(folded<Fold::sum, Wide>(lowered));
    side.waiting |= nodes;
    side.through_after = edge < 2 ? side.through_after | nodes : side.through_after & ~nodes;
    Wide& onward = side.keys[1 - edge / 2];
    onward = std::min(onward, folded<Fold::least, Wide>(key));
    return nodes;
}

void SideSearch::commit(int block, WorkMeter& meter, unsigned edges, std::optional<int> from_port) {
    const BlockLayout& layout = reader_.layout();
    const std::array<int, 4> numbers = layout.sides_of(block);
    for (int edge = 0; edge < 4; ++edge) {
        const int number = numbers[edge];
        if (number == BlockLayout::no_side || (edges >> edge & 1) == 0) continue;
        Side& side = touch(number, meter);
        const Wide key_before = side.keys[1 - edge / 2];
        std::uint32_t lowered = with_vectors([&]<typename Width>(Width) {
            return commit_side<Width::template lanes<Wide>>(side, edge);
        });
        if (from_port) ports_.note_seeding(*from_port, number, lowered);
        if (const Wide key = side.keys[1 - edge / 2]; key < key_before) {
            // Of blocks with one key, that which is farthest along goes first.
            const auto estimate = static_cast<Distance>(side.estimates[std::countr_zero(lowered)]);
            const int next = edge < 2 ? layout.block_before(number) : layout.block_after(number);
            prefetch(reader_.current(next).matrices[static_cast<int>(way_)].get());
            open_.push(static_cast<Distance>(key) >> tag_bits, estimate, next);
        }
        for (; observer_ != nullptr && lowered != 0; lowered &= lowered - 1) {
            observer_->opened(describe({number, std::countr_zero(lowered)}));
        }
    }
}

int SideSearch::block_behind(Node node) const {
    if (node.is_port()) return ports()[node.along].by_hop ? -1 : reader_.layout().at(tile_of(node));
    const bool after = (sides_[slots_[node.side]].through_after >> node.along & 1U) != 0;
    return after ? BlockLayout::block_after(node.side) : reader_.layout().block_before(node.side);
}

SideSearch::Node SideSearch::parent_of(Node node) const {
    if (node.is_port()) return ports()[node.along].parent;
    const auto label = static_cast<Distance>(sides_[slots_[node.side]].labels[node.along]);
    const Node parent = node_at(block_behind(node), static_cast<int>(label % block_nodes));
    const std::optional<int> port = parent == node ? ports_.seeder_of(node) : std::nullopt;
    return port ? Node::port(*port) : parent;
}

SearchNode SideSearch::describe(Node node) const {
    // A corner is several nodes, which are reached from one another.
    Node child = node;
    Node parent = parent_of(node);
    while (parent != child && tile_of(parent) == tile_of(node)) parent = parent_of(child = parent);
    const Distance g = cost_of(node);
    const auto h =
        node.is_port()
            ? ports()[node.along].estimate
            : static_cast<Distance>(sides_[slots_[node.side]].estimates[node.along] / per_cost);
    return {.tile = tile_of(node),
            .parent = parent == child ? root_ : tile_of(parent),
            .g = to_cost(g),
            .h = to_cost(h),
            .f = to_cost(g + h)};
}

}  // namespace wayfare::pathing::detail
