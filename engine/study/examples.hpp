#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wayfare {

struct ExampleFile {
    std::string title;
    std::filesystem::path file;
};

/// The `.wayfare` files in a folder, in the order of their names; none if it cannot be read.
/// `04-a-maze.wayfare` has the title "A maze".
std::vector<ExampleFile> examples_in(const std::filesystem::path& folder);

}  // namespace wayfare
