#include "app/window/run_window.hpp"

#include <SDL.h>

#include "engine/gfx/window.hpp"

namespace wayfare {

int run_window(const WindowOptions& options) {
    Window window({});
    for (int frame = 0; frame != options.frames && !SDL_QuitRequested(); ++frame) {
        Canvas& canvas = window.begin_frame();
        canvas.fill(canvas.bounds(), colours::backdrop);
        window.present();
        SDL_Delay(16);
    }
    return 0;
}

}  // namespace wayfare
