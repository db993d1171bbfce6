#include "app/panels/widgets/icons.hpp"

#include <imgui.h>

#include "app/panels/widgets/widgets.hpp"

namespace wayfare::ui {
namespace {

/// Draws on a square that runs from -8 to 8 both ways.
struct IconPen {
    using Spots = std::initializer_list<Spot>;

    ImDrawList& list;
    Spot centre;
    float unit;
    ImU32 colour;

    ImVec2 place(Spot spot) const { return {centre.x + spot.x * unit, centre.y + spot.y * unit}; }
    void trace(Spots spots) const {
        for (const Spot spot : spots) list.PathLineTo(place(spot));
    }
    void stroke(Spots spots) const {
        trace(spots);
        list.PathStroke(colour, ImDrawFlags_None, 1.5F * unit);
    }
    void loop(Spots spots) const {
        trace(spots);
        list.PathStroke(colour, ImDrawFlags_Closed, 1.5F * unit);
    }
    /// The corners go clockwise.
    void solid(Spots spots) const {
        trace(spots);
        list.PathFillConvex(colour);
    }
    void bar(Spot low, Spot high) const { list.AddRectFilled(place(low), place(high), colour, 1); }
    void dot(Spot at, float radius) const {
        list.AddCircleFilled(place(at), radius * unit, colour);
    }
    void circle(Spot at, float radius) const {
        list.AddCircle(place(at), radius * unit, colour, 0, 1.5F * unit);
    }
};

void draw_tool_icon(Icon icon, const IconPen& pen) {
    switch (icon) {
        case Icon::brush:
            pen.solid({{6.5F, -8}, {8, -6.5F}, {0.5F, 2.5F}, {-2.5F, -0.5F}});
            pen.dot({-3.6F, 3.6F}, 2.9F);
            return pen.solid({{-6.4F, 3}, {-3, 6.4F}, {-8, 8}});
        case Icon::line:
            pen.dot({-6, 6}, 2.2F);
            pen.dot({6, -6}, 2.2F);
            return pen.stroke({{-6, 6}, {6, -6}});
        case Icon::rectangle:
            return pen.loop({{-7, -5.5F}, {7, -5.5F}, {7, 5.5F}, {-7, 5.5F}});
        case Icon::fill:
            pen.loop({{-2, -6}, {4, 0}, {-2, 6}, {-8, 0}});
            pen.solid({{-8, 0}, {4, 0}, {-2, 6}});
            pen.solid({{6, 1}, {7.8F, 5}, {4.2F, 5}});
            return pen.dot({6, 5.5F}, 2);
        case Icon::price:
            pen.loop({{-7, -7}, {0, -7}, {7.5F, 0.5F}, {0.5F, 7.5F}, {-7, 0}});
            return pen.dot({-3, -3}, 1.7F);
        case Icon::eraser:
            pen.loop({{2, -7}, {7.5F, -1.5F}, {-1, 7}, {-3.5F, 7}, {-7.5F, 2.5F}});
            pen.solid({{2, -7}, {7.5F, -1.5F}, {2, 4}, {-3.5F, -1.5F}});
            return pen.stroke({{-1, 7}, {7, 7}});
        case Icon::picker:
            pen.loop({{0.5F, -3.5F}, {3.5F, -0.5F}, {-3.5F, 6}, {-7, 7}, {-6, 3.5F}});
            pen.stroke({{-1, -5.5F}, {5.5F, 1}});
            return pen.dot({4.6F, -4.6F}, 3.2F);
        case Icon::area:
            for (const Spot corner : {Spot{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}) {
                pen.stroke({{corner.x, corner.y * 0.55F}, corner, {corner.x * 0.55F, corner.y}});
                const Spot side{(corner.x - corner.y) / 2, (corner.x + corner.y) / 2};
                pen.stroke(
                    {side + Spot{side.y, side.x} * 0.22F, side - Spot{side.y, side.x} * 0.22F});
            }
            return;
        case Icon::spawn:
            pen.dot({-2, -3.5F}, 3.2F);
            pen.solid({{-5, 1.5F}, {1, 1.5F}, {4, 7.5F}, {-8, 7.5F}});
            pen.stroke({{6, -6}, {6, 0}});
            return pen.stroke({{3, -3}, {9, -3}});
        case Icon::select:
            pen.solid({{-5, -8}, {6.5F, 2}, {-5, 6}});
            return pen.solid({{-1.5F, 2}, {1, 1}, {4, 7}, {1.5F, 8}});
        case Icon::flag:
            pen.stroke({{-5, -8}, {-5, 8}});
            return pen.solid({{-5, -8}, {7.5F, -3.5F}, {-5, 1}});
        case Icon::pin:
            pen.circle({0, -3}, 4.2F);
            return pen.solid({{-4.2F, 0}, {4.2F, 0}, {0, 8}});
        case Icon::route:
            pen.dot({-6, 6}, 2.2F);
            pen.dot({6, -6}, 2.2F);
            return pen.stroke({{-6, 6}, {-4, -2}, {4, 2}, {6, -6}});
        case Icon::arrow:
            pen.stroke({{-7.5F, 0}, {2, 0}});
            return pen.solid({{1, -5.5F}, {8, 0}, {1, 5.5F}});
        case Icon::link:
            pen.circle({-4.5F, 4.5F}, 3);
            pen.circle({4.5F, -4.5F}, 3);
            return pen.stroke({{-2.4F, 2.4F}, {2.4F, -2.4F}});
        case Icon::room:
            return pen.stroke({{-2, 7}, {-7, 7}, {-7, -7}, {7, -7}, {7, 7}, {3, 7}, {-1, 2.5F}});
        case Icon::stairs:
            return pen.stroke(
                {{-8, 7}, {-3, 7}, {-3, 2.3F}, {2, 2.3F}, {2, -2.3F}, {7, -2.3F}, {7, -7}});
        case Icon::bridge:
            pen.bar({-8, -5}, {8, -2.5F});
            return pen.stroke({{-6.5F, 6.5F},
                               {-5.5F, 1.5F},
                               {-2.5F, -1},
                               {2.5F, -1},
                               {5.5F, 1.5F},
                               {6.5F, 6.5F}});
        case Icon::spawner:
            pen.circle({-4, 0}, 4);
            pen.dot({-4, 0}, 1.6F);
            pen.dot({3.2F, 0}, 1.4F);
            return pen.dot({7.2F, 0}, 1.4F);
        case Icon::toll:
            pen.loop({{0, -7}, {7.5F, 6.5F}, {-7.5F, 6.5F}});
            pen.stroke({{0, -2}, {0, 2}});
            return pen.dot({0, 4.2F}, 1);
        case Icon::door:
            pen.loop({{-5, -7.5F}, {5, -7.5F}, {5, 7.5F}, {-5, 7.5F}});
            return pen.dot({1.8F, 0.5F}, 1.4F);
        default:
            pen.circle({0, 0}, 6.5F);
            return pen.dot({0, 0}, 2.4F);
    }
}

void draw_editing_icon(Icon icon, const IconPen& pen) {
    const float way = icon == Icon::rotate_left ? -1 : 1;
    switch (icon) {
        case Icon::flip_horizontally:
            pen.solid({{-2, -7}, {-2, 6}, {-8, 6}});
            return pen.loop({{2.5F, -5}, {7.5F, 5.3F}, {2.5F, 5.3F}});
        case Icon::flip_vertically:
            pen.solid({{-7, -2}, {6, -8}, {6, -2}});
            return pen.loop({{-5, 2.5F}, {5.3F, 2.5F}, {5.3F, 7.5F}});
        case Icon::rotate_left:
        case Icon::rotate_right:
            pen.stroke({{5.5F * way, 3.5F},
                        {2 * way, 6.5F},
                        {-2.5F * way, 6.3F},
                        {-6 * way, 3},
                        {-6.3F * way, -2},
                        {-3 * way, -5.8F},
                        {2 * way, -6},
                        {6 * way, -2.5F}});
            return pen.stroke({{6.5F * way, -7.5F}, {6.5F * way, -2}, {1 * way, -2}});
        case Icon::cut:
            for (const float side : {-1.0F, 1.0F}) {
                pen.circle({4.5F * side, 5}, 2.6F);
                pen.stroke({{3 * side, 3}, {-4.5F * side, -8}});
            }
            return;
        case Icon::copy:
            pen.loop({{-3, -3}, {7, -3}, {7, 7}, {-3, 7}});
            return pen.stroke({{-7, 4}, {-7, -7}, {4, -7}});
        default:
            pen.stroke({{-7, -4.5F}, {7, -4.5F}});
            pen.stroke({{-2.5F, -7.3F}, {2.5F, -7.3F}});
            return pen.stroke({{-5, -4}, {-4, 7}, {4, 7}, {5, -4}});
    }
}

void draw_control_icon(Icon icon, const IconPen& pen) {
    const float way = icon == Icon::redo ? -1 : 1;
    switch (icon) {
        case Icon::play:
            return pen.solid({{-4.5F, -6.5F}, {6.5F, 0}, {-4.5F, 6.5F}});
        case Icon::pause:
            pen.bar({-5, -6}, {-1.5F, 6});
            return pen.bar({1.5F, -6}, {5, 6});
        case Icon::step:
            pen.solid({{-5.5F, -6}, {3, 0}, {-5.5F, 6}});
            return pen.bar({3.5F, -6}, {6, 6});
        case Icon::step_back:
            pen.solid({{5.5F, -6}, {5.5F, 6}, {-3, 0}});
            return pen.bar({-6, -6}, {-3.5F, 6});
        case Icon::to_start:
            pen.solid({{0, -6}, {0, 6}, {-8, 0}});
            return pen.solid({{7, -6}, {7, 6}, {-1, 0}});
        case Icon::to_end:
            pen.solid({{0, -6}, {8, 0}, {0, 6}});
            return pen.solid({{-7, -6}, {1, 0}, {-7, 6}});
        case Icon::record:
            return pen.dot({0, 0}, 6);
        case Icon::stop:
            return pen.bar({-5.5F, -5.5F}, {5.5F, 5.5F});
        case Icon::undo:
        case Icon::redo:
            pen.stroke({{-3 * way, -7}, {-7 * way, -3}, {-3 * way, 1}});
            return pen.stroke({{-7 * way, -3},
                               {3 * way, -3},
                               {6 * way, -1},
                               {7 * way, 1.5F},
                               {6 * way, 4},
                               {3 * way, 6},
                               {-2 * way, 6}});
        case Icon::fit:
            for (const Spot corner : {Spot{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}) {
                pen.stroke({{corner.x, corner.y / 3}, corner, {corner.x / 3, corner.y}});
            }
            return;
        case Icon::more:
            for (const float x : {-6.0F, 0.0F, 6.0F}) pen.dot({x, 0}, 1.8F);
            return;
        case Icon::panel:
            pen.loop({{-7.5F, -6}, {7.5F, -6}, {7.5F, 6}, {-7.5F, 6}});
            return pen.bar({1.5F, -6}, {7.5F, 6});
        case Icon::plus:
            pen.stroke({{0, -6}, {0, 6}});
            return pen.stroke({{-6, 0}, {6, 0}});
        case Icon::close:
            pen.stroke({{-5, -5}, {5, 5}});
            return pen.stroke({{-5, 5}, {5, -5}});
        case Icon::folder:
            pen.bar({-8, -6.5F}, {-1, -3});
            return pen.bar({-8, -4}, {8, 6.5F});
        default:
            return pen.loop({{-5.5F, -7}, {1.5F, -7}, {5.5F, -3}, {5.5F, 7}, {-5.5F, 7}});
    }
}

}  // namespace

void draw_icon(Icon icon, Spot centre, float size, Ink ink) {
    const IconPen pen{*ImGui::GetWindowDrawList(), centre, size / 16,
                      ImGui::GetColorU32(packed(ink))};
    if (icon < Icon::play) {
        draw_tool_icon(icon, pen);
    } else if (icon >= Icon::flip_horizontally) {
        draw_editing_icon(icon, pen);
    } else {
        draw_control_icon(icon, pen);
    }
}

}  // namespace wayfare::ui
