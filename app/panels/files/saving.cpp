#include "app/panels/files/saving.hpp"

#include <algorithm>
#include <functional>
#include <system_error>
#include <utility>

#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

/// If the project's folder was renamed while the scene was open, the level is no longer where it
/// was. It then lies as it did from the scene's new file.
void find_moved_level(Document& document, const fs::path& new_file) {
    std::error_code ignored;
    if (!document.file() || !document.level() || exists(document.level()->origin.file, ignored))
        return;
    const auto moved = [&](const fs::path& file) {
        const fs::path old_folder =
            absolute(*document.file(), ignored).lexically_normal().parent_path();
        return (new_file.parent_path() / file.lexically_relative(old_folder)).lexically_normal();
    };
    OpenLevel level = *document.level();
    level.origin.file = moved(level.origin.file);
    if (auto& project = level.origin.options.project) project = moved(*project);
    if (exists(level.origin.file, ignored)) document.set_level(std::move(level));
}

/// `keeps_old` keeps a copy of what the file holds. Returns whether it was saved.
bool save_to(Editor& editor, const fs::path& file, bool keeps_old) {
    Document& document = editor.document();
    find_moved_level(document, file);
    std::vector<std::string> copies;
    const auto save = [&] {
        copies = replace_keeping_copies(std::vector<fs::path>(keeps_old ? 1 : 0, file), [&] {
            save_scene(file, document.scene(), document.base_level());
        });
    };
    if (!editor.messages().attempt("Not saved", save)) return false;

    editor.preferences().remember(file);
    document.mark_saved(file);
    const std::string level =
        document.level() ? ", which stands on " + document.level()->file_name() : "";
    editor.toast("Saved " + document.name() + level, Tone::good);
    for (const std::string& note : copies)
        editor.toast("Another program had changed it. " + note, Tone::warning);
    return true;
}

}  // namespace

bool FileRequest::takes(const fs::path& file) const {
    return std::ranges::count(extensions, extension_of(file)) > 0;
}

fs::path FileRequest::with_extension(fs::path file) const {
    if (!takes(file)) file += extensions.front();
    return file;
}

std::string name_to_suggest(Editor& editor) {
    const Document& document = editor.document();
    std::string name = fs::path(document.name()).stem().string();
    // Each level of a project gets a scene of its own.
    if (!is_scene_file(document.name()) && document.level() &&
        document.level()->content->siblings.size() > 1)
        name += '-' + document.level()->content->name;
    std::ranges::replace(name, '/', '-');
    return name;
}

void save_work(Editor& editor, bool ask_where, std::function<void()> then) {
    const auto save = [&editor, then = std::move(then)](const fs::path& file, bool keeps_old) {
        if (save_to(editor, file, keeps_old) && then) then();
    };
    const std::optional<fs::path> own = editor.document().file();
    std::error_code ignored;
    // A file whose folder has been moved needs a new place.
    if (!ask_where && own && exists(absolute(*own, ignored).parent_path(), ignored))
        return save(*own, editor.document().file_has_changed());
    ask_for_file(editor, {"Save", {".wayfare"}, name_to_suggest(editor)},
                 [save](const fs::path& file) { save(file, false); });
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
