#include "app/editor/view.hpp"

#include <algorithm>
#include <utility>

namespace wayfare {

void View::show(Rect tiles) {
    wanted_ = on_level(tiles, 0);
    go_to_level(level_of(tiles));
}

void View::show_around(Location centre, double columns, double rows) {
    wanted_.reset();
    wanted_size_ = {columns, rows};
    camera_.centre = centre;
}

void View::look_at(Location place) {
    camera_.look_at(place);
    keep_to_levels();
}

void View::go_to_level(int level) {
    follows_ = false;
    removed_level_.reset();
    camera_.level = level;
    keep_to_levels();
}

void View::zoom_to(double zoom, Spot about) {
    camera_.zoom_about(about, allowed(zoom));
}

double View::allowed(double zoom) const {
    return std::clamp(zoom, camera_.zoom_to_fit(map().bounds()) / 2, Camera::nearest_zoom);
}

void View::lay_out(Rect pane) {
    camera_.viewport = pane;
    if (const auto size = std::exchange(wanted_size_, {}))
        camera_.zoom = allowed(std::min(pane.width / size->x, pane.height / size->y));
    if (const auto tiles = std::exchange(wanted_, {})) {
        const int covered = is_split() ? 0 : std::min(covered_, pane.height / 2);
        camera_.viewport.height -= covered;
        camera_.fit(*tiles);
        camera_.viewport = pane;
        camera_.pan({0, covered / 2.0F});
    }
    camera_.keep_within(map().bounds());
}

void View::command_issued(const Command& command) {
    if (const auto* const resize = std::get_if<command::Resize>(&command))
        camera_.centre = {camera_.centre.x - resize->area.x, camera_.centre.y - resize->area.y};
    // Undo shows a level again, or all that is on it would seem not to have come back.
    if (camera_.level == map().levels() && !removed_level_) removed_level_ = camera_.level;
    if (is_one_of<command::AddLevel>(command) && removed_level_) camera_.level = *removed_level_;
    keep_to_levels();
    if (camera_.level == removed_level_) removed_level_.reset();
}

void View::scene_opened() {
    removed_level_.reset();
    keep_to_levels();
}

}  // namespace wayfare
