#include "engine/formats/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <utility>

namespace wayfare {
namespace {

bool is_blank(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

template <typename Number, typename... Base>
std::optional<Number> parse_all(std::string_view text, Base... base) {
    if (text.starts_with('+')) text.remove_prefix(1);
    Number number{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number, base...);
    if (error != std::errc{} || stop != end) return std::nullopt;
    return number;
}

/// Not every standard library has from_chars() for these.
std::optional<double> parse_decimal(std::string_view text) {
    // Tables hold millions of short numbers. Their digits and their power of ten are both exact in
    // a double, so one division rounds rightly.
    constexpr std::size_t exact_digits = 15;
    const std::size_t point = std::min(text.find('.'), text.size());
    const bool is_short = text.size() <= exact_digits;
    std::int64_t digits = 0;
    double divisor = 1;
    std::size_t at = 0;
    for (; is_short && at < text.size(); ++at) {
        if (at == point) continue;
        if (text[at] < '0' || text[at] > '9') break;
        digits = digits * 10 + (text[at] - '0');
        if (at > point) divisor *= 10;
    }
    if (text.empty() || text == ".") return std::nullopt;
    if (at == text.size()) return static_cast<double>(digits) / divisor;

    // strtod() alone would also take spaces, hexadecimal and words.
    if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
    const std::string ended(text);
    char* stop = nullptr;
    errno = 0;
    const double number = std::strtod(ended.c_str(), &stop);
    return *stop == '\0' && errno == 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string Source::message(std::string_view cause) const {
    if (line == 0) return fmt::format("{}: {}", file.string(), cause);
    return fmt::format("{}, line {}: {}", file.string(), line, cause);
}

void Source::fail(std::string_view cause) const {
    throw FileError(message(cause));
}

void Source::fail_nesting() const {
    fail(fmt::format("the file is nested past the limit of {} levels", max_nesting));
}

Source Source::at_offset(std::size_t offset) const {
    return {file, bytes, 1 + static_cast<int>(std::ranges::count(bytes.substr(0, offset), '\n'))};
}

void Source::check_map_size(std::int64_t width, std::int64_t height) const {
    constexpr int limit = pathing::Grid::max_side;
    if (width < 1 || height < 1) fail(fmt::format("a map of {} x {} has no tiles", width, height));
    if (width > limit || height > limit) {
        fail(fmt::format("a map of {0} x {1} is past the limit of {2} x {2} tiles. Crop it first",
                         width, height, limit));
    }
    // A larger map would open, and then use up the address space at its first searches.
    constexpr int limit_in_32_bits = 4096;
    if (sizeof(std::size_t) < 8 && width * height > limit_in_32_bits * limit_in_32_bits) {
        fail(
            fmt::format("a map of {0} x {1} is past the limit of {2} x {2} tiles that a browser or "
                        "a 32-bit program has memory for. Crop it, or open it on a desktop",
                        width, height, limit_in_32_bits));
    }
}

Lines::Lines(const Source& source) : Source(source), rest_(without_byte_order_mark(bytes)) {
    if (rest_.find('\0') != std::string_view::npos) {
        fail("this is not UTF-8 text. If it is UTF-16 or a workbook, save it again as UTF-8 text");
    }
}

std::optional<std::string_view> Lines::next() {
    auto text = next_or_blank();
    while (text && trimmed(*text).empty()) text = next_or_blank();
    return text;
}

std::optional<std::string_view> Lines::next_or_blank() {
    if (rest_.empty()) return std::nullopt;
    const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view text(rest_.begin(), end);
    rest_.remove_prefix(text.size());
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++line;
    return text;
}

std::vector<std::string_view> Lines::next_words(std::string_view expected) {
    const auto text = next();
    if (!text) fail(fmt::format("the file ends where {} should be", expected));
    return words_of(*text);
}

int Lines::whole_number(std::string_view word, std::string_view what) const {
    const auto number = parse_whole_number(word);
    if (!number) fail(fmt::format("{} must be a whole number, not {}", what, in_quotes(word)));
    if (!std::in_range<int>(*number)) fail(fmt::format("{} is too large: {}", what, *number));
    return static_cast<int>(*number);
}

void report_row(const OpenOptions& options, int row, int rows) {
    if (options.progress && row % 64 == 0) options.progress(static_cast<double>(row) / rows);
}

std::string_view without_byte_order_mark(std::string_view text) {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string_view> words_of(std::string_view text) {
    // No line of any format has this many, and a huge line should not take huge memory.
    constexpr std::size_t most = 64;
    std::vector<std::string_view> words;
    while (!(text = trimmed(text)).empty() && words.size() < most) {
        words.emplace_back(text.begin(), std::ranges::find_if(text, is_blank));
        text.remove_prefix(words.back().size());
    }
    return words;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

std::optional<double> parse_number(std::string_view text) {
    if (const auto comma = text.find(','); comma != std::string_view::npos) {
        std::string pointed(text);
        pointed[comma] = '.';
        return pointed.find(',') == std::string::npos ? parse_number(pointed) : std::nullopt;
    }
    return parse_decimal(text);
}

std::optional<std::int64_t> parse_whole_number(std::string_view text) {
    return parse_all<std::int64_t>(text);
}

std::string colour_text(Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::optional<Colour> parse_colour(std::string_view text) {
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
    const auto value = parse_all<std::uint32_t>(text.substr(1), 16);
    if (!value) return std::nullopt;
    const auto part = [&](int shift) { return static_cast<std::uint8_t>(*value >> shift); };
    return Colour{part(16), part(8), part(0)};
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string in_quotes(std::string_view text, std::size_t longest) {
    std::size_t length = std::min(text.size(), longest);
    const auto continues_letter = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (length > 0 && length < text.size() && continues_letter(text[length])) --length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(
        shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

}  // namespace wayfare
