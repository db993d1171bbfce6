#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/cli/console.hpp"
#include "app/window/run_window.hpp"

namespace wayfare::cli {

/// Does what the words after the program's name say, and returns the exit status. Without a
/// command, that is to call `open_window`.
int run_command_line(std::vector<std::string> words, const Console& console,
                     const std::function<int(const WindowOptions&)>& open_window);

}  // namespace wayfare::cli
