#pragma once

#include <optional>
#include <vector>

#include "app/editor/editor.hpp"

namespace wayfare {

/// What a run has come to. Times are in seconds.
struct RunFigures {
    double lasted = 0;
    double trips = 0;
    double mean_trip = 0;
    double lost_per_trip = 0;
    double longest_queue = 0;
};

/// Keeps the list of where solid agents lose time, draws it, and runs a level again to compare.
class ChokeStudy : public Feature {
public:
    static constexpr std::size_t most_listed = 5;

    explicit ChokeStudy(Editor& editor) : editor_(editor) {}

    bool is_solid() const { return editor_.simulation().settings().is_solid(); }
    /// The worst first.
    const std::vector<Choke>& chokes() const { return chokes_; }
    bool is_drawn() const { return drawn_; }
    void set_drawn(bool drawn) { drawn_ = drawn; }

    RunFigures figures() const;
    const std::optional<RunFigures>& kept() const { return kept_; }
    void keep_figures() { kept_ = figures(); }
    /// Starts afresh on the level as it is now, with the agents as they were at the last order.
    void run_again();

    void scene_opened() override;
    void command_issued(const Command& command) override;
    void update(double seconds) override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;

private:
    Editor& editor_;
    std::vector<Choke> chokes_;
    double since_listed_ = 0;
    bool drawn_ = true;
    std::optional<RunFigures> kept_;
    std::vector<SavedAgent> start_;
    bool start_has_changed_ = false;
};

}  // namespace wayfare
