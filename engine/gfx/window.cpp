#include "engine/gfx/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace wayfare {
namespace {

[[noreturn]] void fail_to_open(const std::string& cause) {
    throw std::runtime_error("cannot open a window: " + cause +
                             ". Start it on a desktop, or use one of the commands in --help");
}

template <typename Object>
Object* checked(Object* object) {
    if (object == nullptr) fail_to_open(SDL_GetError());
    return object;
}

bool is_on_x11() {
    return std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
}

/// Windows, macOS and Wayland measure in points, and the scale is the pixels that a point has.
/// X11 has only pixels, so there it comes from the display's resolution.
float density_of_points(int display) {
    float dots_per_inch = 96;
    if (is_on_x11()) SDL_GetDisplayDPI(display, nullptr, &dots_per_inch, nullptr);
    return std::clamp(std::floor(dots_per_inch / 96 * 4) / 4, 1.0F, 3.0F);
}

SDL_Window* create_window(WindowShape shape) {
    const float density = density_of_points(0);
    if (shape.width <= 0 || shape.height <= 0) {
        shape.width = static_cast<int>(1500 * density);
        shape.height = static_cast<int>(900 * density);
    }
    if (SDL_Rect screen; SDL_GetDisplayUsableBounds(0, &screen) == 0) {
        shape.width = std::min(shape.width, screen.w);
        shape.height = std::min(shape.height, screen.h);
    }
    return SDL_CreateWindow("Wayfare", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, shape.width,
                            shape.height,
                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                (shape.maximised ? SDL_WINDOW_MAXIMIZED : 0));
}

}  // namespace

Window::Video::Video() {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) fail_to_open(SDL_GetError());
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr) {
        SDL_Quit();
        fail_to_open("there is no display");
    }
    // X11 takes a finished frame through shared memory. OpenGL would add nothing to that, and
    // where there is no GPU it is emulated, slowly.
    if (driver == "x11") {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(WindowShape shape, std::optional<Display> display)
    : display_(display), window_(checked(create_window(shape)), SDL_DestroyWindow) {
    if (display_) return;
    if (!is_on_x11() || SDL_GetWindowPixelFormat(handle()) != SDL_PIXELFORMAT_RGB888)
        renderer_ = {checked(SDL_CreateRenderer(handle(), -1, 0)), SDL_DestroyRenderer};
    SDL_SetWindowMinimumSize(window_.get(), 800, 560);
}

WindowShape Window::shape() const {
    WindowShape shape{.maximised = (SDL_GetWindowFlags(handle()) & SDL_WINDOW_MAXIMIZED) != 0};
    SDL_GetWindowSize(handle(), &shape.width, &shape.height);
    return shape;
}

Point Window::size_in_pixels() const {
    if (display_) return display_->size_in_pixels();
    Point size;
    SDL_GetWindowSize(handle(), &size.x, &size.y);
    if (renderer_) SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
    return size;
}

float Window::pixels_per_point() const {
    return static_cast<float>(std::max(size_in_pixels().x, 1)) /
           static_cast<float>(std::max(shape().width, 1));
}

float Window::density() const {
    // Sizes are whole numbers, so at 150% their ratio wavers as the window is resized.
    return std::round(pixels_per_point() * 20) / 20 *
           density_of_points(SDL_GetWindowDisplayIndex(handle()));
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(handle())) SDL_SetWindowTitle(handle(), title.c_str());
}

Canvas& Window::begin_frame() {
    if (!renderer_ && !display_) {
        const SDL_Surface& surface = *checked(SDL_GetWindowSurface(handle()));
        canvas_ =
            Canvas(std::span(static_cast<Rgb*>(surface.pixels), surface.w * surface.h), surface.w);
    } else if (const Point size = size_in_pixels();
               canvas_.bounds() != Rect{0, 0, size.x, size.y}) {
        canvas_ = Canvas(size.x, size.y);
        if (renderer_) {
            texture_ = {checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                                  SDL_TEXTUREACCESS_STREAMING, size.x, size.y)),
                        SDL_DestroyTexture};
        }
    }
    canvas_.set_clip(canvas_.bounds());
    return canvas_;
}

void Window::present(std::span<const Rect> areas) {
    std::vector<SDL_Rect> parts;
    for (const Rect area : areas) {
        if (!area.empty()) parts.push_back({area.x, area.y, area.width, area.height});
    }
    if (display_) {
        for (const SDL_Rect& part : parts)
            display_->show(canvas_, {part.x, part.y, part.w, part.h});
        return;
    }
    if (!renderer_) {
        SDL_UpdateWindowSurfaceRects(handle(), parts.data(), static_cast<int>(parts.size()));
        return;
    }
    for (const SDL_Rect& part : parts)
        SDL_UpdateTexture(texture_.get(), &part, canvas_.row(part.y) + part.x,
                          canvas_.width() * static_cast<int>(sizeof(Rgb)));
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());
}

}  // namespace wayfare
