#include "app/window/key_names.hpp"

namespace wayfare {

std::vector<std::string> names_of_key(const SDL_Keysym& key) {
    // With AltGr a key stands for the character that it types, which comes as text.
    if ((key.mod & (KMOD_MODE | KMOD_RALT)) != 0) return {};
    // The number row chooses terrain even where its digits need Shift.
    const bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    const bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
    std::vector<std::string> keys;
    if (!is_digit) keys.emplace_back(SDL_GetKeyName(key.sym));
    if (!is_letter) keys.emplace_back(SDL_GetScancodeName(key.scancode));

    const std::string control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? "Ctrl+" : "";
    const std::string shifted = control + "Shift+";
    std::vector<std::string> names;
    for (const std::string& name : keys) {
        if ((key.mod & KMOD_SHIFT) != 0) names.push_back(shifted + name);
        if ((key.mod & KMOD_SHIFT) == 0 || control.empty()) names.push_back(control + name);
    }
    return names;
}

SDL_Scancode place_of_letter(char letter) {
    const SDL_Scancode written = SDL_GetScancodeFromKey(letter);
    return written != SDL_SCANCODE_UNKNOWN
               ? written
               : static_cast<SDL_Scancode>(SDL_SCANCODE_A + (letter - 'a'));
}

}  // namespace wayfare
