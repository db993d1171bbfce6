#pragma once

#include <fmt/format.h>

#include <iosfwd>
#include <string_view>

namespace wayfare::cli {

/// The exit statuses.
inline constexpr int done = 0;
inline constexpr int failed = 1;         ///< No route, a wrong answer, or a level that got worse.
inline constexpr int refused = 2;        ///< Bad arguments or a bad file.
inline constexpr int interrupted = 130;  ///< By Ctrl+C.

struct Screen {
    int columns = 80;
    int rows = 40;
    bool colour = false;
};

/// Where a command writes: its answer to `out`, and all else to `err`.
struct Console {
    std::ostream& out;
    std::ostream& err;
    Screen screen{};
    bool shows_progress = false;

    template <typename... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) const {
        write(fmt::format(format, std::forward<Values>(values)...));
    }
    void write(std::string_view text) const;
    void note(std::string_view text) const;

    /// Rewrites one line of `err`, and clears it when `share` reaches 1.
    void show_progress(std::string_view task, double share) const;
};

/// The process's own streams, with the size and colours of its terminal if it has one.
Console standard_console();

}  // namespace wayfare::cli
