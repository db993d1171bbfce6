#pragma once

#include <imgui.h>

#include "app/panels/widgets/widgets.hpp"

namespace wayfare {

inline int pixels_in(float ems) {
    return static_cast<int>(ems * ui::em());
}

/// Begins a fixed part of the window. `padding` is in lines of text.
inline void begin_region(const char* name, Rect area, Spot padding,
                         ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar) {
    ImGui::SetNextWindowPos(ImVec2(area.x, area.y));
    ImGui::SetNextWindowSize(ImVec2(area.width, area.height));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                        ImVec2(pixels_in(padding.x), pixels_in(padding.y)));
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
}

}  // namespace wayfare
