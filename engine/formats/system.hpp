#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "engine/world/geometry.hpp"

/// All that the program asks of the operating system beyond standard C++.
namespace wayfare::os {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class Access {
    read,
    read_at_once,  ///< Does not wait for a pipe's writer.
    write,         ///< To a file that exists.
    create,        ///< One that does not.
};

// These throw std::system_error.
[[noreturn]] void throw_last_error();
File open(const std::filesystem::path& file, Access access);
/// Returns once all that was written is on the disk.
void sync(std::FILE* file);

/// Makes a rename last through a power cut, where that can be done.
void sync_folder_of(const std::filesystem::path& file);

/// A lock on a file that it creates, or null if another holds it. The system releases it however
/// the program ends.
File try_lock(const std::filesystem::path& file);

int process_id();

/// Whether a stream goes to a terminal that takes escape codes.
bool is_terminal(std::FILE* stream);
/// The columns and rows of the terminal that the standard output goes to.
std::optional<Point> terminal_size();

/// Has a write past a limit on file sizes fail, and not end the program.
void survive_size_limits();

/// While one exists, Ctrl+C or a request to terminate is only noted, so that work can end in order.
/// Another, two seconds or more later, ends the program at once.
class InterruptCatcher {
public:
    InterruptCatcher();
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;
    ~InterruptCatcher();

    bool caught() const;

private:
    void (*on_interrupt_)(int);
    void (*on_terminate_)(int);
};

/// Ends the program by the signal that was caught, if one was. So a shell's loop stops too.
void pass_on_interrupt();

}  // namespace wayfare::os
