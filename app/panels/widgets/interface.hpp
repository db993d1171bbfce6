#pragma once

#include <SDL_events.h>

#include <vector>

#include "app/panels/widgets/widget_painter.hpp"
#include "engine/gfx/window.hpp"

namespace wayfare {

/// Dear ImGui, tied to a window. It measures in pixels, as the mouse's events must.
class Interface {
public:
    /// `scale` multiplies every size.
    Interface(Window& window, float scale);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    float scale() const { return scale_; }

    void handle(const SDL_Event& event);
    /// Moves what is in the panel or list under the mouse by so many pixels.
    void scroll(float down);
    void begin_frame();
    /// Ends the frame, and draws its widgets round and over the map. Returns the areas to show
    /// anew.
    std::vector<Rect> draw(Canvas& canvas, Rect map);

    /// Whether the mouse is the widgets' at this spot: one lies there, or a menu or dialog is open.
    bool covers(Spot spot) const;
    /// Whether Escape would close a list or a menu, or leave a control.
    bool takes_escape() const;
    /// Whether plain keys are theirs: text is being typed, a menu or dialog is open, or Tab was
    /// used.
    bool takes_keys() const;

private:
    Window& window_;
    float scale_;
    WidgetPainter painter_;
    std::vector<SDL_Event> released_keys_;  // Kept from ImGui until the frame is over.
};

}  // namespace wayfare
