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

bool holds_every_cost(const SideLandmarks::Column& column) {
    return column.highest < SideSearch::highest_cost / 2 &&
           column.highest / column.unit < column.unknown;
}

/// The cost along a side mostly rises or falls evenly. So only the places where its slope bends are
/// saved, as a bit for each and then by how much.
void archive_slopes(Archive& io, std::span<SideLandmarks::Value, block_side> values) {
    const auto foreseen = [&](int along) -> Distance {
        if (along < 2) return along == 0 ? 0 : values[0];
        return 2 * Distance{values[along - 1]} - values[along - 2];
    };
    std::uint32_t bends = 0;
    for (int along = 0; along < block_side && !io.loading(); ++along)
        bends |= (values[along] != foreseen(along) ? 1U : 0U) << along;
    io(bends);
    for (int along = 0; along < block_side; ++along) {
        Distance bend = io.loading() ? 0 : values[along] - foreseen(along);
        if ((bends >> along & 1) != 0) io.balances(bend);
        const Distance value = foreseen(along) + bend;
        if (io.loading() && io.require(value >= 0 && value <= highest_value))
            values[along] = static_cast<SideLandmarks::Value>(value);
    }
}

}  // namespace

/// The search for one column.
struct SideLandmarks::Lane {
    explicit Lane(const Grid& grid) : reader(grid) {}

    BlockReader reader;
    SideSearch search{reader};
    int column = no_column;
    Column next;
    bool repairs = false;
    std::size_t seeded = 0;
    // Once it has ended, each side is measured, and then each is written.
    int measured = 0;
    int written = 0;
    bool is_first = false;             // Whether no column was there when it began.
    std::vector<std::size_t> touched;  // The places that it has just written, on its own thread.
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
        if (!change.cheaper) continue;
        note_cheapened(change.area);
        const Rect before =
            std::exchange(last_cheapened_, intersection(change.area, grid_.bounds()));
        if (grid_.is_flat() && !before.empty() &&
            intersection(before.grown(block_side), change.area).empty())
            scattered_ = spoiled_;
    }
    for (const auto& lane : lanes_) {
        if (lane->next.repaired < cheapened_since_) lane->column = no_column;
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
/// But a column that is behind needs them for its repair.
void SideLandmarks::forget_needless_cheapened() {
    std::vector<Version> versions;
    for (const Column& column : columns_) {
        if (column.unit != 0) versions.push_back(column.repaired);
    }
    const std::size_t half = (columns_.size() + 1) / 2;
    std::ranges::sort(versions, std::greater());
    if (half == 0 || versions.size() < half) return;
    Version needless = versions[half - 1];
    for (int number = 0; number < std::ssize(columns_); ++number) {
        const Column& column = columns_[number];
        if (is_behind(number, column) && can_repair(column))
            needless = std::min(needless, column.repaired);
    }
    for (const auto& lane : lanes_) {
        if (lane->column != no_column && is_behind(lane->column, lane->next))
            needless = std::min(needless, lane->next.repaired);
    }
    forget_cheapened_until(needless);
}

bool SideLandmarks::is_behind() const {
    for (int number = 0; number < std::ssize(columns_); ++number) {
        if (is_behind(number, columns_[number])) return true;
    }
    return false;
}

bool SideLandmarks::can_repair(const Column& column) const {
    return column.unit != 0 && column.whole && column.repaired >= cheapened_since_ &&
           grid_.is_flat();
}

std::uint32_t SideLandmarks::columns_since(Version version) const {
    if (std::ranges::any_of(grid_.changes_since(followed_), &Change::cheaper)) return 0;
    std::uint32_t chosen = 0;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i].unit != 0 && columns_[i].repaired >= version) chosen |= 1U << i;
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

Work SideLandmarks::advance(Work budget, Workers& workers, bool renews_all) {
    Work spent = 0;
    while (spent < budget && (renews_all ? !ready() : is_behind())) {
        if (values_.empty()) values_ = PagedArray<Value>(place_of(blocks_.layout().sides(), 0));
        while (lanes_.size() < landmark_lanes) lanes_.push_back(std::make_unique<Lane>(grid_));
        for (const auto& lane : lanes_) {
            lane->reader.look_at(&blocks_);
            if (lane->column != no_column) {
                if (lane->measured == 0 && lane->written == 0) lane->search.follow_edits();
            } else if (const std::optional<int> number = choose_column(renews_all)) {
                spent += begin_column(*lane, *number);
            }
        }
        const Work share = std::max<Work>(1, (budget - spent) / landmark_lanes);
        std::array<Work, landmark_lanes> work{};
        workers.run(landmark_lanes, [&](int i) { work[i] = run(*lanes_[i], share); });
        spent = std::accumulate(work.begin(), work.end(), spent);
        for (const auto& lane : lanes_) {
            for (const std::size_t place : lane->touched) values_.touch(place);
            lane->touched.clear();
        }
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
        io.within(column.slack, 0, highest_value);
        io.within(column.highest, 0, SideSearch::highest_cost);
        io(column.whole, column.ports, column.revision);
        io.require(
            std::ranges::all_of(column.ports, [](const auto& port) { return port.second >= 0; }));
        io.choice(column.way, Way::backward);
        io.versions(grid_, column.version, column.repaired);
    };
    std::ranges::for_each(columns_, archive_column);
    archive_plan(io, plan_, grid_.extent(), columns_.size());
    io.indices(cheapened_, layout.count());
    io.each(cheapened_at_, [&](Version& version) { io.versions(grid_, version); });
    io.require(cheapened_at_.size() == cheapened_.size());
    io.index(turn_, std::max<std::size_t>(columns_.size(), 1));
    io.versions(grid_, planned_, followed_, spoiled_, cheapened_since_, scattered_);
    io.area(last_cheapened_, grid_.extent().all());
    if (!io.pass(!values_.empty())) {
        io.require(std::ranges::count(columns_, 0, &Column::unit) == std::ssize(columns_));
        return;
    }
    if (!values_.copied(io)) archive_values(io);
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
        io(lane->repairs, lane->seeded, lane->is_first);
        io.within(lane->measured, 0, layout.sides());
        io.index(lane->written, layout.sides());
        io.require((lane->written == 0 && !lane->repairs) || lane->next.unit > 0);
        lane->search.archive(io, nullptr);
        if (!lane->repairs) return;
        io.require(lane->written == 0 || lane->written < lane->search.sides_reached());
        SideSearch::Known known = known_of(*lane);
        known.is_exact = io.pass(lane->search.known().is_exact);
        lane->search.start_from(known, {});
    });
}

void SideLandmarks::archive_values(Archive& io) {
    if (io.loading()) values_ = PagedArray<Value>(place_of(blocks_.layout().sides(), 0));
    const auto run = [&](std::size_t number) {
        return std::span<Value, block_side>(&values_[number * block_side], block_side);
    };
    const auto has_any = [&](std::size_t number) {
        return std::ranges::any_of(run(number), [](Value value) { return value != 0; });
    };
    io.sparse(values_.size() / block_side, has_any, [&](std::size_t number) {
        if (io.loading()) values_.touch(number * block_side);
        archive_slopes(io, run(number));
    });
}

SideLandmarks::Value* SideLandmarks::values_to_write(Lane& lane, int side) {
    return &values_[lane.touched.emplace_back(place_of(side, lane.column))];
}

// Columns are taken far apart round the rim, so that the first few already serve every trip.
// Repairs come first, as they are quick.
std::optional<int> SideLandmarks::choose_column(bool renews_all) {
    const int count = static_cast<int>(columns_.size());
    int stride = count * 3 / 8 + 1;
    while (std::gcd(stride, count) != 1) ++stride;
    for (int tries = 0; tries < 2 * count; ++tries) {
        const int number = std::exchange(turn_, (turn_ + stride) % count);
        const Column& column = columns_[number];
        const bool current = column.unit != 0 && column.version == grid_.version();
        const bool wanted = tries < count ? is_behind(number, column) && can_repair(column)
                                          : is_behind(number, column) || (renews_all && !current);
        if (wanted &&
            std::ranges::none_of(lanes_, [&](const auto& lane) { return lane->column == number; }))
            return number;
    }
    return std::nullopt;
}

Work SideLandmarks::begin_column(Lane& lane, int number) {
    const Column& column = columns_[number];
    Work spent = 0;
    lane.column = number;
    lane.repairs = is_behind(number, column) && can_repair(column);
    if (lane.repairs) {
        lane.next = column;
    } else {
        if (std::exchange(planned_, grid_.version()) != grid_.version() || plan_.empty()) {
            plan_ = plan_landmarks(grid_, static_cast<int>(columns_.size()));
            spent = landmark_planning_work(grid_);
        }
        lane.next = {.tiles = plan_[number], .version = grid_.version()};
        if (grid_.tiles().directed() && number % 2 != 0) lane.next.way = Way::forward;
    }
    lane.next.repaired = grid_.version();
    lane.next.revision = column.revision + 1;
    lane.seeded = 0;
    lane.measured = lane.written = 0;
    lane.is_first = std::ranges::count(columns_, 0, &Column::unit) == std::ssize(columns_);
    lane.search.reset(lane.next.way, nullptr, margin_in_steps * cheapest_step(grid_), nullptr);
    if (!lane.repairs) return spent;
    std::vector<int> blocks;
    for (std::size_t i = 0; i < cheapened_.size(); ++i) {
        if (cheapened_at_[i] > column.repaired) blocks.push_back(cheapened_[i]);
    }
    lane.search.start_from(known_of(lane), blocks);
    return spent;
}

SideSearch::Known SideLandmarks::known_of(const Lane& lane) const {
    return {values(0, lane.column), place_of(1, 0), lane.next.unit, lane.next.unknown,
            lane.next.slack == 0};
}

Work SideLandmarks::run(Lane& lane, Work budget) {
    WorkMeter meter(budget);
    while (meter.left() && lane.column != no_column) {
        if (!lane.repairs && lane.seeded < lane.next.tiles.size()) {
            const Point tile = lane.next.tiles[lane.seeded++];
            const int block = blocks_.layout().at(tile);
            lane.search.seed(lane.reader.end_at(block, {&tile, 1}, lane.next.way, meter), tile,
                             meter);
        } else if (const int block = lane.search.next_block(SideSearch::highest_cost); block >= 0) {
            lane.search.expand(block, SideSearch::highest_cost, unlimited, meter);
        } else if (lane.repairs) {
            write_repaired_side(lane);
            meter.spend(work_to_write_a_side);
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
        lane.next.highest =
            std::max(lane.next.highest, cost <= SideSearch::highest_cost ? cost : 0);
    }
    ++lane.measured;
}

// The unit is the greatest common divisor of the costs if they fit in it. Then nothing is rounded,
// equally good routes tie, and a search need follow only one of them. Otherwise it is a power of
// two, so that most columns have the same.
void SideLandmarks::choose_unit(Column& column) const {
    const Distance highest = column.highest;
    int divisor = 0;
    for (int block = 0; block < blocks_.layout().count(); ++block) {
        if (!blocks_[block].all_wall) divisor = std::gcd(divisor, blocks_[block].scale);
    }
    for (const Hop& hop : grid_.tiles().hops.all())
        divisor = static_cast<int>(divisor == 0 ? 0 : std::gcd(divisor, hop.cost));
    const bool rounded =
        divisor == 0 || highest / divisor > highest_value || column.version != grid_.version();
    const auto coarse = std::bit_ceil(static_cast<std::uint64_t>(highest / highest_value + 1));
    column.unit = rounded ? static_cast<Distance>(coarse) : divisor;
    column.slack = rounded ? 1 : 0;
    column.unknown =
        static_cast<Value>(std::min(highest_value, SideSearch::highest_cost / column.unit));
    column.whole = holds_every_cost(column);
}

/// The column is out of use from its first side to its last.
void SideLandmarks::write_side(Lane& lane) {
    if (lane.written == 0) {
        for (const PortNodes::Port& port : lane.search.ports())
            lane.next.highest = std::max(lane.next.highest, port.cost);
        choose_unit(lane.next);
        for (const PortNodes::Port& port : lane.search.ports())
            lane.next.ports[port.tile] = static_cast<Value>(
                std::min<Distance>(lane.next.unknown, port.cost / lane.next.unit));
        columns_[lane.column].unit = 0;
    }
    const auto unit = static_cast<Wide>(lane.next.unit);
    const auto cap = static_cast<Wide>(lane.next.unknown);
    const int level = level_of(blocks_.layout().tile_of(lane.written, 0));
    const bool is_empty = level > 0 && grid_.tiles().used[level].empty();
    Value* const values = is_empty ? nullptr : values_to_write(lane, lane.written);
    for (int along = 0; along < block_side && !is_empty; ++along) {
        const auto cost = static_cast<Wide>(lane.search.cost_of({lane.written, along}));
        values[along] = static_cast<Value>(std::min(cap, cost / unit));
    }
    if (++lane.written == blocks_.layout().sides())
        columns_[std::exchange(lane.column, no_column)] = lane.next;
}

// After a repair, rounding may add a unit for each block that a way crosses. No way that is cheap
// enough to matter crosses more blocks than it takes of the cheapest steps to cost as much.
void SideLandmarks::write_repaired_side(Lane& lane) {
    Column& column = lane.next;
    const SideSearch& search = lane.search;
    columns_[lane.column].unit = 0;
    if (lane.written < search.sides_reached()) {
        const int side = search.side_reached(lane.written++);
        Value* const values = values_to_write(lane, side);
        for (int along = 0; along < block_side; ++along) {
            const Distance cost = search.cost_of({side, along});
            if (cost > SideSearch::highest_cost) continue;
            const Distance value = search.known().value_of(cost);
            column.highest =
                std::clamp(value * column.unit, column.highest, SideSearch::highest_cost);
            values[along] = static_cast<Value>(std::min<Distance>(column.unknown, value));
        }
    }
    if (lane.written < search.sides_reached()) return;
    column.whole = holds_every_cost(column);
    if (!search.known().is_exact) {
        column.slack = static_cast<Value>(std::clamp<Distance>(
            column.highest / cheapest_step(grid_) + 2, column.slack, highest_value));
    }
    columns_[std::exchange(lane.column, no_column)] = column;
}

}  // namespace wayfare::pathing::detail
