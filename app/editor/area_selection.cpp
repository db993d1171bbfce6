#include "app/editor/area_selection.hpp"

#include <utility>

namespace wayfare {

Rect AreaSelection::on_the_map(Rect block) const {
    return intersection(block, editor_.world().map.bounds(level_of(block)));
}

void AreaSelection::select(Rect block) {
    clear();
    if (!on_the_map(block).empty()) area_ = on_the_map(block);
}

void AreaSelection::clear() {
    area_.reset();
    placed_.reset();
}

void AreaSelection::update(double /*seconds*/) {
    // After an undo, what was put down is no longer there.
    if (area_ && (level_of(*area_) != editor_.view().camera().level || (placed_ && !is_placed())))
        clear();
}

Clip AreaSelection::lifted() const {
    return is_placed() ? placed_->clip : Clip(editor_.world(), on_the_map(*area_));
}

void AreaSelection::copy() {
    if (area_) clipboard_ = lifted();
}

void AreaSelection::cut() {
    copy();
    erase("Cut");
}

void AreaSelection::erase(const std::string& name) {
    if (!area_) return;
    editor_.document().edit(name, taking_away());
    clear();
}

std::vector<Command> AreaSelection::taking_away() const {
    const Rect area = on_the_map(*area_);
    if (!is_placed()) {
        std::vector<Command> edits = removing_passages(editor_.world(), area);
        edits.emplace_back(erasing(editor_.world(), area));
        return edits;
    }
    std::vector<Command> edits =
        placed_->covered.pasting(editor_.world(), editor_.simulation().kinds(), {area.x, area.y});
    edits.insert(edits.end(), placed_->removal.begin(), placed_->removal.end());
    return edits;
}

/// Carries out `first`, and puts a clip on what that leaves.
void AreaSelection::put(const std::string& name, const std::vector<Command>& first, Clip clip,
                        Point corner) {
    const Rect area = clip.area_at(corner);
    if (on_the_map(area).empty()) return;
    std::optional<Clip> covered;
    std::vector<Command> removal;
    const auto pasting = [&] {
        covered.emplace(editor_.world(), on_the_map(area)).drop_passages();
        std::vector<Command> edits =
            clip.pasting(editor_.world(), editor_.simulation().kinds(), corner);
        for (const Command& edit : edits) {
            if (const auto* set = std::get_if<command::SetLink>(&edit))
                removal.emplace_back(command::RemoveLink{set->name});
            if (const auto* set = std::get_if<command::SetDoor>(&edit))
                removal.emplace_back(command::RemoveDoor{set->name});
            if (const auto* set = std::get_if<command::SetSpawner>(&edit))
                removal.emplace_back(command::RemoveSpawner{set->name});
        }
        return edits;
    };
    if (!editor_.document().edit(name, first, pasting)) return;
    area_ = area;
    placed_ = {std::move(clip), std::move(*covered), std::move(removal),
               editor_.document().revision()};
}

void AreaSelection::move(Point by, bool leaves_a_copy) {
    if (!area_ || by == Point{}) return;
    put(leaves_a_copy ? "Copy the area" : "Move the area",
        leaves_a_copy ? std::vector<Command>{} : taking_away(), lifted(),
        Point{area_->x, area_->y} + by);
}

void AreaSelection::turn(const std::string& name, Turn how) {
    if (pasting_) return (*pasting_.*how)();
    if (!area_) return;
    Clip clip = lifted();
    (clip.*how)();
    // Halves are rounded towards 0, so that turning back leads to the same place.
    const Rect turned = clip.area_at({});
    put(name, taking_away(), std::move(clip),
        {area_->x + (area_->width - turned.width) / 2,
         area_->y + (area_->height - turned.height) / 2});
}

void AreaSelection::paste(Point corner) {
    if (pasting_) put("Paste", {}, *std::exchange(pasting_, std::nullopt), corner);
}

void AreaSelection::crop() {
    if (area_)
        editor_.document().edit("Crop the map", {command::Resize{on_level(on_the_map(*area_), 0)}});
}

}  // namespace wayfare
