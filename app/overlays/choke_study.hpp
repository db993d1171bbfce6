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

    void scene_opened() override;
    void update(double seconds) override;
    void draw_ground(const MapPainter& painter) override;
    void draw(const MapPainter& painter) override;

private:
    Editor& editor_;
    std::vector<Choke> chokes_;
    double since_listed_ = 0;
    bool drawn_ = false;
};

}  // namespace wayfare
