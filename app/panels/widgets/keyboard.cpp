#include "app/panels/widgets/keyboard.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "app/panels/widgets/widgets.hpp"

namespace wayfare::ui {
namespace {

/// Like the rest of ImGui's state, there is one of these for the program.
struct Keyboard {
    bool in_widgets = false;
    bool enter = false;
    bool was_typing = false;
    int move = 0;
    std::vector<ImGuiWindow*> parts;
};

Keyboard& keyboard() {
    static Keyboard state;
    return state;
}

#if IMGUI_VERSION_NUM < 19140
bool cursor_shows() {
    return !GImGui->NavDisableHighlight;
}
void show_cursor(bool shows) {
    GImGui->NavDisableHighlight = !shows;
    GImGui->NavDisableMouseHover = shows;
}
#else
bool cursor_shows() {
    return GImGui->NavCursorVisible;
}
void show_cursor(bool shows) {
    GImGui->NavCursorVisible = GImGui->NavHighlightItemUnderNav = shows;
}
#endif

void enter_part(ImGuiWindow* window) {
    ImGui::ClearActiveID();
    ImGui::FocusWindow(window);
    GImGui->NavLayer =
        (window->Flags & ImGuiWindowFlags_MenuBar) != 0 ? ImGuiNavLayer_Menu : ImGuiNavLayer_Main;
    ImGui::NavInitWindow(window, GImGui->NavLayer == ImGuiNavLayer_Menu);
    show_cursor(true);
}

void move_among(const std::vector<ImGuiWindow*>& parts, int by) {
    const auto count = std::ssize(parts);
    const ImGuiWindow* const current =
        GImGui->NavWindow != nullptr ? GImGui->NavWindow->RootWindow : nullptr;
    const auto place =
        keyboard().in_widgets ? std::ranges::find(parts, current) - parts.begin() : count;
    // The map has its turn after the last part.
    const auto next = (place + by + count + 1) % (count + 1);
    if (next == count) return return_keyboard_to_map();
    keyboard().in_widgets = true;
    enter_part(parts[next]);
}

}  // namespace

void offer_to_keyboard() {
    keyboard().parts.push_back(ImGui::GetCurrentWindow());
}
void move_keyboard(int by) {
    keyboard().move = by;
}
void press_enter() {
    keyboard().enter = true;
}
bool has_keyboard() {
    return keyboard().in_widgets || !GImGui->OpenPopupStack.empty();
}

void return_keyboard_to_map() {
    keyboard().in_widgets = false;
    show_cursor(false);
}

bool enter_answers() {
    return keyboard().enter &&
           ImGui::GetCurrentWindow()->RootWindow == ImGui::GetTopMostPopupModal() &&
           GImGui->OpenPopupStack.size() == 1 && (!cursor_shows() || keyboard().was_typing);
}

bool escape_is_taken() {
    if (ImGui::GetTopMostPopupModal() != nullptr) return GImGui->OpenPopupStack.size() > 1;
    return !GImGui->OpenPopupStack.empty() || GImGui->ActiveId != 0;
}

void draw_cursor() {
    if (!has_keyboard() || !cursor_shows() || !ImGui::IsItemFocused()) return;
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                        packed(colours::open_tile), ImGui::GetStyle().FrameRounding,
                                        0, em() / 7);
}

void begin_frame_with_keyboard() {
    ImGuiIO& io = ImGui::GetIO();

    keyboard().was_typing = io.WantTextInput;
    io.ConfigFlags &= ~ImGuiConfigFlags_NavEnableKeyboard;
    if (has_keyboard()) io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
#if IMGUI_VERSION_NUM < 18700
    // In this release only Space presses a button.
    if (keyboard().enter && has_keyboard() && cursor_shows() && !io.WantTextInput)
        io.NavInputs[ImGuiNavInput_Activate] = 1;
#endif
    ImGui::NewFrame();
    if (const int by = std::exchange(keyboard().move, 0); by != 0) move_among(keyboard().parts, by);
    keyboard().parts.clear();
}

void end_keyboard_frame() {
    keyboard().enter = false;
    if (!has_keyboard() || ImGui::IsAnyMouseDown()) return_keyboard_to_map();
}

}  // namespace wayfare::ui
