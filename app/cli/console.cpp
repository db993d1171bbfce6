#include "app/cli/console.hpp"

#include <cstdlib>
#include <iostream>

#include "engine/formats/system.hpp"

namespace wayfare::cli {
namespace {

std::string_view environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

void Console::write(std::string_view text) const {
    out << text;
}

void Console::note(std::string_view text) const {
    err << "note: " << text << '\n';
}

void Console::show_progress(std::string_view task, double share) const {
    if (!shows_progress) return;
    err << (share < 1 ? fmt::format("\r\x1b[K{}: {:.0f}%\r", task, 100 * share) : "\r\x1b[K");
}

Console standard_console() {
    Console console{std::cout, std::cerr};
    const bool escapes = environment("TERM") != "dumb" && environment("NO_COLOR").empty();
    console.shows_progress = escapes && os::is_terminal(stderr);
    console.screen.colour = escapes && os::is_terminal(stdout);
    if (const std::optional<Point> size = os::terminal_size()) {
        console.screen.columns = size->x;
        console.screen.rows = size->y;
    }
    return console;
}

}  // namespace wayfare::cli
