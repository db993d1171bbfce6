// The boxes that float over the map.

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "app/panels/widgets/keyboard.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare::ui {

void begin_card(Words id, Spot at, Spot pivot, float width, bool takes_mouse) {
    // In a small window it is moved, and scrolls, so that all of it can be reached.
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float top = 2.4F * em();
    ImGuiWindowFlags flags = takes_mouse ? 0 : ImGuiWindowFlags_NoInputs;
    if (const ImGuiWindow* const window = ImGui::FindWindowByName(id.c_str())) {
        if (window->Size.y < screen.y - top - 1) flags |= ImGuiWindowFlags_NoScrollbar;
        const auto within = [](float place, float size, float share, float low, float high) {
            return std::max(low + size * share, std::min(place, high - size * (1 - share)));
        };
        at = {within(at.x, window->Size.x, pivot.x, 0, screen.x),
              within(at.y, window->Size.y, pivot.y, top, screen.y)};
    }
    ImGui::SetNextWindowPos({at.x, at.y}, ImGuiCond_Always, {pivot.x, pivot.y});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : screen.x, screen.y - top});
    ImGui::Begin(id.c_str(), nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing |
                     flags);
    if (takes_mouse) offer_to_keyboard();
}

void begin_card_clear_of(Words id, const View& view, std::span<const Rect> tiles, Spot usual,
                         float width) {
    // The margins leave room for the hint and the buttons of the levels.
    const Rect map = view.area();
    const Spot low = Spot(map.x, map.y) + Spot{0.8F, 4} * em();
    const Spot high = Spot(map.right(), map.bottom()) - Spot{4, 0.8F} * em();
    const ImGuiWindow* const card = ImGui::FindWindowByName(id.c_str());
    // Unless it stands on the bottom edge it hangs by its top, so that its controls stay under the
    // mouse when it grows. It rises only if it would be too long.
    const auto pivot_at = [](Spot share) { return Spot{share.x, std::floor(share.y)}; };
    const auto spot_at = [&](Spot share) {
        const float below = card != nullptr ? card->Size.y * (1 - pivot_at(share).y) : 0;
        return Spot{std::lerp(low.x, high.x, share.x),
                    std::min(std::lerp(low.y, high.y, share.y), high.y - below)};
    };
    const std::array<Spot, 7> places{
        {usual, {1, 0.25F}, {0, 0.25F}, {0, 1}, {0, 0}, {1, 0}, {0.5F, 1}}};

    int& place = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID(id.c_str()));
    if (card == nullptr || !card->WasActive) place = 0;
    const auto covered_at = [&](int candidate) {
        const Spot share = places[candidate];
        const Spot pivot = pivot_at(share);
        const Point corner =
            pixel_at(spot_at(share) - Spot{card->Size.x * pivot.x, card->Size.y * pivot.y});
        const Point size = pixel_at({card->Size.x, card->Size.y});
        const Rect box = Rect{corner.x, corner.y, size.x, size.y}.grown(static_cast<int>(em()));
        std::int64_t covered = 0;
        for (const Rect block : tiles) {
            if (!block.empty())
                covered += intersection(box, view.camera().pixels_of(block).grown(1)).area();
        }
        return covered;
    };
    // It stays where it is for as long as it can, and never leaves from under a drag of its own.
    if (card != nullptr && GImGui->ActiveIdWindow != card) {
        for (int other = 0; other < std::ssize(places); ++other) {
            if (covered_at(other) < covered_at(place)) place = other;
        }
    }
    begin_card(id, spot_at(places[place]), pivot_at(places[place]), width);
}

void end_card() {
    ImGui::End();
}

}  // namespace wayfare::ui
