#include "app/editor/places.hpp"

#include <SDL_filesystem.h>

#include <memory>

namespace wayfare {
namespace {

std::filesystem::path take_path(char* from_sdl) {
    const std::unique_ptr<char, void (*)(void*)> owned(from_sdl, SDL_free);
    return owned ? owned.get() : "";
}

}  // namespace

std::filesystem::path assets_folder() {
    const std::filesystem::path program = take_path(SDL_GetBasePath());
    const std::filesystem::path built = program / "share/wayfare";
    return std::filesystem::exists(built) ? built : program / "../share/wayfare";
}

std::filesystem::path settings_folder() {
    return take_path(SDL_GetPrefPath(nullptr, "wayfare"));
}

}  // namespace wayfare
