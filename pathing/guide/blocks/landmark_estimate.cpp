#include "pathing/guide/blocks/landmark_estimate.hpp"

#include <cmath>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {

void LandmarkEstimate::aim(const Grid& grid, Point from, std::span<const Point> goals) {
    distance_.aim(grid, from, goals);
    meter_ = WorkMeter();
    if (trip_ != nullptr) lay_out(grid);
}

void LandmarkEstimate::archive(Archive& io) {
    io(distance_, meter_);
    if (trip_ == nullptr) return;
    if (io.loading()) lay_out(trip_->reader().grid());
    int slot = 0;
    io.each(bounds_, [&](Bounds& bounds) {
        io.index(bounds.block, slots_.size());
        io.within(bounds.base, 0, Distance{1} << 54);
        io.within(bounds.unit, 0, Distance{1} << 24);
        io.block(std::span<Narrow>(bounds.above_base));
        slots_[bounds.block] = slot++;
    });
}

void LandmarkEstimate::lay_out(const Grid& grid) {
    const BlockLayout& layout = trip_->reader().layout();
    knights_ = grid.movement().neighbours == Neighbours::sixteen;
    blocks_per_level_ = layout.columns() * layout.rows();
    for (const Bounds& bounds : bounds_) slots_[bounds.block] = no_slot;
    bounds_.clear();
    slots_.resize(layout.count(), no_slot);
    if (std::ssize(columns_) == grid.width() && std::ssize(rows_) == grid.height()) return;
    columns_.resize(grid.width());
    rows_.resize(grid.height());
    for (int x = 0; x < grid.width(); ++x) {
        const int block = layout.at({x, 0});
        columns_[x] = {block, x - layout.corner_of(block).x};
    }
    for (int y = 0; y < grid.height(); ++y) {
        const int block = layout.at({0, y});
        rows_[y] = {block, (y - layout.corner_of(block).y) * block_side};
    }
}

// Every rounding here is downwards, which keeps a bound a bound.
void LandmarkEstimate::sweep(int block) {
    BlockReader& reader = trip_->reader();
    const BlockGround& ground = reader.load(block, Way::backward, meter_);
    const std::array<int, 4> sides = reader.layout().sides_of(block);
    const std::span<const Point> goals = trip_->goals_in(block);

    NodeCosts at_nodes;
    at_nodes.fill(far_in<Wide>);
    for (int edge = 0; edge < 4; ++edge) {
        if (sides[edge] != BlockLayout::no_side)
            trip_->estimate().fill(sides[edge], 1, &at_nodes[edge * block_side], meter_);
    }
    for (int place = 0; place < block_nodes; ++place) {
        if (!ground.is_open(BlockGround::cell_of(offset_of_place(place))))
            at_nodes[place] = far_in<Wide>;
    }
    Wide base = goals.empty() ? std::ranges::min(at_nodes) : 0;
    std::vector<TripEnd::Port> at_ports;
    for (const Point port : reader.layout().ports_of(reader.grid().tiles().hops, block)) {
        at_ports.push_back({port, trip_->estimate().at_port(port)});
        base = std::min(base, at_ports.back().cost);
    }

    const Point corner = reader.layout().corner_of(block);
    Bounds& bounds = bounds_.emplace_back();
    slots_[block] = static_cast<int>(bounds_.size()) - 1;
    bounds.block = block;
    bounds.unit = ground.scale();
    const auto solve = [&]<typename Value>(BlockField<Value>& field) {
        field.clear();
        for (const Point goal : goals) field.seed(goal - corner, 0);
        const auto seed = [&](Point offset, Wide bound) {
            const Wide above = std::min<Wide>((bound - base) / ground.scale(), field.far);
            field.seed(offset, static_cast<Value>(static_cast<Distance>(above)));
        };
        for (int place = 0; place < block_nodes; ++place)
            seed(offset_of_place(place), at_nodes[place]);
        for (const auto [port, bound] : at_ports) seed(port - corner, bound);
        field.solve(meter_);
    };
    const auto keep = [&](const auto& field, Wide share) {
        for_each_tile({0, 0, block_side, block_side}, [&](Point offset) {
            bounds.above_base[offset.y * block_side + offset.x] =
                static_cast<Narrow>(std::min<Wide>(field.at(offset) * share, far_in<Narrow>));
        });
    };
    const Wide discount = knights_ ? knight_discount() : 1;
    bounds.base = static_cast<Distance>(base * discount);
    if (ground.dearest_step() < far_in<Narrow> / (4 * block_side)) {
        solve(reader.narrow_field());
        keep(reader.narrow_field(), discount);
    } else {
        constexpr int coarser = 256;
        bounds.unit *= coarser;
        solve(reader.wide_field());
        keep(reader.wide_field(), discount / coarser);
    }
}

}  // namespace wayfare::pathing::detail
