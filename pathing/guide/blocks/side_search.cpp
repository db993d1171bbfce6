#include "pathing/guide/blocks/side_search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/guide/blocks/side_estimate.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr double work_per_block = 8;
constexpr double work_per_matrix_row = 1.5;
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

Wide SideSearch::key_of(int block) const {
    const std::array<int, 4> numbers = reader_.layout().sides_of(block);
    Wide key = far;
    for (int edge = 0; edge < 4; ++edge) {
        if (numbers[edge] == BlockLayout::no_side || slots_[numbers[edge]] == no_slot) continue;
        key = std::min(key, sides_[slots_[numbers[edge]]].keys[edge / 2]);
    }
    return key;
}

int SideSearch::next_block(Distance ceiling) {
    int next = -1;
    for (; !open_.empty() && open_.top().key < ceiling; open_.pop()) {
        const auto block = static_cast<int>(open_.top().tile);
        if (static_cast<Distance>(key_of(block)) >> tag_bits > open_.top().key) continue;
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
    if (sources_.empty()) return {};
    for (std::size_t i = 0; observer_ != nullptr && i < sources_.size(); ++i) {
        observer_->expanded(describe(node_at(block, sources_[i].place)));
    }

    for (const int side : reader_.layout().sides_of(block)) {
        if (estimate_ != nullptr && side != BlockLayout::no_side && slots_[side] == no_slot)
            estimate_->expect(side);
    }
    if (matrix == nullptr) {
        lower_by_sweeping(block, meter);
        lower_ports_by_sweep(block);
    } else {
        if (!kept.ports.empty()) lower_ports_by_rows(block, kept, meter);
        const int rows = with_vectors([&]<typename Width>(Width) {
            constexpr int lanes = Width::template lanes<Wide>;
            return matrix->wide() ? lower_by_rows<lanes, Wide>(*matrix, kept.scale)
                                  : lower_by_rows<lanes, std::int32_t>(*matrix, kept.scale);
        });
        meter.spend(work_per_matrix_row * rows);
    }
    commit(block, meter);
    return sources_;
}

/// Lists the nodes that wait for a block with an f below `limit`, and queues it again for the rest.
void SideSearch::take_sources(int block, Wide limit, std::int64_t most) {
    const std::array<int, 4> numbers = reader_.layout().sides_of(block);
    sources_.clear();
    Wide rest = far;
    for (int edge = 0; edge < 4; ++edge) {
        if (numbers[edge] == BlockLayout::no_side || slots_[numbers[edge]] == no_slot) continue;
        Side& side = sides_[slots_[numbers[edge]]];
        Wide& key = side.keys[edge / 2];
        if (key < limit) {
            key = far;
            for (std::uint32_t left = side.waiting_for(edge); left != 0; left &= left - 1) {
                const int along = std::countr_zero(left);
                const Wide f = side.labels[along] + side.estimates[along];
                if (f < limit && std::ssize(sources_) < most) {
                    sources_.push_back({static_cast<Distance>(side.labels[along]) >> tag_bits,
                                        edge * block_side + along});
                    side.waiting &= ~(1U << along);
                } else {
                    key = std::min(key, f);
                }
            }
        }
        rest = std::min(rest, key);
    }
    if (rest < far) open_.push(static_cast<Distance>(rest) >> tag_bits, 0, block);
}

/// Returns how many rows it read. A node that an earlier one leads to at no more than its own cost
/// needs no row, since the earlier one's row is nowhere higher.
template <int lanes, typename Entry>
[[gnu::always_inline]] inline int SideSearch::lower_by_rows(const BlockMatrix& matrix, int scale) {
    std::ranges::sort(sources_, {},
                      [](Source source) { return source.cost * block_nodes + source.place; });
    for (int place = 0; place < block_nodes; place += lanes)
        store(&found_[place], in_every_lane<lanes>(far));
    const Wide rate = scale * per_cost;
    const auto needs_row = [&](Source source) {
        return found_[source.place] >= static_cast<Wide>(source.cost + 1) * per_cost;
    };
    // The time goes on waiting for rows. So a few are fetched ahead, but none that is not needed.
    constexpr int rows_ahead = 4;
    auto fetched = sources_.begin();
    int rows = 0;
    for (auto next = sources_.begin(); next != sources_.end(); ++next) {
        const Source source = *next;
        if (!needs_row(source)) continue;
        fetched = std::max(fetched, next);
        for (auto ahead = std::count_if(next, fetched, needs_row);
             ahead < rows_ahead && fetched != sources_.end(); ++fetched) {
            if (!needs_row(*fetched)) continue;
            ++ahead;
            for (std::size_t line = 0; line < block_nodes; line += 64 / sizeof(Entry))
                prefetch(matrix.row<Entry>(fetched->place), line);
        }
        ++rows;
        const Wide base = static_cast<Wide>(source.cost) * per_cost;
        const Entry* const row = matrix.row<Entry>(source.place);
        const Wide label = base + source.place;
#pragma GCC unroll 8
        for (int place = 0; place < block_nodes; place += lanes) {
            const auto cost = converted<Wide, lanes>(load<lanes>(row + place));
            const auto known = load<lanes>(found_.data() + place);
            store(found_.data() + place, lesser(known, greater(cost * rate + label, cost * -far)));
        }
    }
    return rows;
}

void SideSearch::lower_by_sweeping(int block, WorkMeter& meter) {
    const BlockGround& ground = reader_.load(block, way_, meter);
    BlockField<Wide>& field = reader_.wide_field();
    field.clear(ground.scale() * per_cost);
    for (const Source source : sources_) {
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

void SideSearch::commit(int block, WorkMeter& meter, std::optional<int> from_port) {
    const BlockLayout& layout = reader_.layout();
    const std::array<int, 4> numbers = layout.sides_of(block);
    for (int edge = 0; edge < 4; ++edge) {
        const int number = numbers[edge];
        if (number == BlockLayout::no_side) continue;
        Side& side = touch(number, meter);
        const Wide key_before = side.keys[1 - edge / 2];
        std::uint32_t lowered = with_vectors([&]<typename Width>(Width) {
            return commit_side<Width::template lanes<Wide>>(side, edge);
        });
        if (from_port) ports_.note_seeding(*from_port, number, lowered);
        if (const Wide key = side.keys[1 - edge / 2]; key < key_before) {
            // Of blocks with one key, that which is farthest along goes first.
            const auto estimate = static_cast<Distance>(side.estimates[std::countr_zero(lowered)]);
            open_.push(static_cast<Distance>(key) >> tag_bits, estimate,
                       edge < 2 ? layout.block_before(number) : layout.block_after(number));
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
