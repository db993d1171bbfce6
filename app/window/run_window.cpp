#include "app/window/run_window.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <cmath>

#include "app/editor/fresh_scenes.hpp"
#include "app/editor/places.hpp"
#include "app/editor/reloading.hpp"
#include "app/panels/dialogs.hpp"
#include "app/panels/features.hpp"
#include "app/panels/file_menu.hpp"
#include "app/panels/opening.hpp"
#include "app/panels/shell.hpp"
#include "app/tools/tools.hpp"
#include "app/window/input.hpp"
#include "app/window/report.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/script.hpp"
#include "engine/gfx/frame_clock.hpp"
#include "engine/gfx/screenshot.hpp"

namespace wayfare {
namespace {

constexpr int frames_per_film_picture = 5;

/// The window's parts, and the loop that runs them.
class Application {
public:
    Application(const WindowOptions& options, const Preferences& preferences)
        : options_(options),
          window_(preferences.window),
          editor_(options.threads),
          view_(editor_.add_feature<MapView>(editor_)),
          input_(editor_, view_) {
        editor_.preferences = preferences;
        add_paint_tools(editor_);
        add_agent_tools(editor_);
        add_file_menu(editor_, view_);
        add_view_menus(editor_);
        editor_.add_feature<LevelWatcher>(editor_);
        add_level_panel(editor_);
        add_paint_panel(editor_);
        add_agent_panel(editor_);
        add_search_panel(editor_);
        add_plot_panel(editor_);
        add_search_features(editor_);
        add_passage_panel(editor_);
        add_route_panel(editor_);
        add_kind_panel(editor_);
        add_crowd_panel(editor_);
        add_choke_panel(editor_);
        add_spawner_panel(editor_);
        add_sweep_panel(editor_);
        add_recording_panel(editor_);
        add_quit_item(editor_);
        open_first_scene();
        if (!options.frames) add_autosave(editor_, settings_folder() / "autosave");
    }

    /// Returns the preferences as the user left them.
    Preferences run() {
        if (options_.film) std::filesystem::create_directories(*options_.film);
        FrameClock clock;
        for (int frame = 0; frame != options_.frames && !editor_.quitting; ++frame) {
            const double seconds = clock.begin_frame();
            run_frame(options_.frames || options_.film ? FrameClock::frame_seconds : seconds);
            editor_.frame_ms = clock.busy_ms();
            record(frame);
            if (!options_.frames) clock.wait();
        }
        if (options_.screenshot) save_screenshot(*options_.screenshot, window_.last_frame());
        if (options_.frames) print_frame_times();
        editor_.preferences.window = window_.shape();
        return editor_.preferences;
    }

private:
    void open_first_scene() {
        const Script script =
            options_.script ? with_overrides(open_script(*options_.script), options_.overrides)
                            : Script{};
        const auto start = [this, script] {
            const Settings& own = editor_.simulation().settings();
            if (changed(own, options_.overrides) != own) editor_.issue(options_.overrides);
            editor_.play(script);
        };
        if (options_.file && !options_.frames) {
            editor_.open({Scene{{.map = TileMap(64, 48)}}, options_.threads}, "untitled");
            return open_file(editor_, *options_.file, options_.open, start);
        }
        const auto began = std::filesystem::file_time_type::clock::now();
        OpenedScene opened = options_.file ? open_scene(*options_.file, options_.open)
                                           : OpenedScene{welcome_scene()};
        std::optional<OpenLevel> level;
        if (opened.level) level = OpenLevel::of({*options_.file, options_.open}, opened, began);
        Scene& scene = opened.scene;
        if (options_.file && extension_of(*options_.file) != ".wayfare") place_markers(scene);
        scene.settings = changed(scene.settings, options_.overrides);
        editor_.open({std::move(scene), options_.threads},
                     options_.file ? options_.file->filename().string() : "countryside");
        editor_.level = std::move(level);
        if (!options_.file) editor_.wanted_view = editor_.world().map.bounds().grown(-200);
        start();
    }

    void run_frame(double seconds) {
        const float scale =
            window_.density() * static_cast<float>(editor_.preferences.interface_size);
        if (!interface_ || interface_->scale() != scale) interface_.emplace(window_, scale);
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) handle(event);
        input_.update(seconds, *interface_);
        editor_.advance(seconds);

        interface_->begin_frame();
        lay_out_shell(editor_);
        view_.lay_out(scale);
        Canvas& canvas = window_.begin_frame();
        view_.show(canvas, input_.tool(), input_.dragging());
        interface_->draw(canvas);
        window_.set_title(editor_.name + (editor_.modified() ? "*" : "") + " - Wayfare");
        window_.present();
    }

    void handle(const SDL_Event& event) {
        interface_->handle(event);
        input_.handle(event, *interface_);
        if (event.type == SDL_QUIT) {
            editor_.quitting = options_.frames.has_value();
            quit_safely(editor_);
        } else if (event.type == SDL_DROPFILE) {
            const std::filesystem::path file = event.drop.file;
            SDL_free(event.drop.file);
            if (!editor_.dialogs.empty()) return;
            when_work_is_safe(editor_, [this, file] { open_file(editor_, file); });
        }
    }

    void record(int frame) {
        const std::vector<ui::NamedControl> controls = ui::take_controls();
        if (options_.frames) frame_microseconds_.add(std::llround(editor_.frame_ms * 1000));
        if (options_.report) write_report(*options_.report, editor_, frame, controls);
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
    }

    const WindowOptions& options_;
    Window window_;
    std::optional<Interface> interface_;
    Editor editor_;
    MapView& view_;
    Input input_;
    Histogram frame_microseconds_;
};

}  // namespace

int run_window(const WindowOptions& options) {
    if (options.frames) {
        Application(options, {}).run();
        return 0;
    }
    const std::filesystem::path file = settings_folder() / "preferences.json";
    const Preferences left = Application(options, load_preferences(file)).run();
    try {
        save_preferences(file, left);
    } catch (const FileError& error) {
        fmt::print(stderr, "wayfare: the window's settings were not kept: {}\n", error.what());
    }
    return 0;
}

}  // namespace wayfare
