#include "app/panels/files/saving.hpp"

#include <exception>
#include <utility>

#include "engine/formats/files.hpp"

namespace wayfare {

std::optional<Origin> origin_of(Editor& editor) {
    return editor.document().level() ? std::optional(editor.document().level()->origin)
                                     : std::nullopt;
}

std::vector<std::string> save_map(Editor& editor, const std::filesystem::path& file) {
    const Scene scene = editor.document().scene();
    std::vector<std::string> notes = save_scene(file, scene, origin_of(editor));
    if (writes_back(file, origin_of(editor))) {
        OpenLevel level = *editor.document().level();
        level.saved = std::make_shared<World>(scene.world);
        level.stamps = level.stamps_now();
        editor.document().set_level(std::move(level));
    }
    return notes;
}

void save_work(Editor& editor, bool ask_where, std::function<void()> then) {
    const auto save = [&editor, then = std::move(then)](const std::filesystem::path& file) {
        std::vector<std::string> notes;
        if (!editor.messages().attempt("Not saved", [&] { notes = save_map(editor, file); }))
            return;

        editor.preferences().remember(file);
        editor.document().mark_saved(file);
        if (notes.empty() && editor.document().level()) notes = {"The level's art is not in it."};
        editor.toast("Saved " + editor.document().name() + (notes.empty() ? "" : ". " + notes[0]),
                     Tone::good);
        if (then) then();
    };
    const auto save_as = [&editor, save] {
        ask_for_file(
            editor,
            {"Save", {".wayfare"}, std::filesystem::path(editor.document().name()).stem().string()},
            save);
    };
    const std::optional<Origin> origin = origin_of(editor);
    if (ask_where || (!editor.document().file() && !(origin && writes_back(origin->file, origin))))
        return save_as();
    if (editor.document().file()) return save(*editor.document().file());
    editor.messages().ask(
        "Save into the level?",
        "The edits go in a layer of their own in " + origin->file.filename().string() +
            ", and all else in it stays. Agents, pins and settings need a .wayfare file.",
        {{"Into the level", "Save there, now and from now on.",
          [save, origin] { save(origin->file); }},
         {"As .wayfare", "Save everything but the art in a file of its own.", save_as},
         {"Cancel", "Save nothing."}});
}

void when_work_is_safe(Editor& editor, std::function<void()> then) {
    if (!editor.document().modified()) return then();
    const auto save = [&editor, then] { save_work(editor, false, then); };
    editor.messages().ask("Save your work?",
                          editor.document().name() + " has changes that are not saved.",
                          {{"Save", "Save first, then go on.", save},
                           {"Discard", "Go on, and lose the changes.", std::move(then)},
                           {"Cancel", "Keep working on this map."}});
}

}  // namespace wayfare
