#include <SDL.h>

#include <cstdlib>
#include <memory>
#include <system_error>

#include "app/platform/platform.hpp"
#include "engine/gfx/frame_clock.hpp"
#include "engine/study/timeline.hpp"

namespace wayfare::platform {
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

Limits limits() {
    return {.new_map_side = pathing::Grid::max_side, .debugger_memory = Timeline::usual_memory};
}

std::launch background() {
    return std::launch::async;
}

// They are in share/wayfare, beside the program's folder or within it.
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

std::optional<Display> display() {
    return std::nullopt;
}

std::string keys_for(const std::string& usual) {
    return usual;
}

void copy_text(const std::string& text) {
    SDL_SetClipboardText(text.c_str());
}

Page* page() {
    return nullptr;
}

void run(std::unique_ptr<Program> program, bool paced) {
    for (FrameClock clock; program->step();) {
        if (paced) clock.wait();
    }
}

bool wait_for_event() {
    // It gives up in time for the features that watch files.
    constexpr int milliseconds = 250;
    return SDL_WaitEventTimeout(nullptr, milliseconds) != 0;
}

}  // namespace wayfare::platform
