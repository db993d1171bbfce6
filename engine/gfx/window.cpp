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

/// Windows, macOS and Wayland measure in points, and the scale is the pixels that a point has.
/// X11 has only pixels, so there it comes from the display's resolution.
float density_of_points(int display) {
    float dots_per_inch = 96;
    if (std::string_view(SDL_GetCurrentVideoDriver()) == "x11")
        SDL_GetDisplayDPI(display, nullptr, &dots_per_inch, nullptr);
    return std::clamp(std::floor(dots_per_inch / 96 * 4) / 4, 1.0F, 3.0F);
}

bool is_like_a_canvas(const SDL_Surface& surface) {
    return surface.format->format == SDL_PIXELFORMAT_RGB888 && surface.pitch == surface.w * 4;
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
    if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Window::Video::~Video() {
    SDL_Quit();
}

Window::Window(WindowShape shape) : window_(checked(create_window(shape)), SDL_DestroyWindow) {
    SDL_SetWindowMinimumSize(window_.get(), 800, 560);
}

WindowShape Window::shape() const {
    WindowShape shape{.maximised = (SDL_GetWindowFlags(handle()) & SDL_WINDOW_MAXIMIZED) != 0};
    SDL_GetWindowSize(handle(), &shape.width, &shape.height);
    return shape;
}

Point Window::size_in_pixels() const {
    Point size;
    SDL_GetWindowSizeInPixels(handle(), &size.x, &size.y);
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
    const SDL_Surface& surface = *checked(SDL_GetWindowSurface(handle()));
    const Rect bounds{0, 0, surface.w, surface.h};
    if (is_like_a_canvas(surface)) {
        canvas_ = Canvas(std::span(static_cast<Rgb*>(surface.pixels), bounds.area()), surface.w);
    } else if (canvas_.bounds() != bounds) {
        canvas_ = Canvas(surface.w, surface.h);
    }
    canvas_.set_clip(canvas_.bounds());
    return canvas_;
}

void Window::present(std::span<const Rect> areas) {
    SDL_Surface* const surface = checked(SDL_GetWindowSurface(handle()));
    std::vector<SDL_Rect> shown;
    for (const Rect area : areas) {
        const auto [x, y, width, height] = intersection(area, {0, 0, surface->w, surface->h});
        if (width <= 0 || height <= 0) continue;
        shown.push_back({x, y, width, height});
        if (is_like_a_canvas(*surface)) continue;
        auto* const to = static_cast<std::byte*>(surface->pixels) + y * surface->pitch +
                         x * surface->format->BytesPerPixel;
        SDL_ConvertPixels(width, height, SDL_PIXELFORMAT_RGB888, canvas_.row(y) + x,
                          canvas_.width() * static_cast<int>(sizeof(Rgb)), surface->format->format,
                          to, surface->pitch);
    }
    SDL_UpdateWindowSurfaceRects(handle(), shown.data(), static_cast<int>(shown.size()));
}

}  // namespace wayfare
