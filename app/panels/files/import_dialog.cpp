#include "app/panels/files/import_dialog.hpp"

#include <imgui.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/editor/reloading.hpp"
#include "app/panels/files/opening.hpp"
#include "app/panels/files/saving.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"
#include "engine/formats/source.hpp"
#include "engine/gfx/terrain/terrain_layer.hpp"

namespace wayfare {
namespace {

Canvas picture_of_walls(const OpenLevel& level, Point size) {
    const GameLevel& content = *level.content;
    const Rect map = content.unedited.map.bounds();
    Canvas canvas(size.x, size.y);
    Camera camera{canvas.bounds()};
    camera.fit(map);
    ArtPainter art(content.art, map);
    TerrainLayer layer;
    if (!content.art.empty()) layer.show({&art, &content.unedited, true});
    layer.draw(canvas, camera, *level.world);
    return canvas;
}

class ImportDialog {
public:
    explicit ImportDialog(Editor& editor)
        : editor_(editor),
          wanted_(editor.document().level()->origin),
          shown_{*editor.document().level(), {}} {}

    /// Lays it out, and returns whether it is finished.
    bool lay_out() {
        const float width = ImGui::GetContentRegionAvail().x;
        const float height = std::min(24 * ui::em(), ImGui::GetIO().DisplaySize.y * 0.5F);
        keep_up(pixel_at({width * 0.54F, height}));
        ImGui::BeginChild("picture", {width * 0.54F, height});
        ui::picture(shown_.picture);
        ImGui::EndChild();
        ui::same_line();
        ImGui::BeginChild("choices", {0, height});
        level_choice();
        cost_choice();
        wall_choices();
        ImGui::EndChild();
        describe();
        return buttons();
    }

private:
    struct Preview {
        OpenLevel level;
        Canvas picture;
    };

    const GameLevel& content() const { return *shown_.level.content; }
    bool ready() const { return !stale_ && !reading_.valid(); }

    /// Reads the level in the background whenever the choice has changed.
    void keep_up(Point size) {
        if (reading_.valid()) {
            if (!is_ready(reading_)) return;
            try {
                shown_ = reading_.get();
                fault_.clear();
            } catch (const std::exception& error) {
                fault_ = error.what();
            }
        }
        if (!std::exchange(stale_, false)) return;
        reading_ = std::async(platform::background(), [origin = wanted_, size] {
            const OpenLevel level = OpenLevel::read(origin);
            return Preview{level, picture_of_walls(level, size)};
        });
    }

    void choose_walls(std::vector<std::string> rules) {
        wanted_.options.walls = std::move(rules);
        stale_ = true;
    }

    void level_choice() {
        const std::vector<std::string>& names = content().siblings;
        if (names.size() < 2) return;
        std::vector<ui::Option> options;
        options.reserve(names.size());
        for (const std::string& name : names) options.push_back({name});
        int chosen = static_cast<int>(std::ranges::find(names, content().name) - names.begin());
        if (!ui::choice("Level", chosen, options, "Which of the project's levels to open.")) return;
        wanted_.options.level = names[chosen];
        wanted_.options.cost_property.reset();
        choose_walls({});
    }

    void cost_choice() {
        const std::string& in_use = content().chosen_cost_property;
        if (content().cost_options.empty() && in_use.empty()) return;
        std::vector<ui::Option> options{
            {"Found for me", "From cost, move_cost and the like, unless it looks like a price."},
            {"None", "Every open tile costs 1."}};
        std::vector<std::string> properties{"auto", "none"};
        const auto offer = [&](const std::string& name) {
            const auto known = std::ranges::find(properties, name);
            if (known != properties.end()) return static_cast<int>(known - properties.begin());
            options.push_back({in_quotes(name), "In the terminal: --cost-property " + name});
            properties.push_back(name);
            return static_cast<int>(properties.size() - 1);
        };
        for (const std::string& name : content().cost_options) offer(name);
        int chosen = in_use.empty() ? 0 : offer(in_use);
        if (!ui::choice("Costs", chosen, options, "The property that says what a tile costs."))
            return;
        wanted_.options.cost_property = properties[chosen];
        stale_ = true;
    }

    void wall_choices() {
        const std::vector<WallOption>& options = content().wall_options;
        ui::note(options.empty() ? "The level has nothing that could be walls." : "The walls are:");
        if (ready() && fault_.empty()) {
            ticked_.clear();
            for (const WallOption& option : options) {
                if (option.used) ticked_.push_back(option.rule);
            }
        }
        for (const WallOption& option : options) {
            bool used = std::ranges::count(ticked_, option.rule) > 0;
            ImGui::PushID(&option);
            const bool changed = ImGui::Checkbox("##used", &used);
            ui::explain(option.rule, "In the terminal: --walls " + option.rule);
            ui::same_line();
            ui::text(option.label);
            ImGui::PopID();
            if (!changed && !ImGui::IsItemClicked()) continue;
            if (std::erase(ticked_, option.rule) == 0) ticked_.push_back(option.rule);
            choose_walls(ticked_.empty() ? std::vector<std::string>{"none"} : ticked_);
        }
    }

    /// In a box of one height, so that the choices do not move under the mouse.
    void describe() const {
        ImGui::BeginChild("notes", {0, 4.6F * ui::em()});
        if (!fault_.empty()) ui::note(fault_, Tone::bad);
        ui::text(without_options(content().summary),
                 content().lacks_walls ? ui::colour_of(Tone::warning) : colours::text);
        for (const std::string& note : shown_.level.notes) {
            if (note != content().summary) ui::note(without_options(note));
        }
        ImGui::EndChild();
    }

    bool buttons() {
        const float width = ui::shared_width(3);
        bool accepted = false;
        {
            const ui::OnlyIf available(
                ready() && fault_.empty(),
                ready() ? "these choices have a fault." : "the level is being read.");
            accepted = ui::button(
                "Use these", "Take these walls and costs, now and whenever this level is opened.",
                {width, true});
        }
        ui::same_line();
        if (const ui::OnlyIf available(!content().chosen_rules.empty(),
                                       "it has found these already.");
            ui::button("Find them for me", "Go by how the level is marked.", {width})) {
            choose_walls({"auto"});
        }
        ui::same_line();
        const bool cancelled =
            ui::button("Cancel", "Keep the walls and costs as they are.", {width});
        if (accepted) accept();
        return accepted || cancelled;
    }

    void accept() const {
        Editor& editor = editor_;
        editor.preferences().levels[Preferences::key_for(wanted_.file)] = {
            wanted_.options.walls, wanted_.options.level.value_or(""),
            wanted_.options.cost_property.value_or("")};
        if (content().name == editor.document().level()->content->name) {
            editor.messages().attempt("The walls were not changed",
                                      [&] { reload(editor, shown_.level); });
        } else {
            when_work_is_safe(editor, [&editor, origin = wanted_] {
                open_file(editor, origin.file, origin.options);
            });
        }
    }

    Editor& editor_;
    Origin wanted_;
    std::vector<std::string> ticked_;
    bool stale_ = true;
    Preview shown_;
    std::string fault_;
    std::future<Preview> reading_;
};

}  // namespace

void ask_how_to_import(Editor& editor) {
    const auto body = [dialog = std::make_shared<ImportDialog>(editor)] {
        return dialog->lay_out();
    };
    editor.messages().open(
        {.title = "The walls of " + editor.document().level()->origin.file.filename().string(),
         .body = body,
         .width = 56,
         .works = true});
}

}  // namespace wayfare
