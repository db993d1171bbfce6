#include "app/cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <system_error>

#include "engine/formats/source.hpp"

namespace wayfare::cli {
namespace {

/// The file, unless it starts as earlier results do. Those may be far too large to read whole.
std::vector<File> unless_results(const File& file, std::initializer_list<std::string_view> starts) {
    if (std::error_code ignored; !is_regular_file(file, ignored)) return {};
    std::string line(256, '\0');
    std::ifstream(file, std::ios::binary).read(line.data(), std::ssize(line));
    const bool is_results =
        std::ranges::any_of(starts, [&](auto start) { return line.starts_with(start); });
    return is_results ? std::vector<File>{} : std::vector{file};
}

void replace_files(const std::vector<File>& at_risk, const Console& console,
                   const std::function<void()>& replace) {
    for (const std::string& note : replace_keeping_copies(at_risk, replace)) console.note(note);
}

}  // namespace

void check_outputs(std::initializer_list<Output> outputs) {
    for (const Output& output : outputs) {
        if (!output.file) continue;
        const File& file = *output.file;
        if (output.check_name != nullptr) output.check_name(file);
        check_can_save(file);
        // Any number of outputs can go to a device, such as /dev/null.
        if (std::error_code ignored; exists(file, ignored) && !is_regular_file(file, ignored))
            continue;
        for (const Output& earlier : std::span(outputs.begin(), &output)) {
            if (!earlier.file || !is_same_file(*earlier.file, file)) continue;
            Source{file}.fail(fmt::format("both {} and {} would write it. Give each its own file",
                                          earlier.option, output.option));
        }
    }
}

std::vector<std::string> save_map(const OpenedScene& opened, const Arguments& arguments,
                                  const Console& console) {
    const File& file = *arguments.output;
    const auto base = arguments.detach && is_scene_file(file) ? std::nullopt : opened.base;
    std::vector<File> at_risk = files_at_risk(file, base);
    const bool is_its_own =
        writes_back(file, base) || (arguments.file && is_same_file(file, *arguments.file));
    if ((opened.is_cut || !is_its_own) && std::ranges::count(at_risk, file) == 0)
        at_risk.push_back(file);

    std::vector<std::string> on_format;
    std::vector<std::string> notes =
        replace_keeping_copies(at_risk, [&] { on_format = save_scene(file, opened.scene, base); });
    notes.insert(notes.end(), on_format.begin(), on_format.end());
    if (base && is_scene_file(file) && !is_its_own) {
        notes.push_back(fmt::format(
            "{} stands on {}, and follows its changes. For a scene that does not, add --detach.",
            file.filename().string(), base->origin.file.filename().string()));
    }
    for (const std::string& note : notes) console.note(note);
    return notes;
}

void save_recording(const File& file, const Script& script, const Console& console) {
    // Nothing tells an earlier recording from a script that somebody wrote.
    replace_files({file}, console, [&] { save_script(file, script); });
}

void save_route_results(const File& file, std::span<const ExportedRoute> routes, bool has_levels,
                        const Console& console) {
    replace_files(unless_results(file, {"route,cost,", "{\"routes\""}), console,
                  [&] { save_routes(file, routes, has_levels); });
}

ResultTable::ResultTable(const File& file, std::string_view header)
    : at_risk_(unless_results(file, {header})), writer_(file, true) {
    writer_.write(header);
}

void ResultTable::finish(const Console& console) {
    replace_files(at_risk_, console, [&] { writer_.finish(); });
}

}  // namespace wayfare::cli
