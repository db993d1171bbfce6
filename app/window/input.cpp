#include "app/window/input.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <string>

namespace wayfare {
namespace {

constexpr double zoom_per_step = 0.25;
constexpr float pan_pixels_per_second = 900;
constexpr double grab_pixels = 13;

Spot spot_of(int x, int y) {
    return {x + 0.5F, y + 0.5F};
}

/// A key as shortcuts name it.
std::string name_of_key(const SDL_Keysym& key) {
    // The number row chooses terrain even where its digits need Shift.
    const bool digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    std::string name = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? "Ctrl+" : "";
    if ((key.mod & KMOD_SHIFT) != 0 && !name.empty()) name += "Shift+";
    return name + (digit ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym));
}

Spot held_pan_keys() {
    const Uint8* const keys = SDL_GetKeyboardState(nullptr);
    const auto held = [&](SDL_Scancode arrow, SDL_Scancode letter) {
        return keys[arrow] != 0 || keys[letter] != 0 ? 1.0F : 0.0F;
    };
    return {held(SDL_SCANCODE_LEFT, SDL_SCANCODE_A) - held(SDL_SCANCODE_RIGHT, SDL_SCANCODE_D),
            held(SDL_SCANCODE_UP, SDL_SCANCODE_W) - held(SDL_SCANCODE_DOWN, SDL_SCANCODE_S)};
}

}  // namespace

Input::Input(Editor& editor, const MapView& view) : editor_(editor), view_(view) {
    const auto zoom = [this](double steps) {
        return [this, steps] {
            const Rect pane = editor_.camera.viewport;
            zoom_by(steps, spot_of(pane.x + pane.width / 2, pane.y + pane.height / 2));
        };
    };
    editor.add_shortcut({"=", "Zoom in", zoom(1), true});
    editor.add_shortcut({"-", "Zoom out", zoom(-1), true});
}

Pointer Input::pointer() const {
    Camera camera = view_.camera_at(dragging() ? grip_start_ : mouse_);
    if (dragging()) camera.level = std::min(grip_level_, editor_.world().map.levels() - 1);
    return {.at = camera.to_map(mouse_),
            .tile = camera.tile_at(mouse_),
            .reach = grab_pixels * scale_ / camera.zoom,
            .secondary = dragging() && grip_button_ == SDL_BUTTON_RIGHT,
            .shift = (modifiers_ & KMOD_SHIFT) != 0,
            .alt = (modifiers_ & KMOD_ALT) != 0};
}

Tool& Input::tool() const {
    if (dragging()) return *grip_tool_;
    for (const auto& tool : editor_.tools()) {
        if (tool->grabs(pointer())) return *tool;
    }
    return *editor_.tool;
}

bool Input::over_map(const Interface& interface) const {
    return editor_.map_area.contains(pixel_at(mouse_)) && !interface.covers(mouse_);
}

void Input::handle(const SDL_Event& event, const Interface& interface) {
    switch (event.type) {
        case SDL_MOUSEMOTION:
            mouse_in_window_ = true;
            return move(spot_of(event.motion.x, event.motion.y));
        case SDL_MOUSEBUTTONDOWN:
            move(spot_of(event.button.x, event.button.y));
            return press(event.button.button, interface);
        case SDL_MOUSEBUTTONUP:
            if (event.button.button == grip_button_) release();
            return;
        case SDL_MOUSEWHEEL:
            if (over_map(interface)) zoom_by(event.wheel.preciseY, mouse_);
            return;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            modifiers_ = event.key.keysym.mod;
            if (event.key.keysym.sym == SDLK_SPACE) space_held_ = event.type == SDL_KEYDOWN;
            if (event.type == SDL_KEYUP) return;
            if (event.key.keysym.sym == SDLK_ESCAPE && !editor_.dialogs.empty()) {
                if (editor_.dialogs.front().escapable) editor_.dialogs.pop_front();
            } else if (!interface.takes_keys() && editor_.dialogs.empty()) {
                key_down(event);
            }
            return;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE) mouse_in_window_ = false;
            return;
        default:
            return;
    }
}

void Input::press(int button, const Interface& interface) {
    if (grip_ != Grip::none) return;
    grip_button_ = button;
    grip_start_ = mouse_;
    if (!over_map(interface) || button > SDL_BUTTON_RIGHT) {
        grip_ = Grip::widgets;
    } else if (button == SDL_BUTTON_MIDDLE || space_held_) {
        grip_ = Grip::pan;
    } else if (view_.minimap_camera().viewport.contains(pixel_at(mouse_))) {
        grip_ = Grip::minimap;
        editor_.camera.look_at(view_.minimap_camera().to_map(mouse_));
    } else {
        grip_tool_ = button == SDL_BUTTON_LEFT ? &tool() : editor_.tool;
        grip_ = Grip::tool;
        editor_.finish_edit();
        grip_level_ = editor_.camera.level;
        grip_tool_->press(pointer());
    }
}

void Input::move(Spot to) {
    const Spot by = to - mouse_;
    mouse_ = to;
    if (grip_ == Grip::tool) grip_tool_->drag(pointer());
    if (grip_ == Grip::pan) editor_.camera.pan(by);
    if (grip_ == Grip::minimap && !view_.minimap_camera().viewport.empty()) {
        editor_.camera.look_at(view_.minimap_camera().to_map(mouse_));
    }
}

void Input::release() {
    if (dragging()) grip_tool_->release(pointer());
    grip_ = Grip::none;
    editor_.finish_edit();
}

void Input::zoom_by(double steps, Spot about) {
    zoom_owed_ += steps * zoom_per_step;
    const Rect pane = view_.camera_at(about).viewport;
    const Rect first = editor_.camera.viewport;
    zoom_centre_ = about + Spot(first.x - pane.x, first.y - pane.y);
}

void Input::key_down(const SDL_Event& event) {
    const std::string keys = name_of_key(event.key.keysym);
    // A dialog or an undo in the middle of a stroke would split it.
    if (dragging() && keys.starts_with("Ctrl+")) return;
    const auto shortcut = std::ranges::find(editor_.shortcuts(), keys, &Shortcut::keys);
    if (shortcut == editor_.shortcuts().end()) return;
    if (event.key.repeat == 0 || shortcut->repeats) shortcut->action();
}

void Input::update(double seconds, const Interface& interface) {
    scale_ = interface.scale();
    Camera& camera = editor_.camera;
    if (!interface.takes_keys() && (modifiers_ & (KMOD_CTRL | KMOD_GUI)) == 0) {
        const auto step = static_cast<float>(std::min(seconds, 0.1));
        camera.pan(held_pan_keys() * (pan_pixels_per_second * scale_ * step));
    }
    if (zoom_owed_ != 0) {
        const double paid =
            std::abs(zoom_owed_) < 0.02 ? zoom_owed_ : zoom_owed_ * std::min(seconds * 22, 1.0);
        zoom_owed_ -= paid;
        const double furthest = camera.zoom_to_fit(editor_.world().map.bounds()) / 2;
        camera.zoom_about(zoom_centre_,
                          std::clamp(camera.zoom * std::exp(paid), furthest, Camera::nearest_zoom));
    }
    if (grip_ == Grip::none) editor_.finish_edit();
    const bool hovering = grip_ == Grip::none && mouse_in_window_ && over_map(interface) &&
                          !view_.minimap_camera().viewport.contains(pixel_at(mouse_));
    editor_.pointer = dragging() || hovering ? std::optional(pointer()) : std::nullopt;
}

}  // namespace wayfare
