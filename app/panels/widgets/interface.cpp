#include "app/panels/widgets/interface.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_internal.h>
#if IMGUI_VERSION_NUM < 18930
#include <backends/imgui_impl_sdl.h>
#else
#include <backends/imgui_impl_sdl2.h>
#endif

#include <algorithm>
#include <deque>
#include <utility>

#include "app/panels/widgets/keyboard.hpp"
#include "app/panels/widgets/theme.hpp"
#include "app/panels/widgets/widgets.hpp"
#include "engine/gfx/mesh.hpp"

namespace wayfare {
namespace {

void start_backend(SDL_Window* window) {
#if IMGUI_VERSION_NUM < 18930
    ImGui_ImplSDL2_InitForSDLRenderer(window);
#else
    ImGui_ImplSDL2_InitForOther(window);
#endif
}

Stencil font_stencil() {
    unsigned char* coverage = nullptr;
    Stencil stencil;
    ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&coverage, &stencil.width, &stencil.height);
    stencil.coverage = coverage;
    return stencil;
}

Vertex vertex_of(const ImDrawVert& vertex) {
    const auto channel = [&](int shift) { return static_cast<std::uint8_t>(vertex.col >> shift); };
    return {{vertex.pos.x, vertex.pos.y},
            {vertex.uv.x, vertex.uv.y},
            {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
             channel(IM_COL32_A_SHIFT)}};
}

struct PlacedPicture {
    Canvas picture;
    Point at;
};

/// Those of this frame, which a draw list refers to.
std::deque<PlacedPicture> placed_pictures;

void draw_list(Canvas& canvas, const ImDrawList& list, const Stencil& stencil) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const Point first = pixel_at({command.ClipRect.x, command.ClipRect.y});
        const Point last = pixel_at({command.ClipRect.z, command.ClipRect.w});
        canvas.set_clip({first.x, first.y, last.x - first.x, last.y - first.y});
        if (command.UserCallback != nullptr) {
            const auto& [picture, at] =
                *static_cast<const PlacedPicture*>(command.UserCallbackData);
            canvas.copy(picture, picture.bounds(), at);
        }
        const auto corner = [&](unsigned i) {
            const ImDrawIdx index = list.IdxBuffer.Data[command.IdxOffset + i];
            return vertex_of(list.VtxBuffer.Data[command.VtxOffset + index]);
        };
        for (unsigned i = 0; i < command.ElemCount; i += 3) {
            draw_triangle(canvas, {corner(i), corner(i + 1), corner(i + 2)}, stencil);
        }
    }
}

}  // namespace

void ui::picture(const Canvas& picture) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    placed_pictures.push_back({picture, pixel_at({at.x, at.y})});
    ImGui::GetWindowDrawList()->AddCallback([](const ImDrawList*, const ImDrawCmd*) {},
                                            &placed_pictures.back());
    ImGui::Dummy(ImVec2(picture.width(), picture.height()));
}

Interface::Interface(Window& window, float scale) : window_(window), scale_(scale) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigInputTextCursorBlink =
        false;  // It would stop wherever it was when the window went idle.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ui::apply_theme(scale);
    font_stencil();
    start_backend(window.handle());
}

Interface::~Interface() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Interface::handle(const SDL_Event& event) {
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
    placed_pictures.clear();
    ui::begin_frame_with_keyboard();
}

void Interface::draw(Canvas& canvas) {
    ui::end_keyboard_frame();
    ImGui::Render();
    for (const SDL_Event& event : std::exchange(released_keys_, {})) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    const ImDrawData& data = *ImGui::GetDrawData();
    const Stencil stencil = font_stencil();
    for (int i = 0; i < data.CmdListsCount; ++i) draw_list(canvas, *data.CmdLists[i], stencil);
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
