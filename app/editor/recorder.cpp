#include "app/editor/recorder.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {

void Recorder::begin(Mode mode) {
    mode_ = mode;
    on_recorded_scene_ = true;
    replayed_ = 0;
    verdict_.reset();
    editor_.playback().set_paused(false);
}

void Recorder::record(const std::filesystem::path& file) {
    if (editor_.document().file() && is_same_file(file, *editor_.document().file())) {
        return editor_.messages().tell(
            "Not recording", {"That is the file of the open scene. Give the recording its own."});
    }
    const auto save = [file, scene = editor_.document().scene(),
                       threads = editor_.threads()](const Progress& progress) {
        save_scene(file, scene);
        progress(0.5);
        return PreparedScene(open_scene(file).scene, threads);
    };
    editor_.messages().wait_for("Saving " + file.filename().string(), save,
                                [this, file](auto& saved) {
                                    editor_.messages().attempt("Not recording", [&] {
                                        editor_.document().restart(saved.get());
                                        editor_.preferences().remember(file);
                                        recording_ = {file};
                                        script_.clear();
                                        first_level_ = editor_.document().level();
                                        begin(Mode::recording);
                                    });
                                });
}

bool Recorder::write_script() {
    return editor_.messages().attempt("The script was not saved",
                                      [&] { save_script(recording_.script_file(), script_); });
}

void Recorder::stop() {
    if (mode_ == Mode::replaying) {
        end_replay();
    } else {
        // A replay carries out commands at the start of their tick, so that tick must have run.
        if (ticks() == 0 || (!script_.empty() && script_.back().tick == ticks()))
            editor_.playback().tick();
        if (!write_script()) return;
        last_level_ = editor_.document().level();
        recording_.ticks = ticks();
        recording_.state_hash = editor_.simulation().state_hash();
        revision_ = editor_.document().revision();
    }
    mode_ = Mode::recorded;
}

/// The script holds the level's changes up to the recording's end. Any later ones are followed now.
void Recorder::end_replay() {
    if (!editor_.playback().playing() || !editor_.document().level())
        editor_.document().set_level(last_level_);
    editor_.playback().play({});
    editor_.document().set_level_held(false);
}

/// Saves the script of a recording that is cut short by another map, or by quitting.
void Recorder::keep_unfinished() {
    if (mode_ != Mode::recording) return;
    mode_ = Mode::idle;
    if (write_script()) editor_.toast("Recording ended: " + recording_.script_file().string());
}

void Recorder::replay() {
    const auto read = [recording = recording_,
                       threads = editor_.threads()](const Progress& progress) {
        return std::pair(
            PreparedScene(open_scene(recording.scene_file, {.progress = progress}).scene, threads),
            open_script(recording.script_file()));
    };
    const std::string name = recording_.scene_file.filename().string();
    editor_.messages().wait_for("Opening " + name, read, [this, name](auto& outcome) {
        editor_.messages().attempt("Could not replay", [&] {
            auto [scene, script] = outcome.get();
            // Save must not put this scene in the file of another that was open.
            if (on_recorded_scene_) {
                editor_.document().forget_history();
                editor_.document().restart(std::move(scene));
            } else {
                editor_.open(std::move(scene), {name});
            }
            editor_.document().set_level(first_level_);
            editor_.document().set_level_held(true);
            script_ = script;
            editor_.playback().play(std::move(script));
            begin(Mode::replaying);
        });
    });
}

void Recorder::command_issued(const Command& command) {
    if (mode_ == Mode::recording) script_.push_back({ticks(), command});
    ++replayed_;
}

void Recorder::ticked() {
    if (mode_ != Mode::replaying || ticks() != recording_.ticks) return;
    const std::uint64_t hash = editor_.simulation().state_hash();
    const bool meddled = replayed_ > script_.size();
    verdict_ = hash == recording_.state_hash
                   ? Verdict{"The replay ended with the same state hash.", Tone::good}
                   : Verdict{fmt::format("The replay ended with another hash, {:016x}{}.", hash,
                                         meddled ? ", as you made changes on the way" : ""),
                             Tone::warning};
    editor_.toast(verdict_->words, verdict_->tone);
    editor_.playback().set_paused(true);
    end_replay();
    mode_ = Mode::recorded;
    if (!meddled) revision_ = editor_.document().revision();
}

void Recorder::scene_opened() {
    keep_unfinished();
    if (mode_ == Mode::replaying) mode_ = Mode::recorded;
    editor_.document().set_level_held(false);
    on_recorded_scene_ = false;
}

}  // namespace wayfare
