#include "app/panels/widgets/widgets.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "app/panels/widgets/icons.hpp"
#include "app/panels/widgets/keyboard.hpp"
#include "app/panels/widgets/theme.hpp"

namespace wayfare::ui {
namespace {

constexpr double tooltip_delay = 0.45;

/// Like the rest of ImGui's state, there is one of these for the program.
struct Attention {
    Rect hovered;
    double hovered_since = 0;
    int hovered_frame = 0;
    std::vector<NamedControl> controls;
    std::string why_disabled;  // Within an OnlyIf.
};

Attention& attention() {
    static Attention state;
    return state;
}

Rect last_item() {
    const Point low = pixel_at({ImGui::GetItemRectMin().x, ImGui::GetItemRectMin().y});
    const Point size = pixel_at({ImGui::GetItemRectSize().x, ImGui::GetItemRectSize().y});
    return {low.x, low.y, size.x, size.y};
}

bool has_rested_on(Rect item) {
    Attention& state = attention();
    const int last_frame = std::exchange(state.hovered_frame, ImGui::GetFrameCount());
    if (std::exchange(state.hovered, item) != item || last_frame + 1 < state.hovered_frame) {
        state.hovered_since = ImGui::GetTime();
    }
    // Once a control is used, its tooltip would only cover the outcome.
    if (ImGui::IsAnyMouseDown()) state.hovered_since = std::numeric_limits<double>::infinity();
    return ImGui::GetTime() - state.hovered_since > tooltip_delay;
}

void write_on_right(Words words) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(words.c_str()).x;
    if (spare < 0) return ImGui::NewLine(), text(words);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + spare);
    ImGui::TextUnformatted(words.c_str());
}

}  // namespace

float em() {
    return ImGui::GetFontSize();
}

std::uint32_t packed(Ink ink) {
    return IM_COL32(ink.rgb >> 16, ink.rgb >> 8 & 255, ink.rgb & 255, std::min(ink.opacity, 255U));
}

Rgb colour_of(Tone tone) {
    return std::array{colours::quiet, colours::good, colours::accent,
                      colours::bad}[static_cast<std::size_t>(tone)];
}

std::string grouped(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3) {
        digits.insert(at, ",");
    }
    return digits;
}

OnlyIf::OnlyIf(bool available, Words why_not) : outer_reason_(attention().why_disabled) {
    ImGui::BeginDisabled(!available);
    if (!available) attention().why_disabled = why_not;
}

OnlyIf::~OnlyIf() {
    attention().why_disabled = std::move(outer_reason_);
    ImGui::EndDisabled();
}

void explain(Words name, Words tip) {
    draw_cursor();
    const Rect item = last_item();
    if (ImGui::IsItemVisible()) attention().controls.push_back({name, item});
    if (tip.empty() && attention().why_disabled.empty()) return;
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || !has_rested_on(item)) return;
    const InTypeface body(Typeface::body);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em() * 0.7F, em() * 0.5F});
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em() * 20);
    if (Words reason = attention().why_disabled; !reason.empty())
        ImGui::TextColored(ImColor(packed(colours::accent)), "Not available: %s", reason.c_str());
    if (!tip.empty()) ImGui::TextUnformatted(tip.c_str());
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

std::vector<NamedControl> take_controls() {
    return std::exchange(attention().controls, {});
}

void heading(Words title) {
    if (ImGui::GetCursorPosY() > em()) ImGui::Dummy({0, em() * 0.3F});
    const InTypeface strong(Typeface::strong);
    text(title, colours::white);
}

bool section(Words title, Words tip, bool open_at_first) {
    ImGui::PushID(title.c_str());
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("open");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    const bool open = storage.GetBool(id, open_at_first) != bare_button("fold", {size.x, size.y});
    storage.SetBool(id, open);
    ImGui::PopID();

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = packed(open || ImGui::IsItemHovered() ? colours::white : colours::quiet);
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + 1}, packed(colours::control));
    const ImVec2 middle{corner.x + size.x - em() / 2, corner.y + size.y * 0.62F};
    for (const float along : {-1.0F, 0.0F, 1.0F}) {
        const Spot step = Spot{along, 0.5F - std::abs(along)} * (em() / 4);
        list.PathLineTo({middle.x + (open ? step.x : step.y), middle.y + (open ? step.y : step.x)});
    }
    list.PathStroke(colour, ImDrawFlags_None, em() / 11);
    const InTypeface strong(Typeface::strong);
    list.AddText({corner.x, middle.y - em() / 2}, colour, title.c_str());
    explain(title, tip);
    return open;
}

void text(Words words, Rgb colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, packed(colour));
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(words.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void note(Words words, Tone tone) {
    const InTypeface small(Typeface::small);
    text(words, colour_of(tone));
}

void readout(Words label, Words value, Words tip) {
    ImGui::BeginGroup();
    ImGui::TextDisabled("%s", label.c_str());
    write_on_right(value);
    ImGui::EndGroup();
    explain(label, tip);
}

void progress(double share, Words words, Words tip) {
    ImGui::BeginGroup();
    note(words);
    ImGui::ProgressBar(static_cast<float>(share), {-FLT_MIN, em() * 0.35F}, "");
    ImGui::EndGroup();
    explain("Progress", tip);
}

void legend(std::span<const Swatch> swatches) {
    const InTypeface small(Typeface::small);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const Swatch& swatch : swatches) {
        const float width = 1.2F * em() + ImGui::CalcTextSize(swatch.words.c_str()).x;
        if (&swatch != swatches.data()) {
            ImGui::SameLine(0, em());
            if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
        }
        const ImVec2 at = ImGui::GetCursorScreenPos();
        ImGui::Dummy({width, em()});
        list.AddRectFilled({at.x, at.y + 0.1F * em()}, {at.x + 0.85F * em(), at.y + 0.95F * em()},
                           packed(swatch.colour), 2);
        if (swatch.dot)
            list.AddCircleFilled({at.x + 0.43F * em(), at.y + 0.53F * em()}, 0.22F * em(),
                                 packed(*swatch.dot));
        list.AddText({at.x + 1.2F * em(), at.y}, packed(colours::quiet), swatch.words.c_str());
        explain("Key to " + swatch.words, swatch.tip);
    }
}

void same_line() {
    ImGui::SameLine();
}

void second_column() {
    ImGui::SameLine(ImGui::GetCursorPosX() + shared_width(2) + ImGui::GetStyle().ItemSpacing.x);
}

float shared_width(int count) {
    const float gaps = ImGui::GetStyle().ItemSpacing.x * (count - 1);
    return std::floor((ImGui::GetContentRegionAvail().x - gaps) / count);
}

bool button(Words label, Words tip, ButtonLook look) {
    if (look.primary) {
        ImGui::PushStyleColor(ImGuiCol_Text, packed(colours::backdrop));
        ImGui::PushStyleColor(ImGuiCol_Button, packed(colours::accent));
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(lighter(colours::accent, 50)));
        ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(darker(colours::accent, 30)));
    }
    ImGui::BeginDisabled(!look.enabled);
    const bool pressed = ImGui::Button(label.c_str(), {look.width, 0});
    ImGui::EndDisabled();
    if (look.primary) ImGui::PopStyleColor(4);
    explain(label, tip);
    const bool is_usable = look.enabled && attention().why_disabled.empty();
    return pressed || (look.primary && is_usable && enter_answers());
}

bool bare_button(Words id, Spot size) {
#if IMGUI_VERSION_NUM < 19140
    return ImGui::InvisibleButton(id.c_str(), {size.x, size.y});
#else
    return ImGui::InvisibleButton(id.c_str(), {size.x, size.y}, ImGuiButtonFlags_EnableNav);
#endif
}

bool icon_button(Icon icon, Words name, Words tip, bool chosen, bool enabled) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::BeginDisabled(!enabled);
    const bool pressed = bare_button(name, {side, side});
    if (chosen || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, {corner.x + side, corner.y + side},
            packed(chosen ? colours::accent : lighter(colours::control, 18)),
            ImGui::GetStyle().FrameRounding);
    }
    draw_icon(icon, {corner.x + side / 2, corner.y + side / 2}, side * 0.54F,
              chosen ? colours::backdrop : colours::text);
    ImGui::EndDisabled();
    explain(name, tip);
    return pressed;
}

bool menu_item(Words label, Words keys, Words tip, bool enabled, bool ticked) {
    // ImGui would hide whatever follows ## in a name that the user gave.
    std::string shown = label;
    for (std::size_t at = 0; (at = shown.find("##", at)) != std::string::npos;)
        shown.insert(++at, " ");
    const bool pressed = ImGui::MenuItem(shown.c_str(), keys.c_str(), ticked, enabled);
    explain(label, tip);
    return pressed;
}

bool begin_menu(Words label) {
    // A menu that is too long scrolls. Otherwise it would open under the mouse, and take the click.
    ImGui::SetNextWindowSizeConstraints({0, 0},
                                        {FLT_MAX, ImGui::GetIO().DisplaySize.y - 2.8F * em()});
    const bool open = ImGui::BeginMenu(label.c_str());
    if (!open) explain(label, "");
    return open;
}

void plot(Words label, Words latest, std::span<const float> values, float least_top, Words tip) {
    readout(label, latest, tip);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em() * 3.6F};
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, {low.x + size.x, low.y + size.y}, packed(colours::backdrop));
    float top = least_top;
    for (const float value : values) top = std::max(top, value);
    const float width = size.x / static_cast<float>(std::max<std::size_t>(values.size(), 1));
    for (std::size_t i = 0; i < values.size(); ++i) {
        const float left = low.x + width * static_cast<float>(i);
        list.AddRectFilled({left, low.y + size.y * (1 - values[i] / top)},
                           {left + width, low.y + size.y},
                           packed(mix(colours::backdrop, colours::accent, 150)));
    }
    const InTypeface small(Typeface::small);
    list.AddText({low.x + em() / 3, low.y + em() / 6}, packed(colours::text),
                 grouped(std::lround(std::ceil(top))).c_str());
    explain(label + " plot", tip);
}

}  // namespace wayfare::ui
