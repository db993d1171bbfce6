#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/source.hpp"

// The values that options take. Each says how --help shows it, what it is in a message, and how
// to read it.
namespace wayfare::cli::value {

struct Text {
    std::string placeholder = "FILE";

    std::string expected() const { return "a name"; }
    std::optional<std::string> parse(std::string_view text) const {
        return text.empty() ? std::nullopt : std::optional<std::string>(text);
    }
};

template <typename Number>
struct Whole {
    Number least = 0;
    Number most = std::numeric_limits<Number>::max();
    std::string placeholder = "N";

    std::string expected() const {
        if (most == std::numeric_limits<Number>::max()) {
            return fmt::format("a whole number from {}", least);
        }
        return fmt::format("a whole number from {} to {}", least, most);
    }
    std::optional<Number> parse(std::string_view text) const {
        const auto number = parse_whole_number(text);
        if (!number || *number < least || *number > most) return std::nullopt;
        return static_cast<Number>(*number);
    }
};

struct Real {
    std::string placeholder = "NUMBER";

    std::string expected() const { return "a number from 0"; }
    std::optional<double> parse(std::string_view text) const {
        const auto number = parse_number(text);
        return number >= 0 ? number : std::nullopt;
    }
};

struct Reals {
    std::string placeholder = "A,B,...";

    std::string expected() const { return "numbers from 0 with commas between them"; }
    std::optional<std::vector<double>> parse(std::string_view text) const {
        std::vector<double> numbers;
        for (std::size_t start = 0; start <= text.size();) {
            const std::string_view part = text.substr(start, text.find(',', start) - start);
            const auto number = Real{}.parse(trimmed(part));
            if (!number) return std::nullopt;
            numbers.push_back(*number);
            start += part.size() + 1;
        }
        return numbers;
    }
};

/// Two whole numbers with one of `separators` between them.
struct Pair {
    std::string placeholder = "X,Y";
    std::string_view separators = ",";

    std::string expected() const { return "two whole numbers as " + placeholder; }
    std::optional<Point> parse(std::string_view text) const {
        const std::size_t middle = text.find_first_of(separators);
        if (middle == std::string_view::npos) return std::nullopt;
        const Whole<int> part{-1'000'000'000, 1'000'000'000};
        const auto x = part.parse(trimmed(text.substr(0, middle)));
        const auto y = part.parse(trimmed(text.substr(middle + 1)));
        return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
    }
};

/// A tile of any level, or a voxel.
struct Somewhere {
    std::string placeholder = "X,Y[,LEVEL]";

    std::string expected() const { return "two whole numbers as X,Y, or three as X,Y,LEVEL"; }

    std::optional<Place> parse(std::string_view text) const {
        const std::size_t last = std::ranges::count(text, ',') == 2 ? text.rfind(',') : text.size();
        const auto tile = Pair{}.parse(text.substr(0, last));
        const auto level =
            last == text.size()
                ? 0
                : Whole<int>{-1'000'000'000, 1'000'000'000}.parse(trimmed(text.substr(last + 1)));
        return tile && level ? std::optional(Place{tile->x, tile->y, *level}) : std::nullopt;
    }
};

/// One of `names`, as its index.
template <typename Value>
struct Choice {
    std::span<const std::string_view> names;
    std::string placeholder = fmt::format("{}", fmt::join(names, "|"));

    std::string expected() const { return fmt::format("one of {}", fmt::join(names, ", ")); }
    std::optional<Value> parse(std::string_view text) const {
        const auto found = std::ranges::find(names, lower_case(text));
        if (found == names.end()) return std::nullopt;
        return static_cast<Value>(found - names.begin());
    }
};

struct Switch {
    std::string placeholder = "on|off";

    std::string expected() const { return "on or off"; }
    std::optional<bool> parse(std::string_view text) const {
        return text == "on" || text == "off" ? std::optional(text == "on") : std::nullopt;
    }
};

}  // namespace wayfare::cli::value
