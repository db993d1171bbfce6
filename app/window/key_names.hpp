#pragma once

#include <SDL.h>

#include <string>
#include <vector>

namespace wayfare {

/// The names that a key press may go by among the shortcuts, the likeliest first.
///
/// A key is named for what is written on it. If that is no Latin letter, as on a Russian keyboard
/// or for a German umlaut, it also goes by its place on an American one.
std::vector<std::string> names_of_key(const SDL_Keysym& key);

/// Where the key is that a Latin letter's shortcuts use.
SDL_Scancode place_of_letter(char letter);

}  // namespace wayfare
