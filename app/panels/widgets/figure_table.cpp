#include "app/panels/widgets/figure_table.hpp"

#include <imgui.h>

#include <cmath>

#include "app/panels/widgets/theme.hpp"

namespace wayfare::ui {
namespace {

/// Writes a cell of the row that is the last widget.
void write_figure(Words words, float left, float right, bool flush_left, Rgb colour) {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const float margin = em() * 0.3F;
    const float top = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - size.y) / 2;
    ImGui::GetWindowDrawList()->AddText({flush_left ? left + margin : right - margin - size.x, top},
                                        packed(colour), words.c_str());
}

/// The words, or as many of their letters as fit before an ellipsis.
std::string shortened(Words words, float room) {
    if (ImGui::CalcTextSize(words.c_str()).x <= room) return words;
    const char* end = nullptr;
    ImGui::GetFont()->CalcTextSizeA(em(), room - ImGui::CalcTextSize("...").x, 0, words.c_str(),
                                    nullptr, &end);
    return std::string(words.c_str(), end) + "...";
}

void close_up_rows() {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

}  // namespace

float figure_row_height() {
    return std::floor(em() * 1.45F);
}

void figure_headings(std::span<const FigureColumn> columns) {
    const float height = figure_row_height();
    const InTypeface small(Typeface::small);
    const float width = ImGui::GetContentRegionAvail().x;
    float begins_at = 0;
    for (const auto& [name, tip, ends_at] : columns) {
        if (begins_at > 0) ImGui::SameLine(0, 0);
        ImGui::Dummy({width * (ends_at - begins_at), height});
        write_figure(name, ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().x, begins_at == 0,
                     colours::quiet);
        explain(name, tip);
        begins_at = ends_at;
    }
}

bool figure_row(Words name, std::span<const FigureColumn> columns,
                std::span<const std::string> cells, Words tip, Rgb colour, bool chosen) {
    close_up_rows();
    const float width = ImGui::GetContentRegionAvail().x;
    const bool clicked = bare_button(name, {width, figure_row_height()});
    if (chosen || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  packed(colours::control),
                                                  ImGui::GetStyle().FrameRounding);
    }
    const float left = ImGui::GetItemRectMin().x;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const bool is_name = i == 0 && cells.size() > 1;
        // A name has all the room up to the first figure.
        const auto room = [&] {
            return width * columns[1].ends_at - ImGui::CalcTextSize(cells[1].c_str()).x - em();
        };
        write_figure(is_name ? shortened(cells[i], room()) : cells[i], left,
                     left + width * columns[i].ends_at, i == 0, colour);
    }
    explain(name, tip);
    return clicked;
}

}  // namespace wayfare::ui
