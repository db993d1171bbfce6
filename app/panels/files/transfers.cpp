#include "app/panels/files/transfers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "app/panels/widgets/widgets.hpp"
#include "engine/formats/dropped_files.hpp"

namespace wayfare {
namespace {

struct WhichFileDialog {
    std::vector<std::filesystem::path> files;
    std::vector<ui::Option> options;
    UseFile use;
    int chosen = 0;

    bool operator()() {
        ui::choice("File", chosen, options, "The others stay at hand, for it to refer to.");
        const float half = ui::shared_width(2);
        const bool accepted = ui::button("Open", "Use this file.", {half, true});
        if (accepted) use(files[chosen]);
        ui::same_line();
        return ui::button("Cancel", "Close this without choosing.", {half}) || accepted;
    }
};

/// It asks only for a name. The browser decides where the file goes, and replaces none.
struct DownloadDialog {
    FileRequest request;
    std::filesystem::path folder;
    std::string advice;
    UseFile use;
    std::string typed = request.with_extension(request.save_as).string();
    bool wants_focus = true;

    bool operator()() {
        const std::string id = ui::field("File name");
        if (!ImGui::IsWindowAppearing() && std::exchange(wants_focus, false))
            ImGui::SetKeyboardFocusHere();
        ImGui::InputText(id.c_str(), &typed, ImGuiInputTextFlags_AutoSelectAll);
        ui::explain("File name", "What the download is called.");
        if (!advice.empty()) ui::note(advice);
        const float half = ui::shared_width(2);
        bool accepted = false;
        if (const ui::OnlyIf available(!typed.empty(), "type a name.");
            ui::button("Download", "Save it among the browser's downloads.", {half, true})) {
            std::ranges::replace(typed, '/', '-');
            use(folder / request.with_extension(typed));
            accepted = true;
        }
        ui::same_line();
        return ui::button("Cancel", "Close this without saving.", {half}) || accepted;
    }
};

UseFile telling_of_failure(Editor& editor, UseFile use) {
    return [&editor, use = std::move(use)](const std::filesystem::path& file) {
        editor.messages().attempt("That did not work", [&] { use(file); });
    };
}

void ask_for_download(Editor& editor, platform::Page& page, FileRequest request, UseFile use) {
    std::filesystem::path folder = page.downloads_folder();
    std::string advice;
    if (request.extensions.size() > 1)
        advice = fmt::format("End it with {}.", fmt::join(request.extensions, " or "));
    if (request.extensions.front() == ".wayfare") {
        // A scene is kept for Open recent, and names its level from where it lies.
        const Document& document = editor.document();
        folder = document.file() ? document.file()->parent_path() : page.files_folder();
        if (document.level() && !document.file()) {
            folder = document.level()->origin.file.parent_path();
            advice = "Put it beside " + document.level()->file_name() + ", which it stands on.";
        }
    }
    std::string title = request.title;
    editor.messages().open(
        {std::move(title), DownloadDialog{std::move(request), std::move(folder), std::move(advice),
                                          telling_of_failure(editor, std::move(use))}});
}

}  // namespace

void pick_among(Editor& editor, const std::vector<std::filesystem::path>& given,
                const FileRequest& request, const UseFile& use) {
    WhichFileDialog dialog{
        files_to_offer(given, request.extensions), {}, telling_of_failure(editor, use)};
    if (dialog.files.empty()) {
        return editor.messages().tell("There is nothing to open",
                                      {fmt::format("None of those files' names ends with {}.",
                                                   fmt::join(request.extensions, ", "))});
    }
    if (dialog.files.size() == 1) return dialog.use(dialog.files.front());
    const std::filesystem::path top = given.size() == 1 ? given[0] : given[0].parent_path();
    for (const std::filesystem::path& file : dialog.files)
        dialog.options.push_back({file.lexically_proximate(top).string()});
    editor.messages().open({"Which file?", std::move(dialog), 36});
}

void ask_page_for_file(Editor& editor, platform::Page& page, FileRequest request, UseFile use) {
    if (!request.save_as.empty())
        return ask_for_download(editor, page, std::move(request), std::move(use));
    page.choose(platform::Page::Pick::files,
                [&editor, request = std::move(request), use = std::move(use)](const auto& files) {
                    pick_among(editor, files, request, use);
                });
}

}  // namespace wayfare
