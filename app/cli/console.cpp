#include "app/cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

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
    console.shows_progress = escapes && ::isatty(STDERR_FILENO) != 0;
    console.screen.colour = escapes && ::isatty(STDOUT_FILENO) != 0;
    if (winsize size{}; ::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
        console.screen.columns = size.ws_col;
        console.screen.rows = size.ws_row;
    }
    return console;
}

}  // namespace wayfare::cli
