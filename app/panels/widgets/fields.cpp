// The widgets that hold a value.

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"

namespace wayfare::ui {
namespace {

float share_of(double value, Range range) {
    const auto along = [&](double number) {
        return range.logarithmic ? std::log(std::max(number, 1e-3)) : number;
    };
    const double length = along(range.high) - along(range.low);
    if (length <= 0) return 0;
    return static_cast<float>(std::clamp((along(value) - along(range.low)) / length, 0.0, 1.0));
}

bool option_row(const Option& option, bool chosen) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const OnlyIf available(chosen ? std::nullopt : option.refusal);
    const bool picked = ImGui::Selectable("##option", chosen);
    ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text),
                                        option.name.c_str());
    explain(option.name, option.tip);
    return picked;
}

}  // namespace

bool typing() {
    return ImGui::GetIO().WantTextInput;
}

std::string field(Words label) {
    if (!label.empty()) {
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", label.c_str());
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), std::round(em() * 7.1F)));
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    return "##" + label;
}

bool checkbox(Words label, bool& value, Words tip) {
    const bool changed = ImGui::Checkbox(label.c_str(), &value);
    explain(label, tip);
    return changed;
}

bool slider(Words label, double& value, Range range, Words tip) {
    const std::string id = field(label);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    const float rounding = ImGui::GetStyle().FrameRounding;
    // A bar that fills, in place of a handle that would hide the number.
    const float filled = low.x + rounding + (size.x - rounding) * share_of(value, range);
    list.AddRectFilled(low, {low.x + size.x, low.y + size.y}, ImGui::GetColorU32(ImGuiCol_FrameBg),
                       rounding);
    list.AddRectFilled(low, {filled, low.y + size.y}, ImGui::GetColorU32(ImGuiCol_SliderGrab),
                       rounding);
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(part, 0U);
    }
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}) {
        ImGui::PushStyleColor(part, packed({colours::white, 0.08}));
    }
    const bool changed = ImGui::SliderScalar(
        id.c_str(), ImGuiDataType_Double, &value, &range.low, &range.high, range.format,
        ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopStyleColor(5);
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

bool settling_slider(Words label, double& value, Range range, Words tip) {
    // Callers pass the settled value at each frame, so the one being dragged is kept here.
    static std::pair<ImGuiID, double> held;
    const ImGuiID id = ImGui::GetID(label.c_str());
    if (held.first == id) value = held.second;
    slider(label, value, range, tip);
    if (ImGui::IsItemActive()) {
        held = {id, value};
    } else if (held.first == id) {
        held.first = 0;
    }
    return ImGui::IsItemDeactivatedAfterEdit();
}

bool number_field(Words label, int& value, int low, int high, Words tip) {
    const bool changed =
        ImGui::InputInt(field(label).c_str(), &value, 0, 0, ImGuiInputTextFlags_AutoSelectAll);
    value = std::clamp(value, low, high);
    explain(label, tip);
    return changed;
}

void map_size_fields(int& width, int& height) {
    const int most = platform::limits().new_map_side;
    const std::string tip = "In tiles, up to " + std::to_string(most) + ".";
    number_field("Width", width, 1, most, tip);
    number_field("Height", height, 1, most, tip);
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
        typed.first = 0;
    }
    const bool finished = ImGui::IsItemDeactivatedAfterEdit();
    explain(label, tip);
    return finished;
}

void name_field(std::string& name) {
    std::string typed = name;
    if (text_field("Name", typed, "What it is called, here and in scripts.")) name = typed;
}

void ticks_slider(Words label, int& ticks, Words tip) {
    double seconds = static_cast<double>(ticks) / ticks_per_second;
    if (slider(label, seconds, {0.1, 120, "%.1f s", true}, tip))
        ticks = static_cast<int>(std::lround(seconds * ticks_per_second));
}

bool colour_field(Words label, Colour& colour, Words tip) {
    std::array<float, 3> shares{colour.red / 255.0F, colour.green / 255.0F, colour.blue / 255.0F};
    const bool changed =
        ImGui::ColorEdit3(field(label).c_str(), shares.data(),
                          ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                              ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop);
    explain(label, tip);
    const auto level = [&](int i) {
        return static_cast<std::uint8_t>(std::lround(shares[i] * 255));
    };
    if (changed) colour = {level(0), level(1), level(2)};
    return changed;
}

bool choice(Words label, int& chosen, std::span<const Option> options, Words tip) {
    const int before = chosen;
    const bool known = chosen >= 0 && chosen < std::ssize(options);
    const bool open =
        ImGui::BeginCombo(field(label).c_str(), known ? options[chosen].name.c_str() : "",
                          ImGuiComboFlags_HeightLarge);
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

bool kind_choice(Words label, KindId& chosen, std::span<const Kind> kinds, Words tip) {
    std::vector<Option> options;
    options.reserve(kinds.size());
    for (const Kind& kind : kinds) options.push_back({kind.name});
    int place = chosen < kinds.size() ? chosen : 0;
    const bool changed = choice(label, place, options, tip);
    chosen = static_cast<KindId>(place);
    return changed;
}

}  // namespace wayfare::ui
