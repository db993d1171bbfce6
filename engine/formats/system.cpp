#include "engine/formats/system.hpp"

#include <fcntl.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <system_error>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace wayfare::os {
namespace {

std::atomic<int> caught_signal = 0;
std::atomic<std::time_t> caught_at = 0;

void end_by(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void note_signal(int signal) {
    // Some programs, such as timeout, send one signal twice in a row.
    if (caught_signal != 0 && std::time(nullptr) > caught_at + 1) return end_by(signal);
    if (caught_signal == 0) caught_at = std::time(nullptr);
    caught_signal = signal;
    std::signal(signal, note_signal);  // Windows forgets a handler once it has run.
}

}  // namespace

InterruptCatcher::InterruptCatcher() {
    caught_signal = 0;
    on_interrupt_ = std::signal(SIGINT, note_signal);
    on_terminate_ = std::signal(SIGTERM, note_signal);
}

InterruptCatcher::~InterruptCatcher() {
    std::signal(SIGINT, on_interrupt_);
    std::signal(SIGTERM, on_terminate_);
}

bool InterruptCatcher::caught() const {
    return caught_signal != 0;
}

void pass_on_interrupt() {
    if (caught_signal != 0) end_by(caught_signal);
}

void throw_last_error() {
    throw std::system_error(errno, std::generic_category());
}

#ifdef _WIN32

namespace {

constexpr int no_waiting = 0;

File open_with(const std::filesystem::path& file, int flags, int sharing = _SH_DENYNO) {
    int number = -1;
    _wsopen_s(&number, file.c_str(), flags | _O_BINARY | _O_NOINHERIT, sharing,
              _S_IREAD | _S_IWRITE);
    return {number < 0 ? nullptr : _fdopen(number, (flags & O_WRONLY) != 0 ? "wb" : "rb"),
            std::fclose};
}

int commit(std::FILE* file) {
    return _commit(_fileno(file));
}

}  // namespace

void sync_folder_of(const std::filesystem::path& /*file*/) {}

File try_lock(const std::filesystem::path& file) {
    return open_with(file, O_WRONLY | O_CREAT, _SH_DENYRW);
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

bool is_terminal(std::FILE* stream) {
    const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) != 0 &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::optional<Point> terminal_size() {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == 0)
        return std::nullopt;
    return Point{screen.srWindow.Right - screen.srWindow.Left + 1,
                 screen.srWindow.Bottom - screen.srWindow.Top + 1};
}

void survive_size_limits() {}

#else

namespace {

constexpr int no_waiting = O_NONBLOCK;

File open_with(const std::filesystem::path& file, int flags) {
    const int number = ::open(file.c_str(), flags | O_CLOEXEC, 0666);
    return {number < 0 ? nullptr : ::fdopen(number, (flags & O_WRONLY) != 0 ? "wb" : "rb"),
            std::fclose};
}

int commit(std::FILE* file) {
    return ::fsync(::fileno(file));
}

}  // namespace

void sync_folder_of(const std::filesystem::path& file) {
    if (const File folder = open_with(file.parent_path() / ".", O_RDONLY)) commit(folder.get());
}

File try_lock(const std::filesystem::path& file) {
    File lock = open_with(file, O_WRONLY | O_CREAT);
    if (lock && ::flock(::fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) lock.reset();
    return lock;
}

int process_id() {
    return ::getpid();
}

bool is_terminal(std::FILE* stream) {
    return ::isatty(::fileno(stream)) != 0;
}

std::optional<Point> terminal_size() {
    winsize size{};
    if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
    return Point{size.ws_col, size.ws_row};
}

void survive_size_limits() {
    std::signal(SIGXFSZ, SIG_IGN);
}

#endif

File open(const std::filesystem::path& file, Access access) {
    constexpr std::array flags{O_RDONLY, O_RDONLY | no_waiting, O_WRONLY,
                               O_WRONLY | O_CREAT | O_EXCL};
    File opened = open_with(file, flags[static_cast<std::size_t>(access)]);
    if (!opened) throw_last_error();
    return opened;
}

void sync(std::FILE* file) {
    if (std::fflush(file) != 0 || commit(file) != 0) throw_last_error();
}

}  // namespace wayfare::os
