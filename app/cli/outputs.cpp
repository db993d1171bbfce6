#include "app/cli/outputs.hpp"

#include <algorithm>

#include "engine/formats/disk.hpp"
#include "engine/formats/source.hpp"

namespace wayfare::cli {

std::vector<std::string> save_map(const Scene& scene, const Arguments& arguments,
                                  const Console& console) {
    std::optional<Origin> origin;
    if (arguments.file) origin = {*arguments.file, arguments.open};
    std::vector<std::string> notes;
    const auto say = [&](const std::string& note) { console.note(notes.emplace_back(note)); };
    for (const File& file : files_at_risk(*arguments.output, origin)) say(keep_old_copy(file));
    for (const std::string& note : save_scene(*arguments.output, scene, origin)) say(note);
    return notes;
}

File cleared(const File& file, std::initializer_list<std::string_view> starts,
             const Console& console) {
    const auto is_earlier = [&](const Source& old) {
        return std::ranges::any_of(starts,
                                   [&](auto start) { return old.bytes.starts_with(start); });
    };
    if (holds_other_work(file, is_earlier)) console.note(keep_old_copy(file));
    return file;
}

}  // namespace wayfare::cli
