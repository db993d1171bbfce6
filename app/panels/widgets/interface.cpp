#include "app/panels/widgets/interface.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_internal.h>
#if IMGUI_VERSION_NUM < 18930
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl2.h>
#endif

#include <algorithm>
#include <cfloat>
#include <utility>

#include "app/panels/widgets/keyboard.hpp"
#include "app/panels/widgets/theme.hpp"

namespace wayfare {
namespace {

void start_backend(SDL_Window* window) {
#if IMGUI_VERSION_NUM < 18930
    ImGui_ImplSDL2_InitForSDLRenderer(window);
#else
    ImGui_ImplSDL2_InitForOther(window);
#endif
}

}  // namespace

Interface::Interface(Window& window, float scale) : window_(window), scale_(scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink =
        false;  // It would stop wherever it was when the window went idle.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ui::apply_theme(scale);
    io.Fonts->Build();
    start_backend(window.handle());
}

Interface::~Interface() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Interface::handle(const SDL_Event& event) {
    if (event.type == SDL_WINDOWEVENT) painter_.forget();
    if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
        const SDL_Keycode key = event.key.keysym.sym;
        if (key == SDLK_RETURN || key == SDLK_KP_ENTER) ui::press_enter();
        if (key == SDLK_ESCAPE && !ui::escape_is_taken()) ui::return_keyboard_to_map();
    }
    // Within a dialog or a text, Tab is ImGui's. With Alt or Ctrl it is the desktop's.
    if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_TAB &&
        !ImGui::GetIO().WantTextInput && GImGui->OpenPopupStack.empty()) {
        if ((event.key.keysym.mod & (KMOD_ALT | KMOD_CTRL | KMOD_GUI)) == 0)
            ui::move_keyboard((event.key.keysym.mod & KMOD_SHIFT) != 0 ? -1 : 1);
        return;
    }
#if IMGUI_VERSION_NUM < 18700
    // This release has no queue of events, and would miss a key that is down for less than a frame.
    if (event.type == SDL_KEYUP) return released_keys_.push_back(event);
#endif
    ImGui_ImplSDL2_ProcessEvent(&event);
}

void Interface::scroll(float down) {
    ImGuiWindow* const window = GImGui->HoveredWindow;
    if (window == nullptr) return;
    // An earlier move may not have been drawn yet.
    const float from = window->ScrollTarget.y < FLT_MAX ? window->ScrollTarget.y : window->Scroll.y;
    ImGui::SetScrollY(window, from - down);
}

void Interface::begin_frame() {
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    const Point size = window_.size_in_pixels();
    io.DisplaySize = ImVec2(size.x, size.y);
    io.DisplayFramebufferScale = {1, 1};
    // The back end asks for the desktop's mouse position. That is in points, and SDL does not
    // refresh it when a remote desktop moves the pointer, so a drag would stand still.
    if (Point mouse; ImGui::IsMousePosValid()) {
        SDL_GetMouseState(&mouse.x, &mouse.y);
        const Spot at = Spot(mouse.x, mouse.y) * window_.pixels_per_point();
#if IMGUI_VERSION_NUM < 18700
        io.MousePos = {at.x, at.y};
#else
        io.AddMousePosEvent(at.x, at.y);
#endif
    }

    ui::begin_frame_with_keyboard();
}

std::vector<Rect> Interface::draw(Canvas& canvas, Rect map) {
    ui::end_keyboard_frame();
    ImGui::Render();
    // ImGui would keep a field's scroll, and so cut off the start of the next text in it.
    if (GImGui->InputTextState.ID != GImGui->ActiveId) GImGui->InputTextState.ID = 0;
    for (const SDL_Event& event : std::exchange(released_keys_, {})) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    return painter_.paint(canvas, map);
}

bool Interface::covers(Spot spot) const {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() ||
           std::ranges::any_of(context.Windows, [&](const ImGuiWindow* window) {
               return window->Active && !window->Hidden &&
                      (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      window->OuterRectClipped.Contains(ImVec2{spot.x, spot.y});
           });
}

bool Interface::takes_keys() const {
    return ImGui::GetIO().WantTextInput || ui::has_keyboard();
}

bool Interface::takes_escape() const {
    return ui::escape_is_taken();
}

}  // namespace wayfare
