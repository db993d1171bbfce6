#include <fmt/format.h>
#include <algorithm>
#include <array>
#include "app/overlays/traffic_overlay.hpp"
#include "app/panels/features.hpp"
#include "app/panels/figure_table.hpp"

namespace wayfare {
namespace {

/// What a run has come to. Times are in seconds.
struct Figures {
    double lasted = 0;
    double trips = 0;
    double mean_trip = 0;
    double lost_per_trip = 0;
    double longest_queue = 0;
};

class ChokePanel : public Feature {
public:
    explicit ChokePanel(Editor& editor) : editor_(editor) {}

    void scene_opened() override {
        chokes_.clear();
        if (is_running_again_) return;
        before_.reset();
        note_start();
    }

    void command_issued(const Command& command) override {
        using namespace command;
        const auto* const set = std::get_if<Set>(&command);
        start_has_changed_ |=
            is_one_of<Spawn, Send, Roam, Follow, Patrol, Remove, RemoveKind, RemoveLevel>(
                command) ||
            (set != nullptr && set->solid);
    }

    void update() override {
        if (std::exchange(start_has_changed_, false)) note_start();
        if (!is_solid()) return chokes_.clear();
        // A list that changed at every frame could not be read or clicked.
        since_listed_ += editor_.frame_seconds;
        if (since_listed_ < 0.5) return;
        since_listed_ = 0;
        chokes_ = editor_.simulation().chokes().worst(most_shown);
    }

    void draw_ground(const MapPainter& painter) override {
        if (shows_heat_) draw_choke_heat(painter, chokes_);
    }

    void draw(const MapPainter& painter) override {
        for (std::size_t i = 0; shows_heat_ && i < std::min(chokes_.size(), most_listed); ++i) {
            if (painter.visible().contains(chokes_[i].at))
                painter.label(centre_of(chokes_[i].at), std::to_string(i + 1), colours::text,
                              14 + painter.tile_size());
        }
    }

    void panel(Tab tab) override {
        if (tab != Tab::agents || !is_solid() ||
            !ui::section("Where it chokes", "The places where solid agents lose the most time.",
                         true))
            return;
        ui::checkbox("Show chokes", shows_heat_, heat_tip);
        list_chokes();
        compare_runs();
    }

    void menu(Menu menu) override {
        if (menu == Menu::view && ui::menu_item("Chokes", "", heat_tip, is_solid(), shows_heat_))
            shows_heat_ = !shows_heat_;
    }

private:
    static constexpr std::size_t most_listed = 5;
    static constexpr std::size_t most_shown = 64;
    static constexpr const char* heat_tip =
        "A heat map of where solid agents have lost time, with the worst places numbered.";

    bool is_solid() const { return editor_.simulation().settings().solid; }

    void note_start() {
        start_ = is_solid() ? editor_.simulation().saved_agents() : std::vector<SavedAgent>{};
    }

    void list_chokes() {
        constexpr std::array<ui::FigureColumn, 4> columns{
            {{"Place", "Click one to look at it.", 0.36F},
             {"Lost", "The time that all agents have lost there.", 0.58F},
             {"Flow", "Agents that pass each second, while it has a queue.", 0.8F},
             {"Queue", "The most agents that have waited for it at once.", 1}}};
        if (chokes_.empty()) return ui::note("Nobody has been held up yet.");
        ui::figure_headings(columns);
        for (std::size_t i = 0; i < std::min(chokes_.size(), most_listed); ++i) {
            const Choke& choke = chokes_[i];
            const std::array cells{fmt::format("{}.  {}", i + 1, spell(choke.at)),
                                   ui::grouped(std::llround(choke.lost)) + " s",
                                   fmt::format("{:.1f}/s", choke.flow()),
                                   std::to_string(choke.longest_queue)};
            if (!ui::figure_row(fmt::format("Choke {}", i + 1), columns, cells,
                                "Look at this place.", colours::text))
                continue;
            constexpr int margin = 14;
            editor_.wanted_view = on_level(Rect{choke.at.x, choke.at.y, 1, 1}, 0).grown(margin);
            editor_.camera.level = std::min(level_of(choke.at), editor_.world().map.levels() - 1);
            editor_.follows_selection = false;
        }
    }

    Figures figures() const {
        const Statistics& statistics = editor_.simulation().statistics();
        const auto trips = static_cast<double>(statistics.arrivals);
        Figures now{static_cast<double>(statistics.last_arrival) / ticks_per_second, trips,
                    statistics.mean_trip_ticks() / ticks_per_second,
                    editor_.simulation().chokes().lost() / std::max(trips, 1.0)};
        for (const Choke& choke : chokes_)
            now.longest_queue = std::max<double>(now.longest_queue, choke.longest_queue);
        return now;
    }

    void compare_runs() {
        constexpr std::array<ui::FigureColumn, 4> columns{
            {{"Run", "Figures of the whole run.", 0.38F},
             {"Before", "The run that you kept.", 0.59F},
             {"Now", "This run, so far.", 0.78F},
             {"Change", "This run against the one that you kept.", 1}}};
        const Figures now = figures();
        const auto row = [&](const char* name, double Figures::*figure, bool is_time,
                             const char* tip) {
            const auto spelt = [&](const Figures& run) {
                return is_time ? fmt::format("{:.1f} s", run.*figure)
                               : ui::grouped(std::llround(run.*figure));
            };
            const bool compares = before_ && (*before_).*figure > 0 && now.trips > 0;
            const std::array<std::string, 4> cells{
                name, before_ ? spelt(*before_) : "-", spelt(now),
                compares ? fmt::format("{:+.0f}%", 100 * (now.*figure / (*before_).*figure - 1))
                         : "-"};
            ui::figure_row(name, columns, cells, tip, colours::text);
        };
        ui::figure_headings(columns);
        row("Trips", &Figures::trips, false, "How many have ended.");
        row("Mean trip", &Figures::mean_trip, true, "From an order to the arrival.");
        row("Lost a trip", &Figures::lost_per_trip, true, "To queues and giving way.");
        row("Longest queue", &Figures::longest_queue, false, "At any of the chokes.");
        row("Last arrival", &Figures::lasted, true, "When the latest trip ended.");
        const float width = ui::shared_width(2);
        if (ui::button("Keep figures",
                       "Keep this run's figures, to set beside the next. Then edit the level, and "
                       "run again.",
                       {.width = width, .enabled = now.trips > 0}))
            before_ = now;
        ui::same_line();
        if (ui::button("Run again",
                       "Start afresh on the level as it is now, with the agents as they were at "
                       "your last order. Earlier edits can then no longer be undone.",
                       {.width = width}))
            run_again();
    }

    void run_again() {
        Scene scene = editor_.scene();
        scene.agents = start_;
        // The world's own have their timing as at tick 0.
        scene.world.doors = editor_.world().doors;
        scene.world.spawners = editor_.world().spawners;
        if (const auto reason = refusal(scene)) return editor_.toast(*reason, Tone::bad);
        is_running_again_ = true;
        editor_.restart(std::move(scene));
        is_running_again_ = false;
        editor_.paused = false;
    }

    Editor& editor_;
    std::vector<Choke> chokes_;
    double since_listed_ = 0;
    bool shows_heat_ = true;
    std::optional<Figures> before_;
    std::vector<SavedAgent> start_;
    bool start_has_changed_ = false;
    bool is_running_again_ = false;
};

}  // namespace

void add_choke_panel(Editor& editor) {
    editor.add_feature<ChokePanel>(editor);
}

}  // namespace wayfare
