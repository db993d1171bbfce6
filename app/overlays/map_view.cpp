#include "app/overlays/map_view.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "app/overlays/overlays.hpp"
#include "app/platform/platform.hpp"
#include "engine/formats/levels/off_floor.hpp"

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
    : editor_(editor), font_(platform::assets_folder() / "fonts/Roboto-Medium.ttf") {}

void MapView::grids_closing() {
    agents_.forget();
    terrain_ = {};
    minimap_ = {};
    drawn_version_.reset();
}

void MapView::lay_out(float scale) {
    scale_ = scale;
    divider_ = nullptr;
    for (const auto& feature : editor_.features()) {
        if (feature->panes() > 0) divider_ = feature.get();
    }
    const Rect area = editor_.view().area();
    const Rect map = editor_.world().map.bounds();
    panes_ = split_into_panes(area, divider_ != nullptr ? divider_->panes() : 1,
                              static_cast<int>(4 * scale));
    View& view = editor_.view();
    if (view.follows() && !editor_.selection().empty())
        view.look_at(agents_.place_of(editor_.selection().first()));
    view.lay_out(panes_.front());
    const Camera& camera = view.camera();

    minimap_camera_ = {};
    const bool all_in_view =
        intersection(on_level(camera.tiles_in(camera.viewport), 0), map) == map;
    if (!editor_.preferences().show_minimap || all_in_view || divider_ != nullptr) return;
    const double zoom = std::min(170.0 * scale, std::min(area.width, area.height) / 4.0) /
                        std::max(map.width, map.height);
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
    Camera camera = editor_.view().camera();
    camera.viewport = pane;
    return camera;
}

Camera MapView::camera_at(Spot spot) const {
    for (const Rect pane : panes_) {
        if (pane.contains(pixel_at(spot))) return pane_camera(pane);
    }
    return editor_.view().camera();
}

void MapView::note_edits() {
    const Simulation& simulation = editor_.simulation();
    for (const pathing::Change& change :
         simulation.world_changes_since(drawn_version_.value_or(simulation.world_version()))) {
        terrain_.invalidate(change.area);
        minimap_.invalidate(change.area);
    }
    drawn_version_ = simulation.world_version();
}

void MapView::note_level() {
    const auto level = editor_.document().level() ? editor_.document().level()->content : nullptr;
    if (level != level_) {
        level_ = level;
        art_.reset();
        if (level && !level->art.empty()) art_.emplace(level->art, level->unedited.map.bounds());
        floor_ = art_ ? typical_floor(*level) : std::nullopt;
        terrain_ = {};
        minimap_ = {};
    }
    const Preferences& preferences = editor_.preferences();
    const LevelLook look = art_ && preferences.show_art ? LevelLook{&*art_, &level_->unedited,
                                                                    preferences.show_walls, floor_}
                                                        : LevelLook{};
    terrain_.show(look);
    minimap_.show(look);
}

void MapView::show(Canvas& canvas, const Preview& preview) {
    constexpr double most_terrain_ms = 2;
    draw_panes(canvas, preview, most_terrain_ms);
    if (!minimap_camera_.viewport.empty()) draw_minimap(canvas);
}

Canvas MapView::picture() {
    const Rect area = editor_.view().area();
    Canvas screen(area.right(), area.bottom());
    draw_panes(screen, {}, std::numeric_limits<double>::infinity());
    Canvas cropped(area.width, area.height);
    cropped.copy(screen, area, {0, 0});
    return cropped;
}

void MapView::draw_panes(Canvas& canvas, const Preview& preview, double most_terrain_ms) {
    note_edits();
    note_level();
    if (panes_.size() > 1) canvas.fill(editor_.view().area(), colours::panel);
    for (int pane = 0; pane < std::ssize(panes_); ++pane) {
        const MapPainter painter(canvas, pane_camera(panes_[pane]), font_,
                                 editor_.world().map.bounds(), scale_);
        terrain_.draw(canvas, painter.camera(), editor_.world(), most_terrain_ms);
        draw_passages(painter, editor_.world(), editor_.simulation().ticks());
        if (divider_ != nullptr) {
            divider_->draw_pane(painter, pane);
        } else {
            draw_scene(painter);
        }
        if (preview) preview(painter);
        draw_markers(painter, editor_.annotations());
    }
}

void MapView::draw_scene(const MapPainter& painter) {
    for (const auto& feature : editor_.features()) feature->draw_ground(painter);
    if (editor_.preferences().show_costs) draw_costs(painter, editor_.world());
    draw_selected_routes(painter, editor_.simulation(), editor_.selection().ids());
    agents_.draw(painter);
    draw_selected_aims(painter, editor_.simulation(), editor_.selection().ids());
    for (const auto& feature : editor_.features()) feature->draw(painter);
}

void MapView::draw_minimap(Canvas& canvas) {
    const int border = static_cast<int>(3 * scale_);
    canvas.set_clip(editor_.view().area());
    canvas.outline(minimap_camera_.viewport.grown(border), border, colours::panel);
    const MapPainter painter(canvas, minimap_camera_, font_, editor_.world().map.bounds(), scale_);
    minimap_.draw(canvas, minimap_camera_, editor_.world());
    const Rect seen = intersection(
        editor_.view().camera().tiles_in(editor_.view().camera().viewport), painter.visible());
    painter.outline(seen, 4, {colours::backdrop, 0.5});
    painter.outline(seen, 2, colours::white);
}

}  // namespace wayfare
