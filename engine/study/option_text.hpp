#pragma once

#include <string>

#include "pathing/search/options.hpp"

namespace wayfare {

/// Search options as the command line takes them.
std::string as_flags(const pathing::SearchOptions& options);

/// Search options as an expression for a program that uses the library.
std::string as_cpp(const pathing::SearchOptions& options);

/// A few words for a set-up, such as "astar, octile x 1.5".
std::string describe(const pathing::SearchOptions& options);

}  // namespace wayfare
