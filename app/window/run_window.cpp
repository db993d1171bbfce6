#include "app/window/run_window.hpp"

#include <SDL.h>
#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <utility>

#include "app/editor/fresh_scenes.hpp"
#include "app/editor/reloading.hpp"
#include "app/panels/features.hpp"
#include "app/panels/files/file_menu.hpp"
#include "app/panels/files/level_actions.hpp"
#include "app/panels/files/opening.hpp"
#include "app/panels/shell/shell.hpp"
#include "app/platform/platform.hpp"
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
/// On a narrower screen, such as a phone's, the panel would leave little of the map.
constexpr int least_width_for_panel = 640;
constexpr const char* preferences_name = "preferences.json";

/// The window's parts, and what they do in each frame.
class Application : public platform::Program {
public:
    Application(const WindowOptions& options, std::optional<std::filesystem::path> settings_folder,
                const Preferences& preferences)
        : options_(options),
          settings_folder_(std::move(settings_folder)),
          window_(preferences.window, platform::display()),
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
        bool is_linked = false;
        if (platform::Page* const page = platform::page()) {
            Address& address = editor_.add_feature<Address>(editor_, *page);
            add_link_item(editor_, address);
            is_linked = address.follow_link();
        } else {
            add_quit_item(editor_);
        }
        if (!is_linked) open_first_scene();
        if (window_.shape().width < least_width_for_panel) editor_.side_panel().hide();
        if (!options.frames) start_autosave(is_linked);
        if (options.film) std::filesystem::create_directories(*options.film);
    }

    bool step() override {
        const bool idle = is_idle() && !platform::wait_for_event();
        const double seconds = clock_.begin_frame();
        if (idle) {
            editor_.watch(seconds);
        } else {
            run_frame(options_.frames || options_.film || is_idle() ? FrameClock::frame_seconds
                                                                    : seconds);
        }
        clock_.end_frame();
        record(frame_++, idle);
        if (frame_ != options_.frames && !editor_.quitting()) return true;

        if (options_.screenshot) save_screenshot(*options_.screenshot, window_.last_frame());
        if (options_.frames) print_frame_times();
        editor_.preferences().window = window_.shape();
        keep_preferences();
        return false;
    }

    void keep_preferences() override {
        if (!settings_folder_) return;
        try {
            save_preferences(*settings_folder_ / preferences_name, editor_.preferences());
        } catch (const FileError& error) {
            fmt::print(stderr, "wayfare: the window's settings were not kept: {}\n", error.what());
        }
    }

    void keep_work() override {
        if (autosave_ != nullptr) autosave_->save_now();
    }

    bool is_on_map(Spot spot) const override {
        return interface_ && input_.is_on_map(spot * window_.pixels_per_point(), *interface_);
    }

    void pinch(Spot from, Spot to, double magnification) override {
        const float pixels = window_.pixels_per_point();
        input_.pinch(from * pixels, to * pixels, magnification);
        seconds_quiet_ = 0;
    }

    void scroll(float down) override {
        if (interface_) interface_->scroll(down * window_.pixels_per_point());
        seconds_quiet_ = 0;
    }

    void warn(const std::string& text) override { editor_.toast(text, Tone::warning); }

private:
    /// Frames go on for a moment after the last change, for layouts to settle and a tooltip to
    /// show.
    bool is_idle() const {
        constexpr double seconds_to_settle = 0.7;
        return seconds_quiet_ > seconds_to_settle && !editor_.is_busy() && !options_.frames &&
               !options_.film;
    }

    void start_autosave(bool is_linked) {
        if (!settings_folder_) {
            return warn(
                "There is nowhere to keep the window's settings, and so there is no autosave.");
        }
        autosave_ = &editor_.add_feature<Autosave>(editor_, *settings_folder_ / "autosave");
        if (!is_linked) return offer_leftover(editor_, *autosave_);
        // Whoever follows a link has come to see that.
        if (const auto& work = autosave_->leftover()) {
            editor_.toast("Your unsaved work on " + work->name +
                          " is kept, for when you open this page without a link.");
            autosave_->postpone();
        }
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
        open_dropped();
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
            dropped_.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
        }
    }

    void open_dropped() {
        const std::vector<std::filesystem::path> files = std::exchange(dropped_, {});
        if (files.empty()) return;
        if (editor_.messages().dialog() == nullptr) return open_among(editor_, files);
        warn("Close this box first, and then drop that again.");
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
        fmt::print("state hash: {:016x}\n", editor_.simulation().state_hash());
    }

    WindowOptions options_;
    std::optional<std::filesystem::path> settings_folder_;
    Window window_;
    std::optional<Interface> interface_;
    FrameClock clock_;
    Editor editor_;
    MapView& view_;
    Input input_;
    Autosave* autosave_ = nullptr;
    std::vector<std::filesystem::path> dropped_;  // In this frame.
    int frame_ = 0;
    Histogram frame_microseconds_;
    Histogram drawing_microseconds_;
    double seconds_quiet_ = 0;
    std::vector<ui::NamedControl> controls_;
};

}  // namespace

int run_window(const WindowOptions& options) {
    if (options.screenshot) check_can_save(*options.screenshot);
    const auto folder = options.frames ? std::nullopt : platform::settings_folder();
    const Preferences preferences =
        folder ? load_preferences(*folder / preferences_name) : Preferences{};
    platform::run(std::make_unique<Application>(options, folder, preferences), !options.frames);
    return 0;
}

}  // namespace wayfare
