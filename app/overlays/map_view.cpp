#include "app/overlays/map_view.hpp"

#include <algorithm>
#include <utility>

#include "app/editor/places.hpp"
#include "app/overlays/overlays.hpp"

namespace wayfare {
namespace {

std::vector<Rect> split_into_panes(Rect area, int count, int gap) {
    const int columns = count > 1 ? 2 : 1;
    const int rows = count > 2 ? 2 : 1;
    const int width = std::max((area.width - gap * (columns - 1)) / columns, 1);
    const int height = std::max((area.height - gap * (rows - 1)) / rows, 1);
    std::vector<Rect> panes(count);
    for (int i = 0; i < count; ++i) {
        panes[i] = {area.x + i % 2 * (width + gap), area.y + i / 2 * (height + gap), width, height};
    }
    return panes;
}

}  // namespace

MapView::MapView(Editor& editor)
    : editor_(editor), font_(assets_folder() / "fonts/Roboto-Medium.ttf") {}

void MapView::scene_opened() {
    terrain_ = {};
    minimap_ = {};
    drawn_version_ = editor_.simulation().world_version();
}

void MapView::lay_out(float scale) {
    scale_ = scale;
    divider_ = nullptr;
    for (const auto& feature : editor_.features()) {
        if (feature->panes() > 0) divider_ = feature.get();
    }
    const Rect area = editor_.map_area;
    const Rect map = editor_.world().map.bounds();
    panes_ = split_into_panes(area, divider_ != nullptr ? divider_->panes() : 1,
                              static_cast<int>(4 * scale));
    Camera& camera = editor_.camera;
    camera.viewport = panes_.front();
    if (const auto tiles = std::exchange(editor_.wanted_view, {})) {
        const int covered = panes_.size() == 1 ? std::min(editor_.hint_height, area.height / 2) : 0;
        camera.viewport.height -= covered;
        camera.fit(*tiles);
        camera.viewport.height += covered;
        camera.pan({0, covered / 2.0F});
    }
    camera.keep_within(map);

    minimap_camera_ = {};
    const bool all_in_view =
        intersection(on_level(camera.tiles_in(camera.viewport), 0), map) == map;
    if (!editor_.preferences.show_minimap || all_in_view || divider_ != nullptr) return;
    const double zoom = 170.0 * scale / std::max(map.width, map.height);
    const int width = std::max(static_cast<int>(map.width * zoom), 1);
    const int height = std::max(static_cast<int>(map.height * zoom), 1);
    const int margin = static_cast<int>(14 * scale);
    minimap_camera_ = {
        {area.right() - margin - width, area.bottom() - margin - height, width, height},
        {(map.width - 1) / 2.0, (map.height - 1) / 2.0},
        zoom,
        camera.level};
}

Camera MapView::pane_camera(Rect pane) const {
    Camera camera = editor_.camera;
    camera.viewport = pane;
    return camera;
}

Camera MapView::camera_at(Spot spot) const {
    for (const Rect pane : panes_) {
        if (pane.contains(pixel_at(spot))) return pane_camera(pane);
    }
    return editor_.camera;
}

void MapView::note_edits() {
    const Simulation& simulation = editor_.simulation();
    for (const pathing::Change& change : simulation.world_changes_since(drawn_version_)) {
        terrain_.invalidate(change.area);
        minimap_.invalidate(change.area);
    }
    drawn_version_ = simulation.world_version();
}

void MapView::note_level() {
    const auto level = editor_.level ? editor_.level->content : nullptr;
    if (level != level_) {
        level_ = level;
        art_.reset();
        if (level && !level->art.empty()) art_.emplace(level->art, level->unedited.map.bounds());
        terrain_ = {};
        minimap_ = {};
    }
    const Preferences& preferences = editor_.preferences;
    const LevelLook look = art_ && preferences.show_art
                               ? LevelLook{&*art_, &level_->unedited, preferences.show_walls}
                               : LevelLook{};
    terrain_.show(look);
    minimap_.show(look);
}

void MapView::show(Canvas& canvas, const Tool& tool, bool dragging) {
    draw_panes(canvas, editor_.pointer ? &tool : nullptr, dragging);
    if (!minimap_camera_.viewport.empty()) draw_minimap(canvas);
}

Canvas MapView::picture() {
    const Rect area = editor_.map_area;
    Canvas screen(area.right(), area.bottom());
    draw_panes(screen, nullptr, false);
    Canvas cropped(area.width, area.height);
    cropped.copy(screen, area, {0, 0});
    return cropped;
}

void MapView::draw_panes(Canvas& canvas, const Tool* tool, bool dragging) {
    note_edits();
    note_level();
    if (panes_.size() > 1) canvas.fill(editor_.map_area, colours::panel);
    for (int pane = 0; pane < std::ssize(panes_); ++pane) {
        const MapPainter painter(canvas, pane_camera(panes_[pane]), font_,
                                 editor_.world().map.bounds(), scale_);
        terrain_.draw(canvas, painter.camera(), editor_.world());
        draw_passages(painter, editor_.world(), editor_.simulation().ticks());
        if (divider_ != nullptr) {
            divider_->draw_pane(painter, pane);
        } else {
            draw_scene(painter);
        }
        if (tool != nullptr) tool->preview(painter, *editor_.pointer, dragging);
        draw_markers(painter, editor_.annotations);
    }
}

void MapView::draw_scene(const MapPainter& painter) const {
    for (const auto& feature : editor_.features()) feature->draw_ground(painter);
    if (editor_.preferences.show_costs) draw_costs(painter, editor_.world());
    draw_selected_routes(painter, editor_.simulation(), editor_.selection);
    draw_agents(painter, editor_.simulation(), editor_.selection);
    for (const auto& feature : editor_.features()) feature->draw(painter);
}

void MapView::draw_minimap(Canvas& canvas) {
    const int border = static_cast<int>(3 * scale_);
    canvas.set_clip(editor_.map_area);
    canvas.outline(minimap_camera_.viewport.grown(border), border, colours::panel);
    const MapPainter painter(canvas, minimap_camera_, font_, editor_.world().map.bounds(), scale_);
    minimap_.draw(canvas, minimap_camera_, editor_.world());
    const Rect seen =
        intersection(editor_.camera.tiles_in(editor_.camera.viewport), painter.visible());
    painter.outline(seen, 4, {colours::backdrop, 0.5});
    painter.outline(seen, 2, colours::white);
}

}  // namespace wayfare
