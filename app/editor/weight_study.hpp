#pragma once

#include <optional>
#include <vector>

#include "app/editor/editor.hpp"
#include "engine/study/sweep.hpp"

namespace wayfare {

/// Sweeps the weight over a copy of the open map, a slice at a time, and keeps what it found.
class WeightStudy : public Feature {
public:
    struct Findings {
        std::vector<SweepRow> rows{};  ///< None until a sweep has ended.
        int trips = 0;
        bool agents_own = false;  ///< Whether the trips were the agents', and not random.
        pathing::SearchOptions options{};
    };

    explicit WeightStudy(Editor& editor) : editor_(editor) {}

    void begin();
    void cancel() { sweep_.reset(); }
    /// The one under way.
    const std::optional<Sweep>& sweep() const { return sweep_; }
    const Findings& findings() const { return findings_; }
    /// Whether the map or the settings have changed since.
    bool is_outdated() const;

    void grids_closing() override;
    void command_issued(const Command& command) override;
    void update(double seconds) override;
    bool is_busy() const override { return sweep_.has_value(); }

private:
    Editor& editor_;
    std::optional<Sweep> sweep_;
    Findings findings_;
    Settings settings_then_;
    bool edited_since_ = false;
};

}  // namespace wayfare
