#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/editor/editor.hpp"
#include "engine/study/recording.hpp"

namespace wayfare {

/// Records a run as its first scene and a script, and replays it from those files.
class Recorder : public Feature {
public:
    enum class Mode { idle, recording, recorded, replaying };
    struct Verdict {
        std::string words;
        Tone tone;
    };

    explicit Recorder(Editor& editor) : editor_(editor) {}
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder() override { keep_unfinished(); }

    Mode mode() const { return mode_; }
    const Recording& recording() const { return recording_; }
    std::size_t commands() const { return script_.size(); }
    /// How the last replay ended.
    const std::optional<Verdict>& verdict() const { return verdict_; }
    /// Whether the recording's files hold all that was done, so that a replay would lose nothing.
    bool holds_the_work() const {
        return on_recorded_scene_ && editor_.document().revision() == revision_;
    }

    /// Saves the scene in `file`, and starts again from that, as `wayfare simulate` would. The
    /// scene stays the user's own, so that Save spares the recording. That file stands on no
    /// level, so that it replays alike however the level changes.
    void record(const std::filesystem::path& file);
    /// Writes the script, or goes on from here without the rest of it.
    void stop();
    void replay();

    void command_issued(const Command& command) override;
    void ticked() override;
    void scene_opened() override;

private:
    std::int64_t ticks() const { return editor_.simulation().ticks(); }
    void begin(Mode mode);
    bool write_script();
    void keep_unfinished();
    void end_replay();

    Editor& editor_;
    Mode mode_ = Mode::idle;
    Recording recording_;
    Script script_;
    // The scene's level, as it was when the recording began and when it ended.
    std::optional<OpenLevel> first_level_;
    std::optional<OpenLevel> last_level_;
    bool on_recorded_scene_ = false;
    std::size_t replayed_ = 0;    // Commands since the replay began, the user's too.
    std::uint64_t revision_ = 0;  // The document's, when the recording or a replay last ended.
    std::optional<Verdict> verdict_;
};

}  // namespace wayfare
