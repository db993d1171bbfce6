#include "engine/gfx/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string_view>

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

Window::Window(WindowShape shape)
    : window_(checked(create_window(shape)), SDL_DestroyWindow),
      renderer_(checked(SDL_CreateRenderer(window_.get(), -1, 0)), SDL_DestroyRenderer),
      texture_(nullptr, SDL_DestroyTexture) {
    SDL_SetWindowMinimumSize(window_.get(), 800, 560);
}

WindowShape Window::shape() const {
    WindowShape shape{.maximised = (SDL_GetWindowFlags(handle()) & SDL_WINDOW_MAXIMIZED) != 0};
    SDL_GetWindowSize(handle(), &shape.width, &shape.height);
    return shape;
}

Point Window::size_in_pixels() const {
    Point size;
    SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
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
    const Point size = size_in_pixels();
    if (drawn_.bounds() != Rect{0, 0, size.x, size.y}) {
        drawn_ = shown_ = Canvas(size.x, size.y);
        texture_.reset(checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                                 SDL_TEXTUREACCESS_STREAMING, size.x, size.y)));
        texture_blank_ = true;
    }
    drawn_.set_clip(drawn_.bounds());
    return drawn_;
}

void Window::upload_changes() {
    const int width = drawn_.width();
    const auto differs = [&](int y) {
        return texture_blank_ || !std::equal(drawn_.row(y), drawn_.row(y) + width, shown_.row(y));
    };
    for (int y = 0; y < drawn_.height(); ++y) {
        const int first = y;
        while (y < drawn_.height() && differs(y)) ++y;
        if (y == first) continue;
        const SDL_Rect rows{0, first, width, y - first};
        SDL_UpdateTexture(texture_.get(), &rows, drawn_.row(first), width * sizeof(Rgb));
    }
    texture_blank_ = false;
}

void Window::present() {
    upload_changes();
    SDL_RenderCopy(renderer_.get(), texture_.get(), nullptr, nullptr);
    SDL_RenderPresent(renderer_.get());
    std::swap(drawn_, shown_);
}

}  // namespace wayfare
