#include <fmt/format.h>
#include <imgui.h>

#include <chrono>
#include <future>
#include <memory>
#include <utility>

#include "app/panels/dialogs.hpp"
#include "app/panels/features.hpp"
#include "app/panels/opening.hpp"
#include "app/panels/widgets.hpp"
#include "engine/study/recording.hpp"

namespace wayfare {
namespace {

/// Saves the scene as it stands on another thread, and on success calls `then`.
void save_first_scene(Editor& editor, const std::filesystem::path& file,
                      std::function<void()> then) {
    const auto saving = std::async(std::launch::async, [file, scene = editor.scene()] {
                            save_scene(file, scene);
                        }).share();
    const auto body = [&editor, saving, then = std::move(then)] {
        ui::note("The recording starts from this file.");
        if (saving.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
        if (attempt(editor, "Not recording", [&] { saving.get(); })) then();
        return true;
    };
    editor.dialogs.push_back(
        {.title = "Saving " + file.filename().string(), .body = body, .escapable = false});
}

/// Runs the scene in `file` from tick 0. It goes through the file so as to start from just what
/// `wayfare simulate` would, but stays the user's own map, so that Save spares the recording.
void restart_from(Editor& editor, const std::filesystem::path& file, std::function<void()> then) {
    open_file(editor, file, {},
              [&editor, name = editor.name, own_file = editor.file, modified = editor.modified(),
               brush = editor.brush, level = editor.level, then = std::move(then)] {
                  editor.name = name;
                  editor.file = own_file;
                  editor.brush = brush;
                  if (level && level->saved->map.bounds() == editor.world().map.bounds())
                      editor.level = level;
                  if (modified) editor.mark_modified();
                  editor.wanted_view.reset();
                  editor.paused = false;
                  then();
              });
}

class RecordingPanel : public Feature {
public:
    explicit RecordingPanel(Editor& editor) : editor_(editor) {}
    RecordingPanel(const RecordingPanel&) = delete;
    RecordingPanel& operator=(const RecordingPanel&) = delete;
    ~RecordingPanel() override { keep_unfinished(); }

    void command_issued(const Command& command) override {
        if (mode_ == Mode::recording) script_.push_back({ticks(), command});
        ++commands_;
    }

    void ticked() override {
        if (mode_ == Mode::replaying && ticks() == recording_.ticks) finish_replay();
    }

    void scene_closing() override {
        keep_unfinished();
        if (mode_ == Mode::replaying) mode_ = Mode::recorded;
    }

    void scene_opened() override { on_recorded_scene_ = false; }

    void panel(Tab tab) override {
        if (tab != Tab::tune ||
            !ui::section("Record and replay", "Save what happens, to repeat it exactly.", true)) {
            return;
        }
        if (mode_ == Mode::recording) return while_recording();
        if (mode_ == Mode::replaying) return while_replaying();
        const float width = ui::shared_width(2);
        if (ui::button("Record",
                       "Save the scene as it stands, start again from that file, and write all "
                       "that you do as a script. Agents plan afresh, and undo starts anew.",
                       {.width = width})) {
            ask_to_record();
        }
        ui::same_line();
        if (ui::button("Replay",
                       "Play the last recording from its files, and check that it ends the same.",
                       {.width = width, .enabled = mode_ == Mode::recorded})) {
            ask_to_replay();
        }
        if (mode_ == Mode::recorded) summary();
    }

    void windows() override {
        if (mode_ != Mode::recording && mode_ != Mode::replaying) return;
        const Rect map = editor_.map_area;
        ui::begin_card("recording", Spot(map.x, map.y) + Spot{0.6F, 0.6F} * ui::em(), {0, 0}, 0,
                       false);
        const bool recording = mode_ == Mode::recording;
        ImGui::TextColored(ImColor(ui::packed(recording ? colours::bad : colours::good)), "%s",
                           recording ? "Recording" : "Replaying");
        ui::end_card();
    }

private:
    enum class Mode { idle, recording, recorded, replaying };

    std::int64_t ticks() const { return editor_.simulation().ticks(); }

    void ask_to_record() {
        const auto begin = [this](const std::filesystem::path& file) {
            mode_ = Mode::recording;
            recording_ = {file};
            script_.clear();
            verdict_.clear();
        };
        ask_for_file(editor_, {"Record to", {".wayfare"}, "recording"},
                     [this, begin](const std::filesystem::path& file) {
                         save_first_scene(editor_, file, [this, begin, file] {
                             restart_from(editor_, file, [begin, file] { begin(file); });
                         });
                     });
    }

    void while_recording() {
        ui::readout(
            "Recorded",
            fmt::format("{} ticks, {} commands", ui::grouped(ticks()),
                        ui::grouped(std::ssize(script_))),
            "A tick is a sixtieth of a second. Every edit, spawn and setting is a command.");
        if (ui::button("Stop recording", "Write the script, and show how to replay it.",
                       {.width = ui::shared_width(1), .primary = true})) {
            stop();
        }
    }

    bool write_script() {
        return attempt(editor_, "The script was not saved",
                       [&] { save_script(recording_.script_file(), script_); });
    }

    void stop() {
        // A replay carries out commands at the start of their tick, so that tick must have run.
        if (ticks() == 0 || (!script_.empty() && script_.back().tick == ticks())) editor_.tick();
        if (!write_script()) return;
        recording_.ticks = ticks();
        recording_.state_hash = editor_.simulation().state_hash();
        mode_ = Mode::recorded;
        on_recorded_scene_ = true;
        commands_ = 0;
    }

    /// Saves the script of a recording that is cut short by another map, or by quitting.
    void keep_unfinished() {
        if (mode_ != Mode::recording) return;
        mode_ = Mode::idle;
        if (write_script()) editor_.toast("Recording ended: " + recording_.script_file().string());
    }

    void summary() const {
        ui::readout("Ticks", ui::grouped(recording_.ticks), "How long the recording is.");
        ui::readout(
            "State hash", fmt::format("{:016x}", recording_.state_hash),
            "A fingerprint of the map and every agent at the end. A replay gives the same.");
        if (!verdict_.empty()) ui::text(verdict_, ui::colour_of(verdict_tone_));
        const std::string line = recording_.replay_line();
        ui::note(line);
        if (ui::button("Copy this line", "Copy the line that replays it in a terminal.")) {
            ImGui::SetClipboardText(line.c_str());
            editor_.toast("Copied.");
        }
    }

    void ask_to_replay() {
        // The files hold all that was done up to the end of the recording.
        if (on_recorded_scene_ && commands_ == 0) return replay();
        when_work_is_safe(editor_, [this] { replay(); });
    }

    void replay() {
        if (!attempt(editor_, "Could not replay",
                     [&] { script_ = open_script(recording_.script_file()); }))
            return;
        restart_from(editor_, recording_.scene_file, [this, same_map = on_recorded_scene_] {
            // Save must not put this scene in the file of another that was open.
            if (!same_map) {
                editor_.name = recording_.scene_file.filename().string();
                editor_.file.reset();
            }
            editor_.play(script_);
            mode_ = Mode::replaying;
            on_recorded_scene_ = true;
            commands_ = 0;
            verdict_.clear();
        });
    }

    void while_replaying() {
        ui::progress(
            static_cast<double>(ticks()) / static_cast<double>(recording_.ticks),
            fmt::format("Tick {} of {}", ui::grouped(ticks()), ui::grouped(recording_.ticks)),
            "Change a setting now to see what it would have done.");
        if (ui::button("Stop replaying", "Go on from here, without the rest of the script.")) {
            editor_.play({});
            mode_ = Mode::recorded;
        }
    }

    void finish_replay() {
        const std::uint64_t hash = editor_.simulation().state_hash();
        const bool same = hash == recording_.state_hash;
        const bool meddled = commands_ > script_.size();
        verdict_ = same ? "The replay ended with the same state hash."
                        : fmt::format("The replay ended with another hash, {:016x}{}.", hash,
                                      meddled ? ", as you made changes on the way" : "");
        verdict_tone_ = same ? Tone::good : Tone::warning;
        editor_.toast(verdict_, verdict_tone_);
        editor_.paused = true;
        mode_ = Mode::recorded;
        if (!meddled) commands_ = 0;
    }

    Editor& editor_;
    Mode mode_ = Mode::idle;
    Recording recording_;
    Script script_;
    bool on_recorded_scene_ = false;
    std::size_t commands_ = 0;  // Since the recording ended, or its replay began.
    std::string verdict_;
    Tone verdict_tone_ = Tone::plain;
};

}  // namespace

void add_recording_panel(Editor& editor) {
    editor.add_feature<RecordingPanel>(editor);
}

}  // namespace wayfare
