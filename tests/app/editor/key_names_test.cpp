#include "app/window/key_names.hpp"

#include <gmock/gmock.h>

namespace wayfare {
namespace {

using testing::Contains;
using testing::ElementsAre;

TEST(KeyNames, ALatinLetterGoesByWhatIsWrittenOnIt) {
    EXPECT_THAT(names_of_key({SDL_SCANCODE_Y, SDLK_z, KMOD_LCTRL}), ElementsAre("Ctrl+Z"));
    EXPECT_THAT(names_of_key({SDL_SCANCODE_R, SDLK_r, KMOD_LSHIFT}), ElementsAre("Shift+R", "R"));
}

TEST(KeyNames, AnotherAlphabetsLetterGoesByItsPlace) {
    constexpr SDL_Keycode cyrillic_ya = 0x44f;
    EXPECT_THAT(names_of_key({SDL_SCANCODE_Z, cyrillic_ya, KMOD_LCTRL}), Contains("Ctrl+Z"));
}

TEST(KeyNames, TheFrenchNumberRowGivesDigits) {
    EXPECT_THAT(names_of_key({SDL_SCANCODE_6, SDLK_MINUS, KMOD_NONE}), ElementsAre("6"));
}

}  // namespace
}  // namespace wayfare
