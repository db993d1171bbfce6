#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/gfx/canvas.hpp"

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace wayfare {

struct WindowShape {
    int width = 0;  ///< 0 for a size that suits the screen.
    int height = 0;
    bool maximised = false;
};

/// Something other than SDL that gives a window its size and shows its pixels.
struct Display {
    Point (*size_in_pixels)();
    void (*show)(const Canvas& canvas, Rect area);
};

/// A resizable window that shows a canvas.
class Window {
public:
    /// Throws std::runtime_error if there is no display.
    explicit Window(WindowShape shape, std::optional<Display> display = {});

    SDL_Window* handle() const { return window_.get(); }
    WindowShape shape() const;
    /// How many times as dense as an ordinary screen the one that it is on is.
    float density() const;
    /// Pixels for each unit in which SDL gives sizes and the mouse's place.
    float pixels_per_point() const;
    Point size_in_pixels() const;
    void set_title(const std::string& title);

    /// A canvas of the window's size. Unless that has changed, it holds the last frame.
    Canvas& begin_frame();

    /// Shows these parts of it.
    void present(std::span<const Rect> areas);
    const Canvas& last_frame() const { return canvas_; }

private:
    struct Video {
        Video();
        Video(const Video&) = delete;
        Video& operator=(const Video&) = delete;
        ~Video();
    };

    template <typename Object>
    using Owned = std::unique_ptr<Object, void (*)(Object*)>;

    Video video_;
    std::optional<Display> display_;
    Owned<SDL_Window> window_;
    // A display needs none. Nor does X11, as the canvas is the memory that the server reads.
    Owned<SDL_Renderer> renderer_{nullptr, nullptr};
    Owned<SDL_Texture> texture_{nullptr, nullptr};
    Canvas canvas_;
};

}  // namespace wayfare
