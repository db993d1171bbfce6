#pragma once

#include <algorithm>
#include <optional>

#include "app/editor/document.hpp"
#include "engine/gfx/camera.hpp"

namespace wayfare {

/// Which part of the map is seen, and where in the window. It keeps the camera on the map.
class View : public Observer {
public:
    explicit View(const Document& document) : document_(document) {}

    /// It looks into the first pane.
    const Camera& camera() const { return camera_; }
    /// The pixels that all panes share.
    Rect area() const { return area_; }
    bool is_split() const { return camera_.viewport.width < area_.width; }
    /// Whether it keeps to the first selected agent.
    bool follows() const { return follows_; }

    /// Fits these tiles into the view at the next frame, and turns to their level.
    void show(Rect tiles);
    void show_all() { wanted_ = map().bounds(); }
    /// The same for a block of so many tiles, with no margin.
    void show_around(Location centre, double columns, double rows);
    void look_at(Location place);
    void go_to_level(int level);
    void pan(Spot by) { camera_.pan(by); }
    /// Keeps the place under `about` where it is.
    void zoom_to(double zoom, Spot about);
    void set_follows(bool follows) { follows_ = follows; }

    void set_area(Rect area) { area_ = area; }
    /// So many pixels at the top are hidden, and are left out when tiles are fitted.
    void set_covered(int height) { covered_ = height; }
    /// Aims the camera into a pane, once a frame.
    void lay_out(Rect pane);

    void command_issued(const Command& command) override;
    void scene_opened() override;

private:
    const TileMap& map() const { return document_.simulation().world().map; }
    double allowed(double zoom) const;
    void keep_to_levels() { camera_.level = std::clamp(camera_.level, 0, map().levels() - 1); }

    const Document& document_;
    Camera camera_;
    Rect area_;
    int covered_ = 0;
    std::optional<Rect> wanted_;
    std::optional<Location> wanted_size_;  // In tiles, about the camera's centre.
    bool follows_ = false;
    std::optional<int> removed_level_;  // The one that was shown, until the user turns to another.
};

}  // namespace wayfare
