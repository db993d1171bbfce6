#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/arguments.hpp"
#include "app/cli/console.hpp"
#include "engine/formats/disk.hpp"
#include "engine/formats/routes.hpp"

// A command never stops to ask, so where it replaces somebody's work, it keeps a copy and says so.
// Everything here throws FileError.
namespace wayfare::cli {

/// A file that an option may ask for.
struct Output {
    std::string_view option;
    const std::optional<File>& file;
    void (*check_name)(const File&) = nullptr;  ///< For one whose extension chooses its format.
};

/// Makes sure that each output can be written, and has a file to itself, before any work is done.
void check_outputs(std::initializer_list<Output> outputs);

/// Saves a scene as the command's output, and shows and returns the notes on that. Whatever the
/// file held is kept as a copy, unless the scene came from it and is not `is_cut`.
std::vector<std::string> save_map(const OpenedScene& opened, const Arguments& arguments,
                                  const Console& console);

void save_recording(const File& file, const Script& script, const Console& console);

/// Earlier routes are replaced with no copy.
void save_route_results(const File& file, std::span<const ExportedRoute> routes, bool has_levels,
                        const Console& console);

/// A CSV file of results, which goes to the disk as its rows come. An earlier one with the same
/// columns is replaced with no copy.
class ResultTable {
public:
    ResultTable(const File& file, std::string_view header);

    void add(std::string_view rows) { writer_.write(rows); }
    void finish(const Console& console);

private:
    std::vector<File> at_risk_;
    FileWriter writer_;
};

}  // namespace wayfare::cli
