#include "app/editor/reloading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <filesystem>
#include <utility>

#include "app/platform/platform.hpp"
#include "engine/formats/base_level.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/source.hpp"

namespace wayfare {
namespace {

/// Notes why the scene is not following its level. Returns whether that is news.
bool note_problem(Document& document, std::string problem) {
    if (!problem.ends_with('.')) problem += '.';
    OpenLevel level = *document.level();
    if (level.problem == problem) return false;
    level.problem = std::move(problem);
    document.set_level(std::move(level));
    return true;
}

void follow_and_tell(Editor& editor, OpenLevel fresh) {
    const std::size_t covered = editor.document().follow_level(std::move(fresh));
    const GameLevel& level = *editor.document().level()->content;
    std::string news = "Reloaded. " + without_options(level.summary);
    if (covered > 0) news += fmt::format(" Your edits cover {}.", counted(covered, "changed tile"));
    editor.toast(std::move(news), level.lacks_walls ? Tone::warning : Tone::good);
}

/// Saves the scene by itself, beside its file or its level, under a name such as
/// town.60x40.wayfare.
void keep_copy_of_scene(Editor& editor) {
    const Document& document = editor.document();
    const TileMap& map = editor.world().map;
    std::filesystem::path copy = document.file().value_or(document.level()->origin.file);
    copy.replace_extension(fmt::format(".{}x{}.wayfare", map.width(), map.height()));
    replace_keeping_copies({copy}, [&] { save_scene(copy, document.scene()); });
    editor.toast("The scene as it was is kept as " + copy.filename().string() + ".");
}

}  // namespace

void reload(Editor& editor, OpenLevel fresh) {
    Document& document = editor.document();
    const std::optional<OpenLevel>& old = document.level();
    const std::string cut = old ? warning_of_cut(document.scene(), *old, area_of(fresh, *old)) : "";
    if (cut.empty()) return follow_and_tell(editor, std::move(fresh));

    note_problem(document, cut);
    const auto follow = [&editor, fresh, asked_for = old->world](bool keeps_copy) {
        const std::optional<OpenLevel>& level = editor.document().level();
        if (!level || level->world != asked_for) return;
        editor.messages().attempt("Not reloaded", [&] {
            if (keeps_copy) keep_copy_of_scene(editor);
            follow_and_tell(editor, fresh);
        });
    };
    editor.messages().ask(
        "Follow the level's new size?", cut,
        {{"Keep a copy",
          "Save the scene as it is in a file of its own, and then take the new size.",
          [follow] { follow(true); }},
         {"Cut it off", "Take the new size, and lose what is cut off.",
          [follow] { follow(false); }},
         {"Not now", "Keep the scene as it is. The Build tab lets you follow later."}});
}

void LevelWatcher::watch(double seconds) {
    constexpr double seconds_between_looks = 0.2;
    // A dialog may be about the level as it is.
    if (editor_.document().level_held() || editor_.messages().dialog() != nullptr) return;
    if (reading_.valid()) return finish_reading();
    seconds_waited_ += seconds;
    seconds_since_failure_ += seconds;
    const std::optional<OpenLevel>& level = editor_.document().level();
    if (!level || seconds_waited_ < seconds_between_looks) return;
    seconds_waited_ = 0;
    const FileStamps now = level->stamps_now();
    // It waits until two looks agree, as the files may be half written.
    if (std::exchange(last_seen_, now) != now) return;
    const bool follows = level->problem.empty();
    const bool is_time_to_retry =
        seconds_to_retry_ > 0 && seconds_since_failure_ > seconds_to_retry_;
    if (follows ? now == level->stamps : now == tried_ && !is_time_to_retry) return;
    tried_ = now;
    reading_for_ = level->world;
    reading_ = std::async(platform::background(), OpenLevel::read, level->origin);
}

void LevelWatcher::finish_reading() {
    if (!is_ready(reading_)) return;
    std::future<OpenLevel> outcome = std::move(reading_);
    Document& document = editor_.document();
    if (!document.level() || document.level()->world != reading_for_) return;
    try {
        reload(editor_, outcome.get());
        seconds_to_retry_ = 0;
    } catch (const std::exception& error) {
        seconds_to_retry_ = std::clamp(2 * seconds_to_retry_, 2.0, 30.0);
        seconds_since_failure_ = 0;
        if (note_problem(document, error.what()))
            editor_.toast(std::string("Not reloaded: ") + error.what(), Tone::warning);
    }
}

}  // namespace wayfare
