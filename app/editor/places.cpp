#include "app/editor/places.hpp"

#include <SDL_filesystem.h>

#include <cstdlib>
#include <memory>
#include <system_error>

namespace wayfare {
namespace {

std::filesystem::path take_path(char* from_sdl) {
    const std::unique_ptr<char, void (*)(void*)> owned(from_sdl, SDL_free);
    return owned ? owned.get() : "";
}

std::filesystem::path usual_settings_folder() {
#if defined(_WIN32) || defined(__APPLE__)
    return take_path(SDL_GetPrefPath(nullptr, "wayfare"));
#else
    // SDL would take an empty or relative value at its word, and make folders where it leads.
    const auto folder_in = [](const char* variable) {
        const char* const value = std::getenv(variable);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    if (const auto data = folder_in("XDG_DATA_HOME"); data.is_absolute()) return data / "wayfare";
    return folder_in("HOME") / ".local/share/wayfare";
#endif
}

}  // namespace

std::filesystem::path assets_folder() {
    const std::filesystem::path program = take_path(SDL_GetBasePath());
    const std::filesystem::path built = program / "share/wayfare";
    return std::filesystem::exists(built) ? built : program / "../share/wayfare";
}

std::optional<std::filesystem::path> settings_folder() {
    const std::filesystem::path folder = usual_settings_folder();
    if (!folder.is_absolute()) return std::nullopt;
    std::error_code error;
    create_directories(folder, error);
    return error ? std::nullopt : std::optional(folder);
}

}  // namespace wayfare
