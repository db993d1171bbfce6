#include "app/panels/widgets/theme.hpp"

#include <imgui.h>

#include <array>
#include <cmath>
#include <cstring>

#include "app/panels/widgets/widgets.hpp"
#include "app/platform/platform.hpp"
#include "engine/formats/disk.hpp"

namespace wayfare::ui {
namespace {

/// Adds a font for the letters of `ranges`, or with `merge` fills the gaps of the last one.
void add_font(const char* name, float size, const ImWchar* ranges, bool merge) {
    const std::string bytes = read_file(platform::assets_folder() / "fonts" / name);
    void* const kept_by_imgui = std::memcpy(IM_ALLOC(bytes.size()), bytes.data(), bytes.size());
    ImFontConfig config;
    config.MergeMode = merge;
    config.OversampleH = merge ? 1 : 3;
    config.RasterizerMultiply = 1.15F;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(kept_by_imgui, static_cast<int>(bytes.size()),
                                               std::round(size), &config, ranges);
}

/// In the order of Typeface.
void add_fonts(float scale) {
    static constexpr std::array<ImWchar, 5> western{0x20, 0x17f, 0x2010, 0x2026, 0};
    static constexpr std::array<ImWchar, 7> others{0x180,  0x10ff, 0x1e00, 0x22ff,
                                                   0xfffd, 0xfffd, 0};
    for (const float size : {16.0F, 14.0F}) {
        add_font("Roboto-Regular.ttf", size * scale, western.data(), false);
        add_font("DejaVuSans.ttf", size * scale, others.data(), true);
    }
    add_font("Roboto-Medium.ttf", 16 * scale, western.data(), false);
}

void set_colours(ImGuiStyle& style) {
    const auto set = [&](Ink ink, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImColor(packed(ink));
    };
    set(colours::text, {ImGuiCol_Text});
    set(colours::quiet, {ImGuiCol_TextDisabled});
    set(colours::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    set(lighter(colours::panel, 6), {ImGuiCol_PopupBg});
    set(colours::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TableHeaderBg,
                           ImGuiCol_Separator, ImGuiCol_TableBorderLight});
    set(lighter(colours::control, 18),
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header,
         ImGuiCol_Border, ImGuiCol_ScrollbarGrab, ImGuiCol_TableBorderStrong});
    set(lighter(colours::control, 32),
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive,
         ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(colours::accent, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotLinesHovered});
    set(mix(colours::control, colours::accent, 100),
        {ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg});
    set(mix(colours::control, colours::accent, 160), {ImGuiCol_SliderGrabActive});
    set({}, {ImGuiCol_ScrollbarBg});
#if IMGUI_VERSION_NUM < 19140
    set(colours::open_tile, {ImGuiCol_NavHighlight});
#else
    set(colours::open_tile, {ImGuiCol_NavCursor});
#endif
    set({colours::backdrop, 0.6}, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply_theme(float scale) {
    add_fonts(scale);
    ImGuiStyle& style = ImGui::GetStyle();
    set_colours(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 7};
    style.ItemInnerSpacing = {7, 4};
    style.WindowMinSize = {8, 8};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.ChildRounding = 5;
    style.PopupRounding = style.WindowRounding = 7;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 10;
    style.DisabledAlpha = 0.4F;
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(scale);
}

InTypeface::InTypeface(Typeface typeface) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(typeface)]);
}

InTypeface::~InTypeface() {
    ImGui::PopFont();
}

}  // namespace wayfare::ui
