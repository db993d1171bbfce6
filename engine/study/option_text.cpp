#include "engine/study/option_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pathing/schedule/names.hpp"

namespace wayfare {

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
    using pathing::name_of;
    std::string words(name_of(options.algorithm));
    if (options.algorithm == pathing::Algorithm::dijkstra ||
        options.algorithm == pathing::Algorithm::flow_field ||
        options.algorithm == pathing::Algorithm::blocks) {
        return words;
    }
    words += fmt::format(", {}", name_of(options.heuristic));
    if (options.weight != 1) words += fmt::format(" x {:g}", options.weight);
    if (options.weighting == pathing::Weighting::dynamic) words += ", dynamic";
    return words;
}

}  // namespace wayfare
