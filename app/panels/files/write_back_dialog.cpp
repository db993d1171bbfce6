#include <future>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/editor/reloading.hpp"
#include "app/panels/files/level_actions.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/base_level.hpp"
#include "engine/sim/following.hpp"

namespace wayfare {
namespace {

struct WrittenLevel {
    std::vector<std::string> notes;
    OpenLevel level;
};

void write_level(Editor& editor, bool into_collision) {
    const auto write = [scene = editor.document().scene(), level = *editor.document().level(),
                        into_collision](const Progress& progress) {
        std::vector<std::string> notes = write_into_level(scene, level, into_collision);
        progress(0.8);
        return WrittenLevel{std::move(notes), OpenLevel::read(level.origin)};
    };
    const std::string name = editor.document().level()->file_name();
    editor.messages().wait_for(
        "Writing into " + name, write, [&editor, name](std::future<WrittenLevel>& outcome) {
            editor.messages().attempt("Not written", [&] {
                WrittenLevel written = outcome.get();
                if (editor.document().modified()) {
                    written.notes.emplace_back("The scene itself is not saved yet.");
                    // The level now has the edits, so undoing them is a change too.
                    editor.document().mark_modified();
                }
                editor.messages().tell("Written into " + name, written.notes);
                reload(editor, std::move(written.level));
            });
        });
}

struct WriteBackDialog {
    Editor& editor;
    std::optional<std::string> collision_layer;
    std::vector<std::string> rest = work_beyond_tiles(editor.document().scene());
    bool into_collision = false;

    bool operator()() {
        ui::text("The edited tiles go into a layer of their own, \"Wayfare edits\". The rest of " +
                 editor.document().level()->file_name() + " stays as it is.");
        if (collision_layer) {
            ui::checkbox("Also change the game's own walls", into_collision,
                         "Add and remove walls where the game reads them, so that it heeds them.");
            ui::note("They are on the layer \"" + *collision_layer + "\".");
        } else {
            ui::note(
                "The game's own walls cannot be changed, as the wall rules name no layer that has "
                "some. Choose walls lets you name one.");
        }
        if (!rest.empty()) {
            ui::note("A level cannot hold " + in_a_list(rest) + ". Save keeps everything.",
                     Tone::warning);
        }
        const float half = ui::shared_width(2);
        const bool accepted = ui::button("Write", "Change the level's file.", {half, true});
        if (accepted) write_level(editor, into_collision);
        ui::same_line();
        return ui::button("Cancel", "Leave the level as it is.", {half}) || accepted;
    }
};

}  // namespace

void ask_to_write_back(Editor& editor) {
    const OpenLevel& level = *editor.document().level();
    editor.messages().wait_for(
        "Reading " + level.file_name(),
        [origin = level.origin](const Progress& /*progress*/) {
            return collision_layer_of(origin);
        },
        [&editor](auto& outcome) {
            editor.messages().attempt("Could not read the level", [&] {
                editor.messages().open(
                    {"Write into the level", WriteBackDialog{editor, outcome.get()}, 30});
            });
        });
}

}  // namespace wayfare
