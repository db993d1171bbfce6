#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "app/panels/features.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {
namespace {

/// The last few seconds of a measure.
struct Series {
    std::array<float, 240> values{};

    void add(double value) {
        std::shift_left(values.begin(), values.end(), 1);
        values.back() = static_cast<float>(value);
    }
    /// Steady enough to be read as a number.
    float recent_mean() const {
        return std::accumulate(values.end() - 30, values.end(), 0.0F) / 30;
    }
};

class PlotPanel : public Feature {
public:
    PlotPanel(Editor& editor, const FrameClock& clock) : editor_(editor), clock_(clock) {}

    void update(double /*seconds*/) override { frame_.add(clock_.last_busy_ms()); }

    void ticked() override {
        const TickStatistics& tick = editor_.simulation().statistics().last_tick;
        search_.add(tick.planning_ms);
        queue_.add(tick.agents.queued);
        wait_.add(tick.longest_wait);
    }

    void panel(Tab tab) override {
        if (tab != Tab::plots) return;
        ui::heading("The last four seconds");
        show("Frame time", frame_, "ms", 1, 17,
             "How long each frame was busy. Under 16.7 ms holds 60 frames a second.");
        show("Search time", search_, "ms", 1, 5, "The part of each tick that went on planning.");
        show("Queue length", queue_, "agents", 0, 10, "Agents whose plan is not made yet.");
        show("Waiting time", wait_, "ticks", 0, 10,
             "The longest that any agent stood still before it got going, at each tick.");

        const Statistics& statistics = editor_.simulation().statistics();
        ui::heading("Since the start");
        ui::readout("Ticks", ui::grouped(editor_.simulation().ticks()), "Sixty make a second.");
        ui::readout("Arrivals", ui::grouped(statistics.arrivals), "Trips that reached their goal.");
        ui::readout("Re-plans", ui::grouped(statistics.replans),
                    "Plans after the first to a goal.");
        ui::readout("Tiles expanded", ui::grouped(statistics.expanded),
                    "By the agents' own searches. Shared flow fields are not counted.");
        ui::readout("99% waited at most",
                    ui::grouped(statistics.wait_ticks.percentile(0.99)) + " ticks",
                    "How long agents stood before they got going.");
    }

private:
    static void show(ui::Words label, const Series& series, const char* unit, int decimals,
                     float top, ui::Words tip) {
        ui::plot(label, fmt::format("{:.{}f} {}", series.recent_mean(), decimals, unit),
                 series.values, top, tip);
    }

    Editor& editor_;
    const FrameClock& clock_;
    Series frame_;
    Series search_;
    Series queue_;
    Series wait_;
};

}  // namespace

void add_plot_panel(Editor& editor, const FrameClock& clock) {
    editor.add_feature<PlotPanel>(editor, clock);
}

}  // namespace wayfare
