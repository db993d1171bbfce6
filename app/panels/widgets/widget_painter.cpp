#include "app/panels/widgets/widget_painter.hpp"

#include <imgui.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <string_view>
#include <utility>

#include "app/panels/widgets/widgets.hpp"
#include "engine/gfx/mesh.hpp"
#include "engine/world/random.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {
namespace {

constexpr int band_height = 24;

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

Rect clip_of(const ImDrawCmd& command) {
    const Point first = pixel_at({command.ClipRect.x, command.ClipRect.y});
    const Point last = pixel_at({command.ClipRect.z, command.ClipRect.w});
    return {first.x, first.y, last.x - first.x, last.y - first.y};
}

/// Calls `triangle` with the corners of each and the pixels that it may touch, and `picture` with
/// each picture and its clip, in the order that they are drawn.
void for_each_piece(auto triangle, auto picture) {
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int number = 0; number < data.CmdListsCount; ++number) {
        const ImDrawList& list = *data.CmdLists[number];
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const Rect clip = clip_of(command);
            if (command.UserCallback != nullptr)
                picture(*static_cast<const PlacedPicture*>(command.UserCallbackData), clip);
            const auto corner = [&](unsigned i) {
                return list.VtxBuffer
                    .Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + i]];
            };
            for (unsigned i = 0; i < command.ElemCount; i += 3) {
                const std::array corners{corner(i), corner(i + 1), corner(i + 2)};
                const auto [left, right] =
                    std::minmax({corners[0].pos.x, corners[1].pos.x, corners[2].pos.x});
                const auto [top, bottom] =
                    std::minmax({corners[0].pos.y, corners[1].pos.y, corners[2].pos.y});
                const Point low = pixel_at({left, top});
                triangle(corners, intersection({low.x, low.y, static_cast<int>(right - left) + 2,
                                                static_cast<int>(bottom - top) + 2},
                                               clip));
            }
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

std::vector<Rect> WidgetPainter::stale_areas(Rect screen, Rect map) {
    if (std::exchange(map_, map) != map) forget();
    std::vector<std::uint64_t> bands((screen.height + band_height - 1) / band_height, 1);
    for_each_piece(
        [&](const std::array<ImDrawVert, 3>& corners, Rect pixels) {
            pixels = intersection(pixels, screen);
            if (pixels.empty() || intersection(pixels, map) == pixels) return;
            const std::string_view bytes(reinterpret_cast<const char*>(corners.data()),
                                         sizeof(corners));
            const std::uint64_t hash = std::hash<std::string_view>{}(bytes) + pixels.area();
            for (int band = pixels.y / band_height; band * band_height < pixels.bottom(); ++band)
                bands[band] = scramble(bands[band] + hash);
        },
        [&](const PlacedPicture& /*picture*/, Rect /*clip*/) { forget(); });

    const std::vector<std::uint64_t> before = std::exchange(bands_, bands);
    if (before.size() != bands.size()) return {screen};
    std::vector<Rect> stale{intersection(map, screen)};
    for (int band = 0; band < std::ssize(bands); ++band) {
        const int first = band;
        while (band < std::ssize(bands) && bands[band] != before[band]) ++band;
        if (band == first) continue;
        const Shape beside = shape_outside(
            intersection({0, first * band_height, screen.width, (band - first) * band_height},
                         screen),
            map);
        stale.insert(stale.end(), beside.begin(), beside.end());
    }
    return stale;
}

std::vector<Rect> WidgetPainter::paint(Canvas& canvas, Rect map) {
    const std::vector<Rect> stale = stale_areas(canvas.bounds(), map);
    const Stencil stencil = font_stencil();
    for_each_piece(
        [&](const std::array<ImDrawVert, 3>& corners, Rect pixels) {
            for (const Rect area : stale) {
                if (intersection(area, pixels).empty()) continue;
                canvas.set_clip(intersection(area, pixels));
                draw_triangle(canvas,
                              {vertex_of(corners[0]), vertex_of(corners[1]), vertex_of(corners[2])},
                              stencil);
            }
        },
        [&](const PlacedPicture& placed, Rect clip) {
            canvas.set_clip(clip);
            canvas.copy(placed.picture, placed.picture.bounds(), placed.at);
        });
    placed_pictures.clear();
    return stale;
}

}  // namespace wayfare
