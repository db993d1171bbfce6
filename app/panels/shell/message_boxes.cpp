#include "app/panels/shell/message_boxes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "app/panels/shell/region.hpp"

namespace wayfare {
namespace {

void toasts(const Messages& messages, Rect area) {
    Spot at{area.x + area.width / 2.0F, area.bottom() - 3.4F * ui::em()};
    int number = 0;
    for (const Toast& toast : messages.toasts()) {
        const float most = std::clamp(area.width * 0.9F, 16 * ui::em(), 34 * ui::em());
        const float width = ImGui::CalcTextSize(toast.text.c_str()).x + 2 * ui::em();
        ui::begin_card(fmt::format("toast {}", number++), at, {0.5F, 1}, std::min(width, most),
                       false);
        ui::text(toast.text, toast.tone == Tone::plain ? colours::text : ui::colour_of(toast.tone));
        at.y -= ImGui::GetWindowHeight() + ui::em() / 2;
        ui::end_card();
    }
}

/// Returns the place of the answer, once there is one.
std::optional<std::size_t> dialog_content(const Dialog& dialog) {
    ui::heading(dialog.title);
    if (dialog.body) return dialog.body() ? std::optional(0) : std::nullopt;
    if (dialog.progress) {
        ui::progress(dialog.progress(), "Just a moment",
                     "The open map stays as it is until this is done.");
        return std::nullopt;
    }
    for (const std::string& words : dialog.paragraphs) ui::text(words);
    ImGui::Spacing();
    const float width = ui::shared_width(std::max(static_cast<int>(dialog.answers.size()), 2));
    std::optional<std::size_t> given;
    for (std::size_t place = 0; place < dialog.answers.size(); ++place) {
        if (place > 0) ui::same_line();
        if (ui::button(dialog.answers[place].label, dialog.answers[place].tip,
                       {.width = width, .primary = place == 0}))
            given = place;
    }
    return given;
}

void first_dialog(Messages& messages) {
    const char* const id = "dialog";
    const Dialog* const dialog = messages.dialog();
    if (dialog != nullptr && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
    if (!ImGui::IsPopupOpen(id)) return;

    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width =
        std::min((dialog != nullptr ? dialog->width : 1) * ui::em(), screen.x * 0.95F);
    ImGui::SetNextWindowPos({screen.x / 2, screen.y * 0.48F}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y * 0.95F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(pixels_in(1.3F), pixels_in(1)));
    const bool showing = ImGui::BeginPopupModal(
        id, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    if (!showing) return;
    const std::optional<std::size_t> answer =
        dialog != nullptr ? dialog_content(*dialog) : std::nullopt;
    if (dialog == nullptr || answer) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (answer) messages.answer(*answer);
}

}  // namespace

void lay_out_messages(Editor& editor) {
    toasts(editor.messages(), editor.view().area());
    first_dialog(editor.messages());
}

}  // namespace wayfare
