#pragma once

#include <cstdint>
#include <optional>

#include "app/editor/editor.hpp"
#include "engine/study/experiment/comparison.hpp"
#include "engine/study/experiment/scenes.hpp"

namespace wayfare {

/// Keeps the open level as a baseline, and compares it with that, a slice of each frame at a time.
/// It runs copies, so the open scene and its undo history are never touched.
class ExperimentStudy : public Feature {
public:
    struct Findings {
        ExperimentRuns runs;
        LevelComparison comparison;
    };

    explicit ExperimentStudy(Editor& editor) : editor_(editor) {}

    /// An edit that can be undone. The agents are kept as they stood at the user's last order.
    void keep_baseline();
    void drop_baseline();
    /// Whether the user has placed or ordered agents since, which the baseline does not know of.
    bool has_newer_orders() const { return has_newer_orders_; }

    /// There must be a baseline.
    void begin(const ExperimentPlan& plan);
    void cancel() { experiment_.reset(); }
    /// The one under way.
    const std::optional<Experiment>& experiment() const { return experiment_; }
    /// Of the last one that ended, until another begins.
    const std::optional<Findings>& findings() const { return findings_; }
    /// Whether the scene has been edited since that began.
    bool is_outdated() const { return revision_ != editor_.document().revision(); }

    void scene_opened() override;
    void command_issued(const Command& command) override;
    void update(double seconds) override;
    bool is_busy() const override { return experiment_.has_value(); }

private:
    void note_crowd();

    Editor& editor_;
    std::optional<StartingCrowd> crowd_;  // Nothing if it is too large to copy at each order.
    bool crowd_has_changed_ = false;
    bool has_newer_orders_ = false;
    std::optional<Experiment> experiment_;
    std::optional<Findings> findings_;
    std::uint64_t revision_ = 0;
};

}  // namespace wayfare
