#include "app/window/run_window.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <cmath>

#include "app/editor/fresh_scenes.hpp"
#include "app/editor/places.hpp"
#include "app/editor/reloading.hpp"
#include "app/panels/features.hpp"
#include "app/panels/files/file_menu.hpp"
#include "app/panels/files/level_actions.hpp"
#include "app/panels/files/opening.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/shell/shell.hpp"
#include "app/tools/tools.hpp"
#include "app/window/input.hpp"
#include "app/window/report.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/script.hpp"
#include "engine/gfx/frame_clock.hpp"
#include "engine/gfx/screenshot.hpp"
#include "engine/sim/script_check.hpp"

namespace wayfare {
namespace {

constexpr int frames_per_film_picture = 5;

/// The window's parts, and the loop that runs them.
class Application {
public:
    Application(const WindowOptions& options, const Preferences& preferences)
        : options_(options),
          window_(preferences.window),
          editor_(options.threads, preferences),
          view_(editor_.add_feature<MapView>(editor_)),
          input_(editor_, view_) {
        // Menus, tabs and the toolbar list what these add in this order.
        add_paint_tools(editor_);
        add_file_menu(editor_, view_);
        add_level_actions(editor_);
        add_examples_menu(editor_);
        add_view_menus(editor_);
        add_undo_items(editor_);
        add_area_card(editor_);
        add_resize_item(editor_);
        add_passage_panel(editor_);
        add_agent_tools(editor_);
        editor_.add_feature<LevelWatcher>(editor_);
        add_level_panel(editor_);
        add_paint_panel(editor_);
        add_building_panel(editor_);
        add_sealed_card(editor_);
        add_toll_panel(editor_);
        add_agent_panel(editor_);
        MarkerSearch& markers = editor_.add_feature<MarkerSearch>(editor_);
        add_search_panel(editor_, markers);
        add_plot_panel(editor_, clock_);
        add_pin_card(editor_);
        add_debug_tab(editor_, markers);
        add_route_panel(editor_, markers);
        add_choke_panel(editor_);
        add_experiment_panel(editor_);
        add_crowd_panel(editor_);
        add_kind_panel(editor_);
        add_spawner_panel(editor_);
        add_sweep_panel(editor_);
        add_recording_panel(editor_);
        add_quit_item(editor_);
        open_first_scene();
        if (options.frames) return;
        if (const auto folder = settings_folder()) {
            add_autosave(editor_, *folder / "autosave");
        } else {
            editor_.toast(
                "There is no home folder to write to, so there is no autosave, and the window's "
                "settings are not kept.",
                Tone::warning);
        }
    }

    /// Returns the preferences as the user left them.
    Preferences run() {
        if (options_.film) std::filesystem::create_directories(*options_.film);
        for (int frame = 0; frame != options_.frames && !editor_.quitting(); ++frame) {
            const bool idle = is_idle() && !wait_for_event();
            const double seconds = clock_.begin_frame();
            if (idle) {
                editor_.watch(seconds);
            } else {
                run_frame(options_.frames || options_.film || is_idle() ? FrameClock::frame_seconds
                                                                        : seconds);
            }
            clock_.end_frame();
            record(frame, idle);
            if (!options_.frames) clock_.wait();
        }
        if (options_.screenshot) save_screenshot(*options_.screenshot, window_.last_frame());
        if (options_.frames) print_frame_times();
        editor_.preferences().window = window_.shape();
        return editor_.preferences();
    }

private:
    /// Frames go on for a moment after the last change, for layouts to settle and a tooltip to
    /// show.
    bool is_idle() const {
        constexpr double seconds_to_settle = 0.7;
        return seconds_quiet_ > seconds_to_settle && !editor_.is_busy() && !options_.frames &&
               !options_.film;
    }

    /// Returns whether one came. It gives up in time for the features that watch files.
    static bool wait_for_event() {
        constexpr int milliseconds = 250;
        return SDL_WaitEventTimeout(nullptr, milliseconds) != 0;
    }

    void open_first_scene() {
        const Script script =
            options_.script ? with_overrides(open_script(*options_.script), options_.overrides)
                            : Script{};
        const auto start = [this, script] {
            const Settings& own = editor_.simulation().settings();
            if (changed(own, options_.overrides) != own)
                editor_.document().follow(options_.overrides);
            const auto fault =
                script.empty() ? std::nullopt : first_fault(script, editor_.document().scene());
            if (fault) {
                editor_.toast(Source{*options_.script, {}, fault->line}.message(fault->reason),
                              Tone::bad);
            }
            editor_.playback().play(script);
        };
        if (options_.file && !options_.frames) {
            editor_.open({Scene{{.map = TileMap(64, 48)}}, options_.threads}, {"untitled"});
            return open_file(editor_, *options_.file, options_.open, start);
        }
        const auto began = std::filesystem::file_time_type::clock::now();
        OpenedScene opened = options_.file ? open_scene(*options_.file, options_.open)
                                           : OpenedScene{welcome_scene()};
        Provenance provenance = options_.file ? provenance_of(*options_.file, opened, began)
                                              : Provenance{"countryside"};
        if (opened.base && !opened.base->problem.empty())
            fmt::print(stderr, "note: {}\n", opened.notes.back());
        Scene& scene = opened.scene;
        if (options_.file && !is_scene_file(*options_.file))
            place_markers(scene, opened.level.get());
        scene.settings = changed(scene.settings, options_.overrides);
        editor_.open({std::move(scene), options_.threads}, std::move(provenance));
        if (!options_.file) editor_.view().show(editor_.world().map.bounds().grown(-200));
        start();
    }

    /// The scale that the screen and the user ask for, or the largest step of it that leaves room.
    float fitting_scale() {
        const Point size = window_.size_in_pixels();
        const int most_quarters =
            std::max(std::min(4 * size.x / least_shell.x, 4 * size.y / least_shell.y), 3);
        return std::min(
            window_.density() * static_cast<float>(editor_.preferences().interface_size),
            most_quarters / 4.0F);
    }

    void run_frame(double seconds) {
        const float scale = fitting_scale();
        if (!interface_ || interface_->scale() != scale) interface_.emplace(window_, scale);
        seconds_quiet_ = editor_.is_busy() || input_.is_busy() ? 0 : seconds_quiet_ + seconds;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
        input_.update(seconds, *interface_);

        editor_.advance(seconds);

        const FrameClock drawing;
        interface_->begin_frame();
        const std::optional<Pointer>& pointer = input_.pointer_on_map();
        lay_out_shell(editor_, pointer);
        view_.lay_out(scale);

        Canvas& canvas = window_.begin_frame();
        view_.show(canvas, [&](const MapPainter& painter) {
            if (pointer) input_.tool().preview(painter, *pointer, input_.dragging());
        });

        window_.set_title(editor_.document().name() + (editor_.document().modified() ? "*" : "") +
                          " - Wayfare");
        window_.present(interface_->draw(canvas, editor_.view().area()));
        if (options_.frames) drawing_microseconds_.add(std::llround(drawing.busy_ms() * 1000));
    }

    void handle(SDL_Event event) {
        seconds_quiet_ = 0;
        const auto to_pixels = [this](auto& mouse) {
            const Point pixel = pixel_at(Spot(mouse.x, mouse.y) * window_.pixels_per_point());
            mouse.x = pixel.x;
            mouse.y = pixel.y;
        };
        if (event.type == SDL_MOUSEMOTION) to_pixels(event.motion);
        if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
            to_pixels(event.button);
        // The input must see whether the widgets had the keys before this event.
        input_.handle(event, *interface_);
        interface_->handle(event);
        if (event.type == SDL_QUIT) {
            if (options_.frames) editor_.quit();
            quit_safely(editor_);
        } else if (event.type == SDL_DROPFILE) {
            const std::filesystem::path file = event.drop.file;
            SDL_free(event.drop.file);
            if (editor_.messages().dialog() != nullptr) return;
            when_work_is_safe(editor_, [this, file] { open_file(editor_, file); });
        }
    }

    void record(int frame, bool idle) {
        if (!idle) controls_ = ui::take_controls();
        if (options_.frames) frame_microseconds_.add(std::llround(clock_.last_busy_ms() * 1000));
        if (options_.report) write_report(*options_.report, editor_, frame, idle, controls_);
        if (options_.film && frame % frames_per_film_picture == 0) {
            save_screenshot(
                *options_.film / fmt::format("{:05}.png", frame / frames_per_film_picture),
                window_.last_frame());
        }
    }

    void print_frame_times() const {
        const auto print = [](const char* what, const Histogram& microseconds) {
            const auto ms = [&](double share) { return microseconds.percentile(share) / 1000.0; };
            fmt::print("{} {}: p50 {:.1f} ms, p90 {:.1f} ms, p99 {:.1f} ms, max {:.1f} ms\n",
                       microseconds.total(), what, ms(0.5), ms(0.9), ms(0.99), ms(1));
        };

        print("frames", frame_microseconds_);
        print("ticks", editor_.simulation().statistics().tick_microseconds);
        print("drawings", drawing_microseconds_);
    }

    const WindowOptions& options_;
    Window window_;
    std::optional<Interface> interface_;
    FrameClock clock_;
    Editor editor_;
    MapView& view_;
    Input input_;
    Histogram frame_microseconds_;
    Histogram drawing_microseconds_;
    double seconds_quiet_ = 0;
    std::vector<ui::NamedControl> controls_;
};

}  // namespace

int run_window(const WindowOptions& options) {
    if (options.screenshot) check_can_save(*options.screenshot);
    const auto folder = options.frames ? std::nullopt : settings_folder();
    if (!folder) {
        Application(options, {}).run();
        return 0;
    }
    const std::filesystem::path file = *folder / "preferences.json";
    const Preferences left = Application(options, load_preferences(file)).run();
    try {
        save_preferences(file, left);
    } catch (const FileError& error) {
        fmt::print(stderr, "wayfare: the window's settings were not kept: {}\n", error.what());
    }
    return 0;
}

}  // namespace wayfare
