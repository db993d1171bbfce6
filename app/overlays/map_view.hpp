#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "app/editor/editor.hpp"
#include "app/overlays/agent_layer.hpp"
#include "engine/gfx/terrain/terrain_layer.hpp"

namespace wayfare {

/// Draws the map's area: the terrain, what features add, agents, markers and the minimap.

class MapView : public Feature {
public:
    explicit MapView(Editor& editor);

    void grids_closing() override;
    bool is_busy() const override { return divider_ == nullptr && !agents_.is_current(); }

    /// Shares out the editor's map area, and aims its camera at the first pane.
    void lay_out(float scale);
    /// `preview` is drawn in each pane, for the tool under the mouse.
    using Preview = std::function<void(const MapPainter&)>;
    void show(Canvas& canvas, const Preview& preview);

    /// The map's area as it is shown, without a tool's preview or the minimap.
    Canvas picture();

    /// The editor's camera, as it looks into the pane that holds a spot.
    Camera camera_at(Spot spot) const;
    /// Its viewport is empty while the minimap is hidden.
    const Camera& minimap_camera() const { return minimap_camera_; }

private:
    Camera pane_camera(Rect pane) const;
    void note_edits();
    void note_level();
    void draw_panes(Canvas& canvas, const Preview& preview, double most_terrain_ms);
    void draw_scene(const MapPainter& painter);
    void draw_minimap(Canvas& canvas);

    Editor& editor_;
    Font font_;
    float scale_ = 1;
    Feature* divider_ = nullptr;  // The feature that has split the area into panes.
    std::vector<Rect> panes_;
    std::shared_ptr<const GameLevel> level_;
    std::optional<ArtPainter> art_;
    std::optional<Point> floor_;  // A tile that is typical of the level.
    AgentLayer agents_{editor_};
    TerrainLayer terrain_;
    TerrainLayer minimap_;
    Camera minimap_camera_;
    std::optional<pathing::Version> drawn_version_;
};

}  // namespace wayfare
