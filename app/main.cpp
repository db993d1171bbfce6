#include "app/cli/command_line.hpp"
#include "engine/formats/system.hpp"

int main(int argc, char** argv) {
    wayfare::os::survive_size_limits();
    const int status = wayfare::cli::run_command_line(
        {argv + 1, argv + argc}, wayfare::cli::standard_console(), wayfare::run_window);
    wayfare::os::pass_on_interrupt();
    return status;
}
