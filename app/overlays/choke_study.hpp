#pragma once

#include <vector>

#include "app/editor/editor.hpp"

namespace wayfare {

/// Keeps the list of where solid agents lose time, and draws it.
class ChokeStudy : public Feature {
public:
    static constexpr std::size_t most_listed = 5;

    explicit ChokeStudy(Editor& editor) : editor_(editor) {}

    bool is_solid() const { return editor_.simulation().settings().is_solid(); }
    /// The worst first.
    const std::vector<Choke>& chokes() const { return chokes_; }
    bool is_drawn() const { return drawn_; }
    void set_drawn(bool drawn) { drawn_ = drawn; }

    /// Forgets the queues so far, so that a choke that is cured leaves the list.
    void count_afresh();
    /// Whether some of the count is from before an edit of the map.
    bool is_outdated() const { return is_outdated_; }

    void scene_opened() override { count_afresh(); }
    void grids_closing() override { count_afresh(); }
    void command_issued(const Command& command) override;
    void ticked() override;
    void update(double seconds) override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;

private:
    Editor& editor_;
    Chokes counted_;
    std::vector<Choke> chokes_;
    bool is_outdated_ = false;
    double since_listed_ = 0;
    bool drawn_ = false;
};

}  // namespace wayfare
