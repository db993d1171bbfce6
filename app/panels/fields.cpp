// The widgets that hold a value.

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/panels/widgets.hpp"

namespace wayfare::ui {
namespace {

bool option_row(const Option& option, bool chosen) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::BeginDisabled(option.refusal && !chosen);
    const bool picked = ImGui::Selectable("##option", chosen);
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text),
                                        option.name.c_str());
    ImGui::EndDisabled();
    explain(option.name, option.refusal ? "Not available: " + *option.refusal : option.tip);
    return picked;
}

}  // namespace

bool typing() {
    return ImGui::GetIO().WantTextInput;
}

std::string field(Words label) {
    if (!label.empty()) {
        const float start = ImGui::GetCursorPosX();
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", label.c_str());
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + std::round(em() * 6.2F)));
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    return "##" + label;
}

bool checkbox(Words label, bool& value, Words tip) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, std::round(em() / 8)});
    const bool changed = ImGui::Checkbox(label.c_str(), &value);
    ImGui::PopStyleVar();
    explain(label, tip);
    return changed;
}

bool slider(Words label, double& value, Range range, Words tip) {
    const bool changed = ImGui::SliderScalar(
        field(label).c_str(), ImGuiDataType_Double, &value, &range.low, &range.high, range.format,
        ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    explain(label, tip);
    return changed;
}

bool slider(Words label, int& value, Range range, Words tip) {
    double number = value;
    if (std::string_view(range.format) == Range{}.format) range.format = "%.0f";
    slider(label, number, range, tip);
    const int before = std::exchange(value, static_cast<int>(std::lround(number)));
    return value != before;
}

bool number_field(Words label, int& value, int low, int high, Words tip) {
    const bool changed = ImGui::InputInt(field(label).c_str(), &value, 0, 0);
    value = std::clamp(value, low, high);
    explain(label, tip);
    return changed;
}

bool text_field(Words label, std::string& value, Words tip) {
    // Callers pass a fresh copy at each frame, so what was typed is kept here until it is finished.
    static std::pair<ImGuiID, std::string> typed;
    const std::string id = field(label);
    const ImGuiID key = ImGui::GetID(id.c_str());
    if (typed.first == key) value = typed.second;
    ImGui::InputText(id.c_str(), &value);
    if (ImGui::IsItemActive()) {
        typed = {key, value};
    } else if (typed.first == key) {
        typed = {};
    }
    const bool finished = ImGui::IsItemDeactivatedAfterEdit();
    explain(label, tip);
    return finished;
}

bool colour_field(Words label, Colour& colour, Words tip) {
    std::array<float, 3> shares{colour.red / 255.0F, colour.green / 255.0F, colour.blue / 255.0F};
    const bool changed =
        ImGui::ColorEdit3(field(label).c_str(), shares.data(),
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                              ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop);
    explain(label, tip);
    const auto level = [&](int i) { return static_cast<std::uint8_t>(std::lround(shares[i] * 255)); };
    if (changed) colour = {level(0), level(1), level(2)};
    return changed;
}

bool choice(Words label, int& chosen, std::span<const Option> options, Words tip) {
    const int before = chosen;
    const bool known = chosen >= 0 && chosen < std::ssize(options);
    const bool open = ImGui::BeginCombo(
        field(label).c_str(), known ? options[chosen].name.c_str() : "", ImGuiComboFlags_HeightLarge);
    if (open) {
        for (int i = 0; i < std::ssize(options); ++i) {
            ImGui::PushID(i);
            if (option_row(options[i], i == before)) chosen = i;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    } else {
        explain(label, tip);
    }
    return chosen != before;
}

}  // namespace wayfare::ui
