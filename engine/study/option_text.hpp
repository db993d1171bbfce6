#pragma once

#include <span>
#include <string>
#include <string_view>

#include "pathing/search/options.hpp"

namespace wayfare {

/// Search options as the command line takes them.
std::string as_flags(const pathing::SearchOptions& options);

/// Search options as an expression for a program that uses the library.
std::string as_cpp(const pathing::SearchOptions& options);

/// What people call each value of the setting with this name, in their order. It is empty where
/// the names in files and flags are plain words already.
std::span<const std::string_view> titles_for(std::string_view setting);
std::string title_of(pathing::Algorithm algorithm);
std::string title_of(pathing::Heuristic heuristic);

/// A refusal from the library, with titles in place of the names in files and flags. What stands in
/// double quotes is a user's own name for something, and is left alone.
std::string with_titles(std::string_view refusal);

/// A few words for a set-up, such as "A*, Octile x 1.5".
std::string describe(const pathing::SearchOptions& options);

}  // namespace wayfare
