#include "app/panels/files/level_actions.hpp"

#include <imgui.h>

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/editor/reloading.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/base_level.hpp"

namespace wayfare {
namespace {

/// A level that was read again, perhaps only by giving up choices that it no longer has.
struct Rereading {
    OpenLevel level;
    std::string lost_choice{};  ///< Why they were given up.
    bool lost_name = false;     ///< Whether the project has no level of the scene's name.
};

Rereading read_with_fewer_choices(const Origin& origin) {
    try {
        return {OpenLevel::read(origin)};
    } catch (const UnknownChoice& error) {
        Origin plain{origin.file,
                     {.level = origin.options.level, .project = origin.options.project}};
        try {
            return {OpenLevel::read(plain), error.what()};
        } catch (const UnknownChoice&) {
            plain.options.level.reset();
            return {OpenLevel::read(plain), error.what(), true};
        }
    }
}

void read_again(Editor& editor, const Origin& origin);

/// Asks which of a project's levels is the scene's, if it has none yet or that was renamed.
struct WhichLevelDialog {
    Editor& editor;
    Origin origin;
    std::vector<std::string> names;
    int chosen = 0;

    bool operator()() {
        const std::optional<std::string>& old = origin.options.level;
        ui::text(old ? "The project has no level called " + *old + "."
                     : "The project has several levels.");
        std::vector<ui::Option> options;
        options.reserve(names.size());
        for (const std::string& name : names) options.push_back({name});
        ui::choice("Level", chosen, options, "The level that the scene stands on.");
        const float half = ui::shared_width(2);
        const bool accepted = ui::button("Use it", "Stand the scene on this level.", {half, true});
        if (accepted) {
            origin.options.level = names[chosen];
            read_again(editor, origin);
        }
        ui::same_line();
        return ui::button("Cancel", "Keep the scene as it is.", {half}) || accepted;
    }
};

void take_rereading(Editor& editor, const Origin& origin, const Rereading& read) {
    const std::vector<std::string>& names = read.level.content->siblings;
    if (!names.empty() && (read.lost_name || (!origin.options.level && names.size() > 1)))
        return editor.messages().open({"Which level?", WhichLevelDialog{editor, origin, names}});
    const auto follow = [&editor, level = read.level] {
        editor.messages().attempt("The level was not used", [&] { reload(editor, level); });
    };
    if (read.lost_choice.empty()) return follow();
    editor.messages().ask(
        "Read the level as it is marked?", read.lost_choice,
        {{"Read it", "Forget what was chosen by hand, and go by how the level is marked.", follow},
         {"Cancel", "Keep the scene as it is."}});
}

void read_again(Editor& editor, const Origin& origin) {
    editor.messages().wait_for(
        "Reading " + origin.file.filename().string(),
        [origin](const Progress& /*progress*/) { return read_with_fewer_choices(origin); },
        [&editor, origin](std::future<Rereading>& outcome) {
            editor.messages().attempt("Could not read the level",
                                      [&] { take_rereading(editor, origin, outcome.get()); });
        });
}

void ask_for_level_file(Editor& editor) {
    std::vector<std::string> extensions;
    for (const std::string_view extension : level_extensions()) extensions.emplace_back(extension);
    ask_for_file(editor, {"The level that the scene stands on", std::move(extensions)},
                 [&editor](const std::filesystem::path& file) {
                     const std::optional<OpenLevel>& level = editor.document().level();
                     read_again(editor, {file, level ? level->origin.options : OpenOptions{}});
                 });
}

void ask_to_detach(Editor& editor) {
    editor.messages().ask("Detach from the level?",
                          "The scene keeps all its tiles, but loses the art of " +
                              editor.document().level()->file_name() + " and no longer follows it.",
                          {{"Detach", "Make the scene one that stands alone.",
                            [&editor] { editor.document().detach(); }},
                           {"Cancel", "Go on following the level."}});
}

class LevelActions : public Feature {
public:
    explicit LevelActions(Editor& editor) : editor_(editor) {}

    void menu(Menu menu) override {
        if (menu != Menu::file) return;
        const std::optional<OpenLevel>& level = editor_.document().level();
        const bool writable = level && takes_edits(*level);
        if (ui::menu_item("Write into the level...", "",
                          writable ? "Put the edited tiles, and walls, into the Tiled level."
                                   : "Only a level from Tiled can be written into.",
                          writable))
            ask_to_write_back(editor_);
        if (ui::menu_item("Choose the level's file...", "",
                          "Stand the scene on a game's level, or find one that has moved."))
            ask_for_level_file(editor_);
        if (const ui::OnlyIf available(level.has_value(), "the scene stands on no game's level.");
            ui::menu_item("Detach from the level...", "",
                          "Keep the tiles as they are, and stop following the level."))
            ask_to_detach(editor_);
        ImGui::Separator();
    }

    void panel(Tab tab) override {
        const std::optional<OpenLevel>& level = editor_.document().level();
        if (tab != Tab::build || !level || level->problem.empty()) return;
        ui::heading("Not following the level");
        ui::note(short_problem_of(*level), Tone::warning);
        const float half = ui::shared_width(2);
        if (ui::button("Read it again", level->origin.file.string(), {half}))
            read_again(editor_, level->origin);
        ui::same_line();
        if (ui::button("Find it...", "Choose the level's file, if it has moved.", {half}))
            ask_for_level_file(editor_);
    }

private:
    /// Without the level's folder, for which the panel is too narrow.
    static std::string short_problem_of(const OpenLevel& level) {
        const std::string whole = level.origin.file.string();
        return level.problem.starts_with(whole)
                   ? level.file_name() + level.problem.substr(whole.size())
                   : level.problem;
    }

    Editor& editor_;
};

}  // namespace

void add_level_actions(Editor& editor) {
    editor.add_feature<LevelActions>(editor);
}

void tell_of_unread_level(Editor& editor) {
    const std::optional<OpenLevel>& level = editor.document().level();
    // The LevelWatcher asks about one that has shrunk.
    if (!level || level->problem.empty() || level->has_shrunk) return;
    editor.messages().open(
        {.title = "Opened without its level",
         .paragraphs = {level->problem,
                        "The scene is whole, from its own tiles. It has no art, and does not "
                        "follow the level, until that can be read."},
         .answers = {
             {"Find it...", "Choose the level's file.", [&editor] { ask_for_level_file(editor); }},
             {"Go on", "Work on the scene as it is."}}});
}

}  // namespace wayfare
