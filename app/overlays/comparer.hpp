#pragma once

#include <array>
#include <optional>
#include <vector>

#include "app/overlays/debugger.hpp"
#include "app/overlays/search_marks.hpp"
#include "engine/study/search_comparison.hpp"

namespace wayfare {

/// What a set-up is called: A for the first.
inline std::string letter_of_set_up(std::size_t place) {
    return {static_cast<char>('A' + place)};
}

/// Shows several ways of searching for the debugger's trip, side by side.
class Comparer : public Feature {
public:
    Comparer(Editor& editor, Debugger& debugger) : editor_(editor), debugger_(debugger) {}

    static constexpr std::size_t most_set_ups = 4;

    const std::vector<pathing::SearchOptions>& set_ups() const { return set_ups_; }
    void add_set_up();
    void change_set_up(std::size_t place, const pathing::SearchOptions& options) {
        set_ups_[place] = options;
    }
    void remove_set_up(std::size_t place) { set_ups_.erase(set_ups_.begin() + place); }
    /// There is one while there are panes.
    const SearchComparison& comparison() const { return *comparison_; }

    void update(double seconds) override;
    void grids_closing() override;
    int panes() const override;
    void draw_pane(const MapPainter& painter, int pane) override;
    bool is_busy() const override { return comparison_ && !comparison_->done(); }

private:
    void keep_comparing();
    void start(const WatchedTrip& trip);

    Editor& editor_;
    Debugger& debugger_;
    std::vector<pathing::SearchOptions> set_ups_;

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
