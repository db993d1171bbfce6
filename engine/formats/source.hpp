#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/files.hpp"

namespace wayfare {

/// How deeply JSON and XML may nest.
inline constexpr int max_nesting = 64;

/// The bytes that a reader works on, and where they came from.
struct Source {
    std::filesystem::path file;
    std::string_view bytes{};
    int line = 0;  ///< Where the reader is, from 1; 0 where lines mean nothing.

    /// `cause`, after the file and the line.
    std::string message(std::string_view cause) const;
    /// Throws FileError.
    [[noreturn]] void fail(std::string_view cause) const;
    [[noreturn]] void fail_nesting() const;
    /// The same file, at the line that holds the byte at `offset`.
    Source at_offset(std::size_t offset) const;
    /// Fails, naming the limit, unless a map can have this size.
    void check_map_size(std::int64_t width, std::int64_t height) const;
};

/// Walks the lines of UTF-8 text that are not blank, whatever their line ends.
class Lines : public Source {
public:
    /// Throws FileError if the bytes are not text.
    explicit Lines(const Source& source);

    /// The next line, without its end.
    std::optional<std::string_view> next();
    /// The same, even if it is blank.
    std::optional<std::string_view> next_or_blank();
    /// The words of the next line. Fails at the end of the text, saying what was `expected`.
    std::vector<std::string_view> next_words(std::string_view expected);

    /// `word` as a number. Fails, calling it `what`, if it is none.
    int whole_number(std::string_view word, std::string_view what) const;

private:
    std::string_view rest_;
};

/// Tells OpenOptions::progress, now and then, that `row` of `rows` is read.
void report_row(const OpenOptions& options, int row, int rows);

std::string_view without_byte_order_mark(std::string_view text);
std::string_view trimmed(std::string_view text);
std::vector<std::string_view> words_of(std::string_view text);
std::string lower_case(std::string_view text);

/// The finite number that is all of `text`, with a decimal point or comma.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_whole_number(std::string_view text);

/// A colour as "#rrggbb", and back from that or from Tiled's "#aarrggbb".
std::string colour_text(Colour colour);
std::optional<Colour> parse_colour(std::string_view text);

/// As "1 wall" or "3 walls".
std::string counted(std::int64_t count, std::string_view noun);

/// A user's text for a message: in quotes, short, and without control characters.
std::string in_quotes(std::string_view text, std::size_t longest = 40);
/// How much of a file's name a message shows.
inline constexpr std::size_t longest_name = 200;

}  // namespace wayfare
