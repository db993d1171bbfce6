#pragma once

#include <functional>
#include <optional>

#include "app/overlays/map_view.hpp"
#include "app/panels/widgets/interface.hpp"

namespace wayfare {

/// Turns the mouse and the keys into uses of tools, shortcuts and moves of the camera.
///
/// A drag belongs from start to end to whatever it began on, judged by where the button went down.
/// So no click reaches the map through a panel, and a stroke may run on beneath one.
class Input {
public:
    /// Adds the camera's shortcuts to the editor.
    Input(Editor& editor, const MapView& view);

    void handle(const SDL_Event& event, const Interface& interface);
    /// Moves the camera for the keys that are held.
    void update(double seconds, const Interface& interface);

    /// Moves the map from under `from` to under `to`, and magnifies it there.
    void pinch(Spot from, Spot to, double magnification);

    /// Whether a click at this pixel would go to the map.
    bool is_on_map(Spot spot, const Interface& interface) const;
    /// Whether a button or a key that moves the camera is held, or a zoom is under way.
    bool is_busy() const { return grip_ != Grip::none || panning_ || zoom_owed_ != 0; }

    /// Set while the mouse is over the map.
    const std::optional<Pointer>& pointer_on_map() const { return on_map_; }
    /// The tool that has the mouse, or that a click would go to.
    Tool& tool() const;
    bool dragging() const { return grip_ == Grip::tool; }

private:
    enum class Grip { none, widgets, tool, pan, minimap };

    Pointer pointer() const;
    void press(int button, const Interface& interface);
    void move(Spot to);
    void release();
    void zoom_by(double steps, Spot about);
    Spot in_first_pane(Spot spot) const;
    void key_down(const SDL_Event& event, const Interface& interface);
    bool use_shortcut(const std::string& keys, bool repeated);

    Editor& editor_;
    const MapView& view_;
    Spot mouse_;
    bool mouse_in_window_ = false;
    int modifiers_ = 0;
    bool space_held_ = false;
    bool panning_ = false;
    bool pan_keys_taken_ = false;  // By a shortcut or a widget, until they come up.
    bool key_was_used_ = false;    // If not, the text that it types may be a shortcut.
    std::optional<Pointer> on_map_;
    float scale_ = 1;
    Grip grip_ = Grip::none;
    int grip_button_ = 0;
    Spot grip_start_;
    int grip_level_ = 0;  // A drag stays on it, though the camera may follow an agent upstairs.

    Tool* grip_tool_ = nullptr;
    double zoom_owed_ = 0;  // As a logarithm. It is paid over a few frames, to be smooth.
    Spot zoom_centre_;
};

}  // namespace wayfare
