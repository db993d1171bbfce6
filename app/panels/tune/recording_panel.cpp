#include <fmt/format.h>
#include <imgui.h>

#include "app/editor/recorder.hpp"
#include "app/panels/features.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"

namespace wayfare {
namespace {

class RecordingPanel : public Feature {
public:
    explicit RecordingPanel(Editor& editor)
        : editor_(editor), recorder_(editor.add_feature<Recorder>(editor)) {}

    void panel(Tab tab) override {
        if (tab != Tab::tune ||
            !ui::section("Record and replay", "Save what happens, to repeat it exactly.", true))
            return;
        if (recorder_.mode() == Mode::recording) return while_recording();
        if (recorder_.mode() == Mode::replaying) return while_replaying();

        const float width = ui::shared_width(2);
        if (ui::button("Record",
                       "Save the scene as it stands, start again from that file, and write all "
                       "that you do as a script. Agents plan afresh.",
                       {.width = width})) {
            ask_for_file(editor_, {"Record to", {".wayfare"}, "recording"},
                         [this](const std::filesystem::path& file) { recorder_.record(file); });
        }
        ui::same_line();
        if (const ui::OnlyIf available(recorder_.mode() == Mode::recorded,
                                       "nothing has been recorded yet.");
            ui::button("Replay",
                       "Play the last recording from its files, and check that it ends the same.",
                       {.width = width})) {
            const auto replay = [this] { recorder_.replay(); };
            recorder_.holds_the_work() ? replay() : when_work_is_safe(editor_, replay);
        }
        if (recorder_.mode() == Mode::recorded) summary();
    }

    void windows() override {
        const bool recording = recorder_.mode() == Mode::recording;
        if (!recording && recorder_.mode() != Mode::replaying) return;
        const Rect map = editor_.view().area();
        ui::begin_card("recording", Spot(map.x, map.y) + Spot{0.6F, 0.6F} * ui::em(), {0, 0}, 0,
                       false);
        ImGui::TextColored(ImColor(ui::packed(recording ? colours::bad : colours::good)), "%s",
                           recording ? "Recording" : "Replaying");
        ui::end_card();
    }

private:
    using Mode = Recorder::Mode;

    std::int64_t ticks() const { return editor_.simulation().ticks(); }

    void while_recording() {
        ui::readout(
            "Recorded",
            fmt::format("{} ticks, {} commands", ui::grouped(ticks()),
                        ui::grouped(static_cast<std::int64_t>(recorder_.commands()))),
            "A tick is a sixtieth of a second. Every edit, spawn and setting is a command.");
        if (ui::button("Stop recording", "Write the script, and show how to replay it.",
                       {.width = ui::shared_width(1), .primary = true}))
            recorder_.stop();
    }

    void while_replaying() {
        const std::int64_t length = recorder_.recording().ticks;
        ui::progress(static_cast<double>(ticks()) / static_cast<double>(length),
                     fmt::format("Tick {} of {}", ui::grouped(ticks()), ui::grouped(length)),
                     "Change a setting now to see what it would have done.");
        if (ui::button("Stop replaying", "Go on from here, without the rest of the script."))
            recorder_.stop();
    }

    void summary() const {
        const Recording& recording = recorder_.recording();
        ui::readout("Ticks", ui::grouped(recording.ticks), "How long the recording is.");
        ui::readout(
            "State hash", fmt::format("{:016x}", recording.state_hash),
            "A fingerprint of the map and every agent at the end. A replay gives the same.");
        if (const auto& verdict = recorder_.verdict())
            ui::text(verdict->words, ui::colour_of(verdict->tone));
        // A page does not know where its downloads went.
        const std::string line = recording.replay_line(platform::page() == nullptr);
        ui::note(line);
        if (ui::button("Copy this line", "Copy the line that replays it in a terminal.")) {
            platform::copy_text(line);
            editor_.toast("Copied.");
        }
    }

    Editor& editor_;
    Recorder& recorder_;
};

}  // namespace

void add_recording_panel(Editor& editor) {
    editor.add_feature<RecordingPanel>(editor);
}

}  // namespace wayfare
