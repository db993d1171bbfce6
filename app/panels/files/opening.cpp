#include "app/panels/files/opening.hpp"

#include <imgui.h>

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <system_error>
#include <utility>

#include "app/editor/fresh_scenes.hpp"
#include "app/panels/files/import_dialog.hpp"
#include "app/panels/files/level_actions.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/base_level.hpp"
#include "engine/world/generate.hpp"

namespace wayfare {
namespace {

struct Loaded {
    PreparedScene scene;
    std::vector<std::string> notes;
    Provenance provenance;
};

/// Makes a scene in the background behind a progress bar, then hands `finish` the outcome.
void load(Editor& editor, const std::string& title, std::function<OpenedScene(Progress)> make,
          std::filesystem::path file, std::function<void(std::future<Loaded>&)> finish) {
    auto work = [threads = editor.threads(), make = std::move(make),
                 file = std::move(file)](const Progress& progress) {
        const auto began = std::filesystem::file_time_type::clock::now();
        OpenedScene opened = make([&](double read) { progress(read * 0.7); });
        progress(0.7);
        Provenance provenance = provenance_of(file, opened, began);
        return Loaded{
            {std::move(opened.scene), threads}, std::move(opened.notes), std::move(provenance)};
    };
    editor.messages().wait_for(title, std::move(work), std::move(finish));
}

/// One attempt to open a file, which can be made again with other options.
struct Opening {
    Editor& editor;
    std::filesystem::path file;
    OpenOptions options;
    std::function<void()> then;

    void begin() const {
        const auto read = [file = file, given = options](Progress progress) {
            OpenOptions watched = given;
            watched.progress = std::move(progress);
            watched.may_cut_off = false;  // The LevelWatcher asks first.
            OpenedScene opened = open_scene(file, watched);
            if (!is_scene_file(file)) place_markers(opened.scene, opened.level.get());
            return opened;
        };
        load(editor, "Opening " + file.filename().string(), read, file,
             [*this](std::future<Loaded>& outcome) { finish(outcome); });
    }

    void finish(std::future<Loaded>& outcome) const {
        try {
            Loaded loaded = outcome.get();
            // Choices that differ from a scene's own are not saved yet.
            loaded.provenance.modified =
                is_scene_file(file) && has_level_choices(options) && loaded.provenance.level;
            editor.open(std::move(loaded.scene), std::move(loaded.provenance));
            editor.preferences().remember(file);
            if (editor.document().level()) {
                introduce_level(loaded.notes);
            } else if (!loaded.notes.empty()) {
                editor.messages().tell("About " + editor.document().name(), loaded.notes);
            }
            if (then) then();
        } catch (const UnknownChoice& error) {
            if (editor.preferences().levels.erase(Preferences::key_for(file)) == 0) {
                return editor.messages().tell("Could not open " + file.filename().string(),
                                              {error.what()});
            }
            editor.toast("The level has changed, so what was chosen for it is forgotten.",
                         Tone::warning);
            open_file(editor, file, {.project = options.project}, then);
        } catch (const TableNeedsValues& error) {
            ask_for_values(error.what());
        } catch (const MapNeedsCosts&) {
            ask_for_costs();
        } catch (const std::exception& error) {
            editor.messages().tell("Could not open " + file.filename().string(), {error.what()});
        }
    }

    void introduce_level(const std::vector<std::string>& notes) const {
        const OpenLevel& level = *editor.document().level();
        if (!level.problem.empty()) return tell_of_unread_level(editor);
        const GameLevel& content = *level.content;
        const bool is_alone = !is_scene_file(file);
        if (is_alone && content.lacks_walls && !content.wall_options.empty())
            return ask_how_to_import(editor);
        for (const std::string& note : notes) {
            if (note != content.summary && note != content.cost_summary)
                editor.toast(without_options(note));
        }
        const auto scene = file.parent_path() / (name_to_suggest(editor) + ".wayfare");
        if (std::error_code ignored; is_alone && exists(scene, ignored)) {
            editor.toast("This is the level alone. For your work on it, open " +
                         scene.filename().string() + ".");
        }
    }

    void begin_with_costs(const std::filesystem::path& costs) const {
        Opening again = *this;
        again.options.costs = costs;
        again.begin();
    }

    void ask_about_costs(const std::filesystem::path& costs) const {
        editor.messages().ask(
            "Use the costs beside this map?",
            costs.filename().string() + " gives each letter of " + file.filename().string() +
                " a cost.",
            {{"Use them", "Read the map with these costs.",
              [*this, costs] { begin_with_costs(costs); }},
             {"Without", "Read the letters as open ground and walls.", [*this] { begin(); }},
             {"Cancel", "Keep the map that is open."}});
    }

    void ask_for_costs() const {
        const auto choose = [*this] {
            ask_for_file(editor, {"Choose the costs", {".costs", ".txt"}},
                         [*this](const std::filesystem::path& costs) { begin_with_costs(costs); });
        };
        editor.messages().ask(
            "This map needs costs",
            "The letters of " + file.filename().string() +
                " stand for terrains. They need a file with a letter and its cost on each line, "
                "and 0 for a wall.",
            {{"Choose a file", "Pick the file of costs.", choose},
             {"Cancel", "Keep the map that is open."}});
    }

    void ask_for_values(const std::string& cause) const {
        const auto read_as = [this](TableValues values) {
            Opening again = *this;
            again.options.values = values;
            return [again] { again.begin(); };
        };
        // The message goes on to name options of the command line, for which the buttons stand.
        editor.messages().ask(
            "What do the numbers mean?", cause.substr(0, cause.find(" Use --values")),
            {{"Penalties", "A tile costs 1 plus its number.", read_as(TableValues::penalty)},
             {"Occupancy", "0 is open and 1 is a wall.", read_as(TableValues::occupancy)},
             {"Costs", "Each number is a tile's cost.", read_as(TableValues::cost)},
             {"Cancel", "Keep the map that is open."}});
    }
};

struct NewMapDialog {
    Editor& editor;
    NewMapChoice choice = editor.preferences().new_map;
    Landscape landscape = pathing::from_name<Landscape>(choice.generator).value_or(Landscape{});

    bool operator()() {
        static constexpr auto tips = std::to_array<const char*>(
            {"Lakes, forest, swamp and hills, with towns joined by roads.", "Streets and houses.",
             "Winding corridors.", "Rooms joined by doors.", "Bare ground, to paint on."});
        auto& [generator, width, height, seed] = choice;
        ui::choice("Generator", landscape, "What kind of map to make.", tips);
        ui::map_size_fields(width, height);
        ui::number_field("Seed", seed, 0, 1'000'000'000, "The same seed gives the same map.");
        generator = pathing::name_of(landscape);
        editor.preferences().new_map = choice;
        const float half = ui::shared_width(2);
        const bool create =
            ui::button("Create", "Make this map.", {.width = half, .primary = true});
        if (create) when_work_is_safe(editor, [*this] { make(); });
        ui::same_line();
        return ui::button("Cancel", "Keep the map that is open.", {.width = half}) || create;
    }

    void make() const {
        const auto generated = [*this](const Progress& /*progress*/) {
            OpenedScene made{{generate(landscape, choice.width, choice.height, choice.seed)}, {}};
            place_markers(made.scene);
            return made;
        };
        load(editor, "New map", generated, {}, [*this](std::future<Loaded>& outcome) {
            editor.messages().attempt("Could not make the map", [&] {
                editor.open(outcome.get().scene, {std::string(pathing::name_of(landscape))});
            });
        });
    }
};

}  // namespace

void open_file(Editor& editor, const std::filesystem::path& file, const OpenOptions& options,
               const std::function<void()>& then) {
    Opening opening{editor, file, options, then};
    const auto& chosen = editor.preferences().levels;
    if (const auto last = chosen.find(Preferences::key_for(file)); last != chosen.end()) {
        const auto& [walls, level, cost_property] = last->second;
        if (options.walls.empty() && options.level.value_or(level) == level)
            opening.options.walls = walls;
        if (!options.level && !level.empty()) opening.options.level = level;
        if (!options.cost_property && !cost_property.empty())
            opening.options.cost_property = cost_property;
    }
    if (const auto costs = options.costs ? std::nullopt : costs_beside(file)) {
        opening.ask_about_costs(*costs);
    } else {
        opening.begin();
    }
}

void recover_file(Editor& editor, const std::filesystem::path& file, const std::string& name,
                  const std::function<void()>& then) {
    const auto read = [file](Progress progress) {
        return open_scene(file, {.may_cut_off = false, .progress = std::move(progress)});
    };
    load(editor, "Recovering " + name, read, file,
         [&editor, name, then](std::future<Loaded>& outcome) {
             const auto open = [&] {
                 Loaded loaded = outcome.get();
                 editor.open(
                     std::move(loaded.scene),
                     {.name = name, .level = std::move(loaded.provenance.level), .modified = true});
                 tell_of_unread_level(editor);
             };
             if (editor.messages().attempt("Could not recover " + name, open)) then();
         });
}

void ask_for_new_map(Editor& editor) {
    editor.messages().open({"New map", NewMapDialog{editor}, 22});
}

}  // namespace wayfare
