#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "pathing/guide/landmark_plan.hpp"
#include "pathing/guide/landmark_repair.hpp"
#include "pathing/search/workers.hpp"

namespace wayfare::pathing::detail {

/// A landmark table that follows the edits of a grid, over its tiles or over its portals.
///
/// Columns are repaired a few at a time, in turn, and each is valid or not by itself. One under
/// repair is never used. One that is merely behind stays in use as long as costs only rose: the
/// distances of a cheaper map are still lower bounds.
template <typename Graph>
class Landmarks {
public:
    Landmarks(const Grid& grid, Graph graph, int columns)
        : grid_(grid),
          graph_(std::move(graph)),
          table_(graph_.size(), columns),
          columns_(columns),
          lanes_(lane_count, LandmarkRepair<Graph>(graph_, table_)),
          seen_(grid.version()) {}
    Landmarks(const Landmarks&) = delete;
    Landmarks& operator=(const Landmarks&) = delete;

    const Graph& graph() const { return graph_; }
    const LandmarkTable& table() const { return table_; }
    const LandmarkPlan& plan() const { return plan_; }

    bool ready() const {
        return std::ranges::all_of(columns_, [this](const Column& c) { return is_current(c); });
    }

    double progress() const {
        double done =
            std::ranges::count_if(columns_, [this](const Column& c) { return is_current(c); });
        for (const auto& lane : lanes_) done += lane.busy() ? lane.progress() : 0;
        return columns_.empty() ? 1 : done / static_cast<double>(columns_.size());
    }

    /// A bit for each column that gives lower bounds on the grid as it is now.
    unsigned usable() const {
        const Version spoiled = last_spoiled();
        return whole_columns([spoiled](Version version) { return version >= spoiled; });
    }

    /// A bit for each column that is behind by so little that it still serves as a rough guide.
    unsigned nearly_current() const {
        return whole_columns(
            [this](Version version) { return !cover(grid_.changes_since(version), 64); });
    }

    /// A number that changes whenever any of the columns with a bit in `chosen` is rewritten.
    std::uint64_t revision_of(unsigned chosen) const {
        std::uint64_t sum = 0;
        for (int i = 0; i < table_.columns(); ++i) sum += (chosen >> i & 1U) * columns_[i].passes;
        return sum;
    }

    /// The outcome is the same on any number of threads, since the lanes are always as many.
    Work advance(Work budget, Workers& workers) {
        spoiled_ = last_spoiled();
        seen_ = grid_.version();
        if (ready()) return 0;
        Effort filling(budget);
        if (!table_.fill(filling)) return filling.spent();
        Work spent = filling.spent();
        while (spent < budget && !ready()) {
            spent += follow_plan();
            for (auto& lane : lanes_) {
                if (!lane.busy()) begin_next_column(lane);
            }
            spent += run_lanes(std::max<Work>(budget - spent, 1), workers);
        }
        return spent;
    }

private:
    static constexpr int lane_count = 4;
    // Less work than this is done before another thread could wake.
    static constexpr Work worth_a_thread = 1000;

    enum class State { blank, in_repair, whole, obsolete };

    struct Column {
        State state = State::blank;
        Version version = 0;
        std::vector<Node> landmarks;
        std::uint64_t passes = 0;
    };

    bool is_current(const Column& column) const {
        return column.state == State::whole && column.version == grid_.version();
    }

    template <typename Accept>
    unsigned whole_columns(Accept accept_version) const {
        unsigned chosen = 0;
        for (int i = 0; i < table_.columns(); ++i) {
            const Column& column = columns_[i];
            if (column.state == State::whole && accept_version(column.version)) chosen |= 1U << i;
        }
        return chosen;
    }

    // Columns older than this version may overestimate.
    Version last_spoiled() const {
        const bool spoiled = std::ranges::any_of(grid_.changes_since(seen_), Graph::spoils_bounds);
        return spoiled ? grid_.version() : spoiled_;
    }

    Work follow_plan() {
        if (planned_ == grid_.version()) return 0;
        planned_ = grid_.version();
        plan_ = plan_landmarks(grid_, table_.columns());
        if (graph_.rescale(plan_.usual_cost)) {
            for (auto& lane : lanes_) lane.abandon();
            for (Column& column : columns_) {
                if (column.state != State::blank) column.state = State::obsolete;
            }
        }
        return landmark_planning_work;
    }

    void begin_next_column(LandmarkRepair<Graph>& lane) {
        for (int tries = 0; tries < table_.columns(); ++tries) {
            const int next = std::exchange(turn_, (turn_ + 1) % table_.columns());
            if (columns_[next].state != State::in_repair && !is_current(columns_[next])) {
                return begin_column(lane, next);
            }
        }
    }

    void begin_column(LandmarkRepair<Graph>& lane, int number) {
        std::vector<Node> landmarks;
        for (const Point tile : plan_.landmarks[number]) {
            if (const auto node = graph_.node_near(tile)) landmarks.push_back(*node);
        }
        std::ranges::sort(landmarks);

        Column& column = columns_[number];
        if (column.state == State::blank) {
            lane.begin_blank(number, landmarks);
        } else if (const auto changes = grid_.changes_since(column.version);
                   column.state == State::obsolete || cover(changes, 2)) {
            lane.begin_afresh(number, landmarks);
        } else {
            lane.begin_repair(number, landmarks, column.landmarks, changes);
        }
        column = {State::in_repair, grid_.version(), std::move(landmarks), column.passes + 1};
    }

    // Whether changes add up to more than one part in `parts` of the map.
    bool cover(std::span<const Change> changes, int parts) const {
        std::int64_t area = 0;
        for (const Change& change : changes) area += change.area.area();
        return area > grid_.bounds().area() / parts;
    }

    Work run_lanes(Work budget, Workers& workers) {
        std::vector<LandmarkRepair<Graph>*> busy;
        for (auto& lane : lanes_) {
            if (lane.busy()) busy.push_back(&lane);
        }
        const int count = static_cast<int>(busy.size());
        const Work share = (budget - 1) / count + 1;
        std::array<Work, lane_count> spent{};
        const auto run_lane = [&](int i) {
            Effort effort(share);
            busy[i]->advance(effort);
            spent[i] = effort.spent();
        };
        if (share >= worth_a_thread) {
            workers.run(count, run_lane);
        } else {
            for (int i = 0; i < count; ++i) run_lane(i);
        }
        for (const auto* lane : busy) {
            if (!lane->busy()) columns_[lane->column()].state = State::whole;
        }
        return std::accumulate(spent.begin(), spent.end(), Work{0});
    }

    const Grid& grid_;
    Graph graph_;
    LandmarkTable table_;
    std::vector<Column> columns_;
    std::vector<LandmarkRepair<Graph>> lanes_;
    LandmarkPlan plan_;
    std::optional<Version> planned_;
    Version seen_;
    Version spoiled_ = 0;
    int turn_ = 0;
};

}  // namespace wayfare::pathing::detail
