#include "pathing/guide/blocks/side_landmarks.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/search/steps.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int landmark_lanes = 2;
constexpr int no_column = -1;
constexpr Distance highest_value = std::numeric_limits<SideLandmarks::Value>::max();
constexpr double work_to_measure_a_side = 1;
constexpr double work_to_write_a_side = 4;
// The first write to a side has the system supply a page of memory.
constexpr double work_to_take_a_page = 40;
// With no estimate, the nodes of a side differ by many steps, and are seldom lowered again.
constexpr int margin_in_steps = 48;

}  // namespace

/// The search for one column.
struct SideLandmarks::Lane {
    explicit Lane(const Grid& grid) : reader(grid) {}

    BlockReader reader;
    SideSearch search{reader};
    int column = no_column;
    Column next;
    std::size_t seeded = 0;
    // Once it has ended, each side is measured, and then each is written.
    int measured = 0;
    int written = 0;
    Distance highest = 0;
    bool is_first = false;  // Whether no column was there when it began.
};

SideLandmarks::SideLandmarks(const Grid& grid, const Blocks& blocks, int columns)
    : grid_(grid),
      blocks_(blocks),
      columns_(columns),
      followed_(grid.version()),
      cheapened_since_(followed_) {}

SideLandmarks::~SideLandmarks() = default;

bool SideLandmarks::follow_edits() {
    const auto changes = grid_.changes_since(std::exchange(followed_, grid_.version()));
    if (std::ranges::none_of(changes, &Change::cheaper)) return false;
    spoiled_ = followed_;
    if (!grid_.is_flat()) forget_cheapened_until(spoiled_);
    for (const Change& change : changes) {
        if (change.cheaper) note_cheapened(change.area);
    }
    for (const auto& lane : lanes_) {
        if (lane->next.version < cheapened_since_) lane->column = no_column;
    }
    return true;
}

void SideLandmarks::note_cheapened(Rect area) {
    constexpr std::size_t most_cheapened = 48;
    blocks_.layout().for_each(area, [&](int block) {
        if (cheapened_since_ >= spoiled_) return;
        const auto place = std::ranges::lower_bound(cheapened_, block) - cheapened_.begin();
        if (place == std::ssize(cheapened_) || cheapened_[place] != block) {
            cheapened_.insert(cheapened_.begin() + place, block);
            cheapened_at_.insert(cheapened_at_.begin() + place, spoiled_);
        }
        cheapened_at_[place] = spoiled_;
        if (cheapened_.size() > most_cheapened)
            forget_cheapened_until(std::ranges::min(cheapened_at_));
    });
}

/// Columns that are older then go out of use.
void SideLandmarks::forget_cheapened_until(Version version) {
    cheapened_since_ = std::max(cheapened_since_, version);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < cheapened_.size(); ++i) {
        cheapened_[kept] = cheapened_[i];
        cheapened_at_[kept] = cheapened_at_[i];
        kept += cheapened_at_[i] > version ? 1 : 0;
    }
    cheapened_.resize(kept);
    cheapened_at_.resize(kept);
}

/// The newer half of the columns, with few such blocks, guides better than all of them with many.
void SideLandmarks::forget_needless_cheapened() {
    std::vector<Version> versions;
    for (const Column& column : columns_) {
        if (column.unit != 0) versions.push_back(column.version);
    }
    const std::size_t half = (columns_.size() + 1) / 2;
    std::ranges::sort(versions, std::greater());
    if (half > 0 && versions.size() >= half) forget_cheapened_until(versions[half - 1]);
}

std::uint32_t SideLandmarks::columns_since(Version version) const {
    if (std::ranges::any_of(grid_.changes_since(followed_), &Change::cheaper)) return 0;
    std::uint32_t chosen = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i].unit != 0 && columns_[i].version >= version) chosen |= 1U << i;
    }
    return chosen;
}

std::uint32_t SideLandmarks::usable() const {
    return columns_since(spoiled_);
}

std::uint32_t SideLandmarks::usable_elsewhere() const {
    if (!grid_.is_flat()) return 0;
    std::uint32_t chosen = columns_since(cheapened_since_);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (!columns_[i].whole) chosen &= ~(1U << i);
    }
    return chosen;
}

std::ptrdiff_t SideLandmarks::current_columns() const {
    return std::ranges::count_if(columns_, [this](const Column& column) {
        return column.unit != 0 && column.version == grid_.version();
    });
}

double SideLandmarks::progress() const {
    return ready() ? 1
                   : static_cast<double>(current_columns()) / static_cast<double>(columns_.size());
}

Work SideLandmarks::advance(Work budget, Workers& workers) {
    Work spent = 0;
    while (spent < budget && !ready()) {
        if (values_ == nullptr) take_memory();
        while (lanes_.size() < landmark_lanes) lanes_.push_back(std::make_unique<Lane>(grid_));
        if (std::exchange(planned_, grid_.version()) != grid_.version() || plan_.empty()) {
            plan_ = plan_landmarks(grid_, static_cast<int>(columns_.size()));
            spent += landmark_planning_work(grid_);
        }
        for (const auto& lane : lanes_) {
            lane->reader.look_at(&blocks_);
            if (lane->column == no_column) begin_next_column(*lane);
        }
        const Work share = std::max<Work>(1, (budget - spent) / landmark_lanes);
        std::array<Work, landmark_lanes> work{};
        workers.run(landmark_lanes, [&](int i) { work[i] = run(*lanes_[i], share); });
        spent = std::accumulate(work.begin(), work.end(), spent);
    }
    if (spent > 0) forget_needless_cheapened();
    if (ready()) lanes_.clear();
    return spent;
}

void SideLandmarks::archive(Archive& io) {
    const BlockLayout& layout = blocks_.layout();
    const auto archive_column = [&](Column& column) {
        io.tiles(column.tiles, grid_.extent());
        io.within(column.unit, 0, SideSearch::highest_cost);
        io.within(column.unknown, 0, highest_value);
        io(column.rounded, column.whole, column.ports);
        io.choice(column.way, Way::backward);
        io.versions(grid_, column.version);
    };
    std::ranges::for_each(columns_, archive_column);
    archive_plan(io, plan_, grid_.extent(), columns_.size());
    io.indices(cheapened_, layout.count());
    io.each(cheapened_at_, [&](Version& version) { io.versions(grid_, version); });
    io.require(cheapened_at_.size() == cheapened_.size());
    io.index(turn_, std::max<std::size_t>(columns_.size(), 1));
    io.versions(grid_, planned_, followed_, spoiled_, cheapened_since_);
    if (!io.pass(values_ != nullptr)) {
        io.require(std::ranges::count(columns_, 0, &Column::unit) == std::ssize(columns_));
        return;
    }
    if (io.loading()) take_memory();
    io.sparse_block({values_, place_of(layout.sides(), 0)}, 0, highest_value);
    std::vector<bool> taken(columns_.size());
    io.each(lanes_, [&](std::unique_ptr<Lane>& lane) {
        if (io.loading()) {
            lane = std::make_unique<Lane>(grid_);
            lane->reader.look_at(&blocks_);
        }
        io.require(lanes_.size() <= landmark_lanes);
        io.within(lane->column, no_column, static_cast<int>(columns_.size()) - 1);
        if (lane->column == no_column) return;
        io.require(!taken[lane->column]);
        taken[lane->column] = true;
        archive_column(lane->next);
        io(lane->seeded, lane->is_first);
        io.within(lane->measured, 0, layout.sides());
        io.index(lane->written, layout.sides());
        io.within(lane->highest, 0, SideSearch::highest_cost);
        io.require(lane->written == 0 || lane->next.unit > 0);
        lane->search.archive(io, nullptr);
    });
}

void SideLandmarks::take_memory() {
    constexpr std::size_t alignment = sizeof(Value) * block_side;
    memory_ = ZeroedArray<Value>(place_of(blocks_.layout().sides(), 1));
    void* first = memory_.data();
    std::size_t room = memory_.size() * sizeof(Value);
    values_ = static_cast<Value*>(std::align(alignment, room - alignment, first, room));
}

// Columns are taken far apart round the rim, so that the first few already serve every trip.
void SideLandmarks::begin_next_column(Lane& lane) {
    const int count = static_cast<int>(columns_.size());
    int stride = count * 3 / 8 + 1;
    while (std::gcd(stride, count) != 1) ++stride;
    for (int tries = 0; tries < count; ++tries) {
        const int number = std::exchange(turn_, (turn_ + stride) % count);
        const bool current =
            columns_[number].unit != 0 && columns_[number].version == grid_.version();
        if (current ||
            std::ranges::any_of(lanes_, [&](const auto& other) { return other->column == number; }))
            continue;
        lane.column = number;
        lane.next = {.tiles = plan_[number], .version = grid_.version()};
        if (grid_.tiles().directed() && number % 2 != 0) lane.next.way = Way::forward;
        lane.seeded = 0;
        lane.measured = lane.written = 0;
        lane.highest = 0;
        lane.is_first = std::ranges::count(columns_, 0, &Column::unit) == count;
        lane.search.reset(lane.next.way, nullptr, margin_in_steps * cheapest_step(grid_), nullptr);
        return;
    }
}

Work SideLandmarks::run(Lane& lane, Work budget) {
    WorkMeter meter(budget);
    while (meter.left() && lane.column != no_column) {
        if (lane.seeded < lane.next.tiles.size()) {
            const Point tile = lane.next.tiles[lane.seeded++];
            const int block = blocks_.layout().at(tile);
            lane.search.seed(lane.reader.end_at(block, {&tile, 1}, lane.next.way, meter), tile,
                             meter);
        } else if (const int block = lane.search.next_block(SideSearch::highest_cost); block >= 0) {
            lane.search.expand(block, SideSearch::highest_cost, unlimited, meter);
        } else if (lane.measured < blocks_.layout().sides()) {
            measure_side(lane);
            meter.spend(work_to_measure_a_side);
        } else {
            meter.spend(lane.is_first ? work_to_take_a_page : work_to_write_a_side);
            write_side(lane);
        }
    }
    return meter.spent();
}

void SideLandmarks::measure_side(Lane& lane) const {
    for (int along = 0; along < block_side; ++along) {
        const Distance cost = lane.search.cost_of({lane.measured, along});
        lane.highest = std::max(lane.highest, cost <= SideSearch::highest_cost ? cost : 0);
    }
    ++lane.measured;
}

// The unit is the greatest common divisor of the costs if they fit in it. Then nothing is rounded,
// equally good routes tie, and a search need follow only one of them.
void SideLandmarks::choose_unit(Column& column, Distance highest) const {
    int divisor = 0;
    for (int block = 0; block < blocks_.layout().count(); ++block) {
        if (!blocks_[block].all_wall) divisor = std::gcd(divisor, blocks_[block].scale);
    }
    for (const Hop& hop : grid_.tiles().hops.all())
        divisor = static_cast<int>(divisor == 0 ? 0 : std::gcd(divisor, hop.cost));
    column.rounded =
        divisor == 0 || highest / divisor > highest_value || column.version != grid_.version();
    column.unit = column.rounded ? highest / highest_value + 1 : divisor;
    column.unknown =
        static_cast<Value>(std::min(highest_value, SideSearch::highest_cost / column.unit));
    column.whole = highest < SideSearch::highest_cost / 2 && highest / column.unit < column.unknown;
}

/// The column is out of use from its first side to its last.
void SideLandmarks::write_side(Lane& lane) {
    if (lane.written == 0) {
        for (const PortNodes::Port& port : lane.search.ports())
            lane.highest = std::max(lane.highest, port.cost);
        choose_unit(lane.next, lane.highest);
        for (const PortNodes::Port& port : lane.search.ports())
            lane.next.ports[port.tile] = static_cast<Value>(
                std::min<Distance>(lane.next.unknown, port.cost / lane.next.unit));
        columns_[lane.column].unit = 0;
    }
    const auto unit = static_cast<Wide>(lane.next.unit);
    const auto cap = static_cast<Wide>(lane.next.unknown);
    Value* const values = values_ + place_of(lane.written, lane.column);
    const int level = level_of(blocks_.layout().tile_of(lane.written, 0));
    const bool is_empty = level > 0 && grid_.tiles().used[level].empty();
    for (int along = 0; along < block_side && !is_empty; ++along) {
        const auto cost = static_cast<Wide>(lane.search.cost_of({lane.written, along}));
        values[along] = static_cast<Value>(std::min(cap, cost / unit));
    }
    if (++lane.written == blocks_.layout().sides())
        columns_[std::exchange(lane.column, no_column)] = lane.next;
}

}  // namespace wayfare::pathing::detail
