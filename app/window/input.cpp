#include "app/window/input.hpp"

#include <SDL.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "app/window/key_names.hpp"

namespace wayfare {
namespace {

constexpr double zoom_per_step = 0.25;
constexpr float pan_pixels_per_second = 900;
constexpr double grab_pixels = 13;

Spot spot_of(int x, int y) {
    return {x + 0.5F, y + 0.5F};
}

Spot held_pan_keys() {
    const Uint8* const keys = SDL_GetKeyboardState(nullptr);
    const auto held = [&](SDL_Scancode arrow, char letter) {
        return keys[arrow] != 0 || keys[place_of_letter(letter)] != 0 ? 1.0F : 0.0F;
    };
    return {held(SDL_SCANCODE_LEFT, 'a') - held(SDL_SCANCODE_RIGHT, 'd'),
            held(SDL_SCANCODE_UP, 'w') - held(SDL_SCANCODE_DOWN, 's')};
}

}  // namespace

Input::Input(Editor& editor, const MapView& view) : editor_(editor), view_(view) {
    const auto zoom = [this](double steps) {
        return [this, steps] {
            const Rect pane = editor_.view().camera().viewport;
            zoom_by(steps, spot_of(pane.x + pane.width / 2, pane.y + pane.height / 2));
        };
    };
    editor.shortcuts().add({"+", "Zoom in", zoom(1), true});
    editor.shortcuts().add({"-", "Zoom out", zoom(-1), true});
    for (const auto& [keys, steps] : {std::pair{"=", 1},
                                      {"Keypad +", 1},
                                      {"Keypad -", -1},
                                      {"Ctrl++", 1},
                                      {"Ctrl+=", 1},
                                      {"Ctrl+-", -1}})
        editor.shortcuts().add({keys, "", zoom(steps), true});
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
    for (const auto& tool : editor_.toolbox().tools()) {
        if (tool->grabs(pointer())) return *tool;
    }
    return editor_.toolbox().chosen();
}

bool Input::is_on_map(Spot spot, const Interface& interface) const {
    return editor_.view().area().contains(pixel_at(spot)) && !interface.covers(spot);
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
            if (is_on_map(mouse_, interface)) zoom_by(event.wheel.preciseY, mouse_);
            return;
        case SDL_KEYDOWN:
        case SDL_KEYUP:
            modifiers_ = event.key.keysym.mod;
            if (event.key.keysym.sym == SDLK_SPACE) space_held_ = event.type == SDL_KEYDOWN;
            if (event.type == SDL_KEYDOWN) key_down(event, interface);
            return;
        case SDL_TEXTINPUT:
            if (!std::exchange(key_was_used_, true) && !interface.takes_keys())
                use_shortcut(event.text.text, false);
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
    if (!is_on_map(mouse_, interface) || button > SDL_BUTTON_RIGHT) {
        grip_ = Grip::widgets;
    } else if (button == SDL_BUTTON_MIDDLE || space_held_) {
        grip_ = Grip::pan;
    } else if (view_.minimap_camera().viewport.contains(pixel_at(mouse_))) {
        grip_ = Grip::minimap;
        editor_.view().look_at(view_.minimap_camera().to_map(mouse_));
    } else {
        grip_tool_ = button == SDL_BUTTON_LEFT ? &tool() : &editor_.toolbox().chosen();
        grip_ = Grip::tool;
        editor_.document().finish_edit();
        grip_level_ = editor_.view().camera().level;
        grip_tool_->press(pointer());
    }
}

void Input::move(Spot to) {
    const Spot by = to - mouse_;
    mouse_ = to;
    if (grip_ == Grip::tool) grip_tool_->drag(pointer());
    if (grip_ == Grip::pan) editor_.view().pan(by);
    if (grip_ == Grip::minimap && !view_.minimap_camera().viewport.empty()) {
        editor_.view().look_at(view_.minimap_camera().to_map(mouse_));
    }
}

void Input::release() {
    if (dragging()) grip_tool_->release(pointer());
    grip_ = Grip::none;
    editor_.document().finish_edit();
}

void Input::zoom_by(double steps, Spot about) {
    zoom_owed_ += steps * zoom_per_step;
    zoom_centre_ = in_first_pane(about);
}

void Input::pinch(Spot from, Spot to, double magnification) {
    View& view = editor_.view();
    view.zoom_to(view.camera().zoom * magnification, in_first_pane(from));
    view.pan(to - from);
}

/// The panes share one camera, which looks into the first.
Spot Input::in_first_pane(Spot spot) const {
    const Rect pane = view_.camera_at(spot).viewport;
    const Rect first = editor_.view().camera().viewport;
    return spot + Spot(first.x - pane.x, first.y - pane.y);
}

void Input::key_down(const SDL_Event& event, const Interface& interface) {
    const SDL_Keysym& key = event.key.keysym;
    key_was_used_ = true;
    if (editor_.messages().dialog() != nullptr) {
        if (key.sym == SDLK_ESCAPE && event.key.repeat == 0 && !interface.takes_escape())
            editor_.messages().escape();
        return;
    }
    // The widgets need the plain keys, and while one is in use also those that edit its text.
    const bool is_command =
        (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 || (key.sym >= SDLK_F1 && key.sym <= SDLK_F12);
    if (interface.takes_keys() && (!is_command || interface.takes_escape())) return;
    key_was_used_ = std::ranges::any_of(names_of_key(key), [&](const std::string& keys) {
        return use_shortcut(keys, event.key.repeat != 0);
    });
}

bool Input::use_shortcut(const std::string& keys, bool repeated) {
    const Shortcut* const shortcut = editor_.shortcuts().find(keys);
    // A dialog or an undo in the middle of a stroke would split it.
    if (shortcut == nullptr || (dragging() && keys.starts_with("Ctrl+"))) return false;
    if (!repeated || shortcut->repeats) shortcut->action();
    return true;
}

void Input::update(double seconds, const Interface& interface) {
    scale_ = interface.scale();
    View& view = editor_.view();
    const Spot held = held_pan_keys();
    pan_keys_taken_ = length(held) > 0 && (pan_keys_taken_ || interface.takes_keys() ||
                                           (modifiers_ & (KMOD_CTRL | KMOD_GUI | KMOD_SHIFT)) != 0);
    const Spot way = pan_keys_taken_ ? Spot{} : held;
    panning_ = length(way) > 0;
    view.pan(way * (pan_pixels_per_second * scale_ * static_cast<float>(std::min(seconds, 0.1))));
    if (zoom_owed_ != 0) {
        const double paid =
            std::abs(zoom_owed_) < 0.02 ? zoom_owed_ : zoom_owed_ * std::min(seconds * 22, 1.0);
        zoom_owed_ -= paid;
        view.zoom_to(view.camera().zoom * std::exp(paid), zoom_centre_);
    }
    if (grip_ == Grip::none) editor_.document().finish_edit();
    const bool hovering = grip_ == Grip::none && mouse_in_window_ && is_on_map(mouse_, interface) &&
                          !view_.minimap_camera().viewport.contains(pixel_at(mouse_));
    on_map_ = dragging() || hovering ? std::optional(pointer()) : std::nullopt;
}

}  // namespace wayfare
