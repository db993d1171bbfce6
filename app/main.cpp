#include <csignal>

#include "app/cli/command_line.hpp"

int main(int argc, char** argv) {
    // A save that passes a limit on file sizes should fail with a message, not end the program.
    std::signal(SIGXFSZ, SIG_IGN);
    return wayfare::cli::run_command_line({argv + 1, argv + argc}, wayfare::cli::standard_console(),
                                          wayfare::run_window);
}
