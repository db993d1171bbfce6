#include "engine/study/option_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "pathing/schedule/names.hpp"

namespace wayfare {
namespace {

constexpr auto algorithm_titles = std::to_array<std::string_view>(
    {"A*", "Dijkstra", "Greedy", "Bidirectional A*", "Jump point search", "D* Lite", "Theta*",
     "Flow field", "Sectors", "Automatic", "Blocks"});
constexpr auto heuristic_titles = std::to_array<std::string_view>(
    {"Octile", "Manhattan", "Euclidean", "Chebyshev", "Zero", "Landmarks"});
constexpr auto smoothing_titles = std::to_array<std::string_view>(
    {"none", "straight lines", "rounded corners", "one flowing curve"});
constexpr auto diagonal_titles =
    std::to_array<std::string_view>({"never", "never past a corner", "past one corner", "always"});
constexpr auto length_titles = std::to_array<std::string_view>({"1.414", "1.4"});

static_assert(algorithm_titles.size() == pathing::Names<pathing::Algorithm>::all.size());
static_assert(heuristic_titles.size() == pathing::Names<pathing::Heuristic>::all.size());
static_assert(smoothing_titles.size() == pathing::Names<pathing::Smoothing>::all.size());

std::string title_of_word(std::string_view word) {
    if (word == "sqrt2") return "1.414";
    if (const auto algorithm = pathing::from_name<pathing::Algorithm>(word))
        return title_of(*algorithm);
    const auto heuristic = pathing::from_name<pathing::Heuristic>(word);
    // The last two are ordinary words.
    return heuristic && *heuristic < pathing::Heuristic::zero ? title_of(*heuristic)
                                                              : std::string(word);
}

}  // namespace

std::span<const std::string_view> titles_for(std::string_view setting) {
    if (setting == "algorithm") return algorithm_titles;
    if (setting == "heuristic") return heuristic_titles;
    if (setting == "smoothing") return smoothing_titles;
    if (setting == "diagonals") return diagonal_titles;
    if (setting == "diagonal_length") return length_titles;
    return {};
}

std::string title_of(pathing::Algorithm algorithm) {
    return std::string(algorithm_titles[static_cast<std::size_t>(algorithm)]);
}

std::string title_of(pathing::Heuristic heuristic) {
    return std::string(heuristic_titles[static_cast<std::size_t>(heuristic)]);
}

std::string with_titles(std::string_view refusal) {
    std::string words;
    for (bool is_quoted = false; !refusal.empty();) {
        const std::string_view word = refusal.substr(0, refusal.find_first_of(" ,.:;\""));
        words += is_quoted ? std::string(word) : title_of_word(word);
        refusal.remove_prefix(word.size());
        if (refusal.empty()) break;
        is_quoted ^= refusal.front() == '"';
        words += refusal.front();
        refusal.remove_prefix(1);
    }
    return words;
}

std::string as_flags(const pathing::SearchOptions& options) {
    return fmt::format("--algorithm {} --heuristic {} --weight {} --weighting {}",
                       name_of(options.algorithm), name_of(options.heuristic), options.weight,
                       name_of(options.weighting));
}

std::string as_cpp(const pathing::SearchOptions& options) {
    std::string algorithm(options.algorithm == pathing::Algorithm::automatic
                              ? "automatic"
                              : name_of(options.algorithm));
    std::ranges::replace(algorithm, '-', '_');
    return fmt::format(
        "pathing::SearchOptions{{.algorithm = pathing::Algorithm::{}, .heuristic = "
        "pathing::Heuristic::{}, .weight = {}, .weighting = pathing::Weighting::{}}}",
        algorithm, name_of(options.heuristic), options.weight, name_of(options.weighting));
}

std::string describe(const pathing::SearchOptions& options) {
    std::string words = title_of(options.algorithm);
    if (options.algorithm == pathing::Algorithm::dijkstra ||
        options.algorithm == pathing::Algorithm::flow_field ||
        options.algorithm == pathing::Algorithm::blocks) {
        return words;
    }
    words += fmt::format(", {}", title_of(options.heuristic));
    if (options.weight != 1) words += fmt::format(" x {:g}", options.weight);
    if (options.weighting == pathing::Weighting::dynamic) words += ", dynamic";
    return words;
}

}  // namespace wayfare
