#include "app/panels/tuning_features.hpp"

#include <imgui.h>

#include <utility>

#include "app/panels/features.hpp"

namespace wayfare {

void add_tuning_features(Editor& editor) {
    add_route_panel(editor);
    add_kind_panel(editor);
    add_crowd_panel(editor);
    add_sweep_panel(editor);
    add_recording_panel(editor);
}

bool ui::settling_slider(Words label, double& value, Range range, Words tip) {
    // Callers pass the settled value at each frame, so the one being dragged is kept here.
    static std::pair<ImGuiID, double> held;
    const ImGuiID id = ImGui::GetID(label.c_str());
    if (held.first == id) value = held.second;
    slider(label, value, range, tip);
    if (ImGui::IsItemActive()) {
        held = {id, value};
    } else if (held.first == id) {
        held = {};
    }
    return ImGui::IsItemDeactivatedAfterEdit();
}

}  // namespace wayfare
