#include "engine/study/recording.hpp"

#include <fmt/format.h>

#include <string_view>

namespace wayfare {
namespace {

/// A file's name as one word that a shell takes literally.
std::string shell_word(const std::filesystem::path& file) {
    constexpr std::string_view harmless =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    std::string name = file.string();
    if (name.find_first_not_of(harmless) == std::string::npos) return name;
    std::string quoted = "'";
    for (const char letter : name) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

std::filesystem::path Recording::script_file() const {
    return std::filesystem::path(scene_file).replace_extension(".replay.jsonl");
}

std::string Recording::replay_line(bool from_anywhere) const {
    const auto word = [&](const std::filesystem::path& file) {
        return shell_word(from_anywhere ? std::filesystem::absolute(file) : "." / file.filename());
    };
    return fmt::format("wayfare simulate {} --script {} --ticks {}", word(scene_file),
                       word(script_file()), ticks);
}

}  // namespace wayfare
