#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/overlays/search_marks.hpp"
#include "app/panels/debug_tab.hpp"
#include "engine/study/search_comparison.hpp"

namespace wayfare {

/// Shows several ways of searching for the Debug tab's trip, side by side.
class Comparer : public Feature {
public:
    Comparer(Editor& editor, DebugTab& tab) : editor_(editor), tab_(tab) {}

    void update() override;
    void scene_closing() override;
    int panes() const override;
    void draw_pane(const MapPainter& painter, int pane) override;
    void panel(Tab tab) override;

private:
    static constexpr std::size_t most_set_ups = 4;

    void keep_comparing();
    void start(const WatchedTrip& trip);
    void add_set_up();
    void table();
    void chosen_set_up();

    Editor& editor_;
    DebugTab& tab_;
    std::vector<pathing::SearchOptions> set_ups_;
    std::size_t chosen_ = 0;
    std::array<SearchMarks, most_set_ups> marks_;

    std::optional<SearchComparison> comparison_;
    // What it was made for, and last started with.
    const pathing::Grid* grid_ = nullptr;
    pathing::Movement movement_;
    bool was_flat_ = true;
    WatchedTrip trip_;
    std::vector<pathing::SearchOptions> running_;
    pathing::Version version_ = 0;
};

}  // namespace wayfare
