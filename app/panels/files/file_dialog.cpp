#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <tuple>
#include <utility>

#include "app/panels/files/saving.hpp"
#include "app/panels/files/transfers.hpp"
#include "app/panels/widgets/icons.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/disk.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

class FileDialog {
public:
    FileDialog(Editor& editor, FileRequest request, std::function<void(const fs::path&)> use)
        : editor_(editor), request_(std::move(request)), use_(std::move(use)) {
        enter(first_folder());
        if (saving()) typed_ = request_.with_extension(request_.save_as).string();
    }

    /// Lays it out, and returns whether it is finished.
    bool operator()() {
        if (ui::button("Up", "Go to the folder that holds this one.")) enter(folder_.parent_path());
        ui::same_line();
        ImGui::AlignTextToFramePadding();
        ui::text(folder_.string(), colours::quiet);
        bool accepted = list_entries();
        const std::string id = ui::field("File name");
        if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        accepted |= ImGui::InputText(
            id.c_str(), &typed_,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        ui::explain("File name", "A name in this folder, or a whole path.");
        if (problem_.empty()) {
            ui::note(fmt::format("{}", fmt::join(request_.extensions, "  ")));
        } else {
            ui::note(problem_, Tone::bad);
        }
        const float width = ui::shared_width(2);
        if (const ui::OnlyIf available(!typed_.empty(), "choose a file, or type its name.");
            ui::button(saving() ? "Save" : "Open", "Use this file.",
                       {.width = width, .primary = true}))
            accepted = true;
        ui::same_line();
        return ui::button("Cancel", "Close this without choosing.", {.width = width}) ||
               (accepted && accept());
    }

private:
    struct Entry {
        bool is_file;
        std::string name;

        bool operator<(const Entry& other) const {
            return std::tie(is_file, name) < std::tie(other.is_file, other.name);
        }
    };

    bool saving() const { return !request_.save_as.empty(); }

    /// That of the scene's file or its level, or else of the last file that was used.
    fs::path first_folder() const {
        const Document& document = editor_.document();
        std::vector<fs::path> files;
        if (document.file()) files.push_back(*document.file());
        const std::vector<fs::path>& recent = editor_.preferences().recent;
        // Recovered work has no file, but the latest one of its name is where it came from.
        if (!recent.empty() && recent.front().filename() == document.name())
            files.push_back(recent.front());
        if (document.level()) files.push_back(document.level()->origin.file);
        if (!recent.empty()) files.push_back(recent.front());
        std::error_code ignored;
        for (const fs::path& file : files) {
            if (fs::exists(file, ignored)) return fs::absolute(file, ignored).parent_path();
        }
        return fs::current_path(ignored);
    }

    void enter(const fs::path& folder) {
        std::error_code error;
        folder_ = fs::weakly_canonical(folder, error);
        entries_.clear();
        for (fs::directory_iterator at(folder, error); at != fs::directory_iterator();
             at.increment(error)) {
            std::error_code ignored;
            Entry entry{!at->is_directory(ignored), at->path().filename().string()};
            if (entry.name.starts_with('.') || (entry.is_file && !request_.takes(at->path())))
                continue;
            entries_.push_back(std::move(entry));
        }
        std::sort(entries_.begin(), entries_.end());
        problem_ = error ? "This folder cannot be read: " + error.message() : "";
    }

    /// Returns whether a file was double-clicked.
    bool list_entries() {
        const float height =
            std::min(17 * ui::em(), ImGui::GetIO().DisplaySize.y * 0.95F - 13.5F * ui::em());
        if (!ImGui::BeginListBox("##entries", {-FLT_MIN, height})) return false;
        std::optional<Entry> clicked;
        for (const Entry& entry : entries_) {
            const ImVec2 at = ImGui::GetCursorScreenPos();
            ImGui::PushID(&entry);
            if (ImGui::Selectable("##entry", entry.name == typed_,
                                  ImGuiSelectableFlags_AllowDoubleClick)) {
                clicked = entry;
            }
            ImGui::PopID();
            if (!ImGui::IsItemVisible()) continue;
            ui::draw_icon(entry.is_file ? Icon::file : Icon::folder,
                          {at.x + ui::em() / 2, at.y + ui::em() / 2}, ui::em() * 0.8F,
                          entry.is_file ? colours::quiet : colours::accent);
            ImGui::GetWindowDrawList()->AddText({at.x + ui::em() * 1.5F, at.y},
                                                ui::packed(colours::text), entry.name.c_str());
        }
        ImGui::EndListBox();
        if (!clicked) return false;
        const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        if (clicked->is_file) return std::exchange(typed_, clicked->name) == clicked->name && twice;
        if (!twice) enter(folder_ / clicked->name);
        return false;
    }

    bool accept() {
        std::error_code ignored;
        fs::path file = folder_ / typed_;
        wants_focus_ = true;
        if (fs::is_directory(file, ignored)) {
            enter(file);
            typed_.clear();
            return false;
        }
        if (saving()) file = request_.with_extension(file);
        const bool exists = fs::exists(file, ignored);
        if (!saving() && !exists) {
            problem_ = "There is no such file.";
            return false;
        }
        const auto go_on = [&editor = editor_, use = use_, file] {
            editor.messages().attempt("That did not work", [&] { use(file); });
        };
        editor_.messages().attempt("That did not work", [&] { confirm(file, exists, go_on); });
        return true;
    }

    /// Calls `go_on`, after asking if that would replace anything.
    void confirm(const fs::path& file, bool exists, const std::function<void()>& go_on) const {
        const std::optional<BaseLevel> base = editor_.document().base_level();
        const auto at_risk =
            request_.saves_map ? files_at_risk(file, base) : std::vector<fs::path>{};
        const Answer replace{"Replace", "Write over what is there.", go_on};
        const Answer cancel{"Cancel", "Leave it as it is."};
        if (!at_risk.empty()) {
            std::string question;
            for (const fs::path& one : at_risk)
                question += one.string() + " holds more than Wayfare can write. ";
            const auto keep = [&editor = editor_, at_risk, go_on] {
                editor.messages().attempt("Not saved", [&] {
                    for (const std::string& note : replace_keeping_copies(at_risk, go_on))
                        editor.toast(note);
                });
            };
            editor_.messages().ask(
                "Replace the file?", question + "Replacing it would lose that.",
                {{"Keep a copy", "Keep the old file beside the new one.", keep}, replace, cancel});
        } else if (saving() && exists && !(request_.saves_map && writes_back(file, base))) {
            editor_.messages().ask("Replace the file?", file.string() + " already exists.",
                                   {replace, cancel});
        } else {
            go_on();
        }
    }

    Editor& editor_;
    FileRequest request_;
    std::function<void(const fs::path&)> use_;
    fs::path folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    std::string problem_;
    bool wants_focus_ = true;
};

}  // namespace

void ask_for_file(Editor& editor, FileRequest request, std::function<void(const fs::path&)> use) {
    if (platform::Page* const page = platform::page())
        return ask_page_for_file(editor, *page, std::move(request), std::move(use));
    std::string title = request.title;
    editor.messages().open(
        {std::move(title), FileDialog(editor, std::move(request), std::move(use)), 36});
}

}  // namespace wayfare
