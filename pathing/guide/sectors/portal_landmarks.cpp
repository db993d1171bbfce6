#include "pathing/guide/sectors/portal_landmarks.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "pathing/grid/archive.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int repair_lanes = 4;
// Less work than this is done before another thread could wake.
constexpr Work worth_a_thread = 1000;

}  // namespace

PortalLandmarks::PortalLandmarks(const Grid& grid, const Sectors& sectors, int columns)
    : grid_(grid),
      graph_(grid, sectors),
      table_(graph_.size(), columns),
      columns_(columns),
      lanes_(repair_lanes, LandmarkRepair(graph_, table_)) {}

Work PortalLandmarks::advance(Work budget, Workers& workers) {
    if (ready()) return 0;
    if (budget > 0) table_.touch(graph_.size_in_use());
    Work spent = 0;
    while (spent < budget && !ready()) {
        if (std::exchange(planned_, grid_.version()) != grid_.version() || plan_.empty()) {
            plan_ = plan_landmarks(grid_, table_.columns());
            spent += landmark_planning_work(grid_);
        }
        for (LandmarkRepair& lane : lanes_) {
            if (!lane.busy()) begin_next_column(lane);
        }
        spent += run_lanes(std::max<Work>(budget - spent, 1), workers);
    }
    return spent;
}

bool PortalLandmarks::ready() const {
    return std::ranges::all_of(columns_, [this](const Column& c) { return is_current(c); });
}

bool PortalLandmarks::built() const {
    return std::ranges::all_of(columns_, [](const Column& column) {
        return column.passes > (column.state == State::in_repair ? 1 : 0);
    });
}

double PortalLandmarks::progress() const {
    double done =
        std::ranges::count_if(columns_, [this](const Column& c) { return is_current(c); });
    for (const LandmarkRepair& lane : lanes_) done += lane.busy() ? lane.progress() : 0;
    return done / static_cast<double>(columns_.size());
}

unsigned PortalLandmarks::nearly_current() const {
    unsigned chosen = 0;
    for (int i = 0; i < table_.columns(); ++i) {
        const Column& column = columns_[i];
        if (column.state == State::whole && !cover(grid_.changes_since(column.version), 64)) {
            chosen |= 1U << i;
        }
    }
    return chosen;
}

std::uint64_t PortalLandmarks::revision_of(unsigned chosen) const {
    std::uint64_t sum = 0;
    for (int i = 0; i < table_.columns(); ++i) sum += (chosen >> i & 1U) * columns_[i].passes;
    return sum;
}

void PortalLandmarks::archive(Archive& io) {
    io(table_);
    archive_plan(io, plan_, grid_.extent(), columns_.size());
    io.index(turn_, columns_.size());
    io.versions(grid_, planned_);
    for (LandmarkRepair& lane : lanes_) io(lane);
    for (int number = 0; number < table_.columns(); ++number) {
        Column& column = columns_[number];
        io.choice(column.state, State::whole);
        io.indices(column.landmarks, graph_.size());
        io(column.passes);
        io.versions(grid_, column.version);
        const auto repairs = std::ranges::count_if(lanes_, [&](const LandmarkRepair& lane) {
            return lane.busy() && lane.column() == number;
        });
        io.require(repairs == (column.state == State::in_repair ? 1 : 0));
    }
}

void PortalLandmarks::begin_next_column(LandmarkRepair& lane) {
    for (int tries = 0; tries < table_.columns(); ++tries) {
        const int next = std::exchange(turn_, (turn_ + 1) % table_.columns());
        if (columns_[next].state != State::in_repair && !is_current(columns_[next])) {
            return begin_column(lane, next);
        }
    }
}

void PortalLandmarks::begin_column(LandmarkRepair& lane, int number) {
    std::vector<Node> landmarks;
    for (const Point tile : plan_[number]) {
        if (const auto node = graph_.node_near(tile)) landmarks.push_back(*node);
    }
    std::ranges::sort(landmarks);

    Column& column = columns_[number];
    if (column.state == State::blank) {
        lane.begin_blank(number, landmarks);
    } else if (const auto changes = grid_.changes_since(column.version); cover(changes, 2)) {
        lane.begin_afresh(number, landmarks);
    } else {
        lane.begin_repair(number, landmarks, column.landmarks, changes);
    }
    column = {State::in_repair, grid_.version(), std::move(landmarks), column.passes + 1};
}

// Whether changes add up to more than one part in `parts` of the map.
bool PortalLandmarks::cover(std::span<const Change> changes, int parts) const {
    std::int64_t area = 0;
    for (const Change& change : changes) area += change.area.area();
    return area > grid_.extent().area() / parts;
}

Work PortalLandmarks::run_lanes(Work budget, Workers& workers) {
    std::vector<LandmarkRepair*> busy;
    for (LandmarkRepair& lane : lanes_) {
        if (lane.busy()) busy.push_back(&lane);
    }
    const int count = static_cast<int>(busy.size());
    const Work share = (budget - 1) / count + 1;
    std::array<Work, repair_lanes> spent{};
    const auto run_lane = [&](int i) {
        WorkMeter meter(share);
        busy[i]->advance(meter);
        spent[i] = meter.spent();
    };
    if (share >= worth_a_thread) {
        workers.run(count, run_lane);
    } else {
        for (int i = 0; i < count; ++i) run_lane(i);
    }
    for (const LandmarkRepair* lane : busy) {
        if (!lane->busy()) columns_[lane->column()].state = State::whole;
    }
    return std::accumulate(spent.begin(), spent.end(), Work{0});
}

}  // namespace wayfare::pathing::detail
