#include "app/panels/dialogs.hpp"

#include <imgui.h>

#include <exception>
#include <utility>

#include "app/panels/widgets.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {

void show_message(Editor& editor, std::string title, std::vector<std::string> paragraphs) {
    editor.dialogs.push_back({std::move(title), [paragraphs = std::move(paragraphs)] {
                                  for (const std::string& words : paragraphs) ui::text(words);
                                  ImGui::Spacing();
                                  return ui::button("OK", "Close this message.",
                                                    {.width = 6 * ui::em(), .primary = true});
                              }});
}

void ask(Editor& editor, std::string title, std::string question, std::vector<Answer> answers) {
    const auto body = [question = std::move(question), answers = std::move(answers)] {
        ui::text(question);
        ImGui::Spacing();
        const float width = ui::shared_width(static_cast<int>(answers.size()));
        for (const Answer& answer : answers) {
            const bool first = &answer == &answers.front();
            if (!first) ui::same_line();
            if (!ui::button(answer.label, answer.tip, {.width = width, .primary = first})) continue;
            if (answer.action) answer.action();
            return true;
        }
        return false;
    };
    editor.dialogs.push_back({std::move(title), body});
}

bool attempt(Editor& editor, const std::string& title, const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const std::exception& error) {
        show_message(editor, title, {error.what()});
        return false;
    }
}

std::optional<Origin> origin_of(const Editor& editor) {
    return editor.level ? std::optional(editor.level->origin) : std::nullopt;
}

std::vector<std::string> save_map(Editor& editor, const std::filesystem::path& file) {
    const Scene scene = editor.scene();
    std::vector<std::string> notes = save_scene(file, scene, origin_of(editor));
    if (writes_back(file, origin_of(editor))) {
        editor.level->saved = std::make_shared<World>(scene.world);
        editor.level->stamps = editor.level->stamps_now();
    }
    return notes;
}

void save_work(Editor& editor, bool ask_where, std::function<void()> then) {
    const auto save = [&editor, then = std::move(then)](const std::filesystem::path& file) {
        std::vector<std::string> notes;
        if (!attempt(editor, "Not saved", [&] { notes = save_map(editor, file); })) return;
        editor.name = file.filename().string();
        editor.file = file;
        editor.preferences.remember(file);
        editor.mark_saved();
        if (notes.empty() && editor.level) notes = {"The level's art is not in it."};
        editor.toast("Saved " + editor.name + (notes.empty() ? "" : ". " + notes[0]), Tone::good);
        if (then) then();
    };
    const auto save_as = [&editor, save] {
        ask_for_file(editor,
                     {"Save", {".wayfare"}, std::filesystem::path(editor.name).stem().string()},
                     save);
    };
    const std::optional<Origin> origin = origin_of(editor);
    if (ask_where || (!editor.file && !(origin && writes_back(origin->file, origin))))
        return save_as();
    if (editor.file) return save(*editor.file);
    ask(editor, "Save into the level?",
        "The edits go in a layer of their own in " + origin->file.filename().string() +
            ", and all else in it stays. Agents, pins and settings need a .wayfare file.",
        {{"Into the level", "Save there, now and from now on.",
          [save, origin] { save(origin->file); }},
         {"As .wayfare", "Save everything but the art in a file of its own.", save_as},
         {"Cancel", "Save nothing."}});
}

void when_work_is_safe(Editor& editor, std::function<void()> then) {
    if (!editor.modified()) return then();
    const auto save = [&editor, then] { save_work(editor, false, then); };
    ask(editor, "Save your work?", editor.name + " has changes that are not saved.",
        {{"Save", "Save first, then go on.", save},
         {"Discard", "Go on, and lose the changes.", std::move(then)},
         {"Cancel", "Keep working on this map."}});
}

}  // namespace wayfare
