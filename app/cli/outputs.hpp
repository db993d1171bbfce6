#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/cli/arguments.hpp"
#include "app/cli/console.hpp"

// A command never stops to ask, so where it replaces somebody's work, it keeps a copy and says so.
namespace wayfare::cli {

/// Saves a scene as the command's output, and shows and returns the notes on that.
std::vector<std::string> save_map(const Scene& scene, const Arguments& arguments,
                                  const Console& console);

/// Makes way for a file of results, and returns its name. An earlier one starts with one of
/// `starts`, and is not kept.
File cleared(const File& file, std::initializer_list<std::string_view> starts,
             const Console& console);

inline File cleared_for_routes(const File& file, const Console& console) {
    return cleared(file, {"route,cost,", "{\"routes\""}, console);
}

}  // namespace wayfare::cli
