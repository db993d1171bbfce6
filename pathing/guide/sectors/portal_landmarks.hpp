#pragma once

#include <optional>
#include <vector>

#include "pathing/guide/landmark_plan.hpp"
#include "pathing/guide/sectors/landmark_repair.hpp"

namespace wayfare::pathing::detail {

/// The distances from landmarks to every portal, repaired after edits a few columns at a time.
class PortalLandmarks {
public:
    PortalLandmarks(const Grid& grid, const Sectors& sectors, int columns);
    PortalLandmarks(const PortalLandmarks&) = delete;
    PortalLandmarks& operator=(const PortalLandmarks&) = delete;

    /// The sectors must be ready. The outcome is the same on any number of threads, since the lanes
    /// are always as many.
    Work advance(Work budget, Workers& workers);
    bool ready() const;
    /// Whether every column has been through its first pass.
    bool built() const;
    double progress() const;

    const LandmarkTable& table() const { return table_; }
    /// A bit for each column that is behind by so little that it still serves as a rough guide.
    unsigned nearly_current() const;
    /// A number that changes whenever any of the columns with a bit in `chosen` is rewritten.
    std::uint64_t revision_of(unsigned chosen) const;

    void archive(Archive& io);

private:
    enum class State { blank, in_repair, whole };

    struct Column {
        State state = State::blank;
        Version version = 0;
        std::vector<Node> landmarks;
        std::uint64_t passes = 0;
    };

    bool is_current(const Column& column) const {
        return column.state == State::whole && column.version == grid_.version();
    }
    void begin_next_column(LandmarkRepair& lane);
    void begin_column(LandmarkRepair& lane, int number);
    bool cover(std::span<const Change> changes, int parts) const;
    Work run_lanes(Work budget, Workers& workers);

    const Grid& grid_;
    PortalGraph graph_;
    LandmarkTable table_;
    std::vector<Column> columns_;
    std::vector<LandmarkRepair> lanes_;
    LandmarkPlan plan_;
    Version planned_ = 0;
    int turn_ = 0;
};

}  // namespace wayfare::pathing::detail
