#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "app/editor/editor.hpp"
#include "engine/sim/clip.hpp"

namespace wayfare {

/// The selected block of tiles, and the clipboard.
///
/// What is pasted, moved or turned lies on the map at once, as an edit. Until any other edit, the
/// selection remembers what it covered, so that moving it on leaves no hole.
class AreaSelection : public Feature {
public:
    using Turn = void (Clip::*)();

    explicit AreaSelection(Editor& editor) : editor_(editor) {}

    /// It may reach past the map's edge.
    const std::optional<Rect>& area() const { return area_; }
    /// Selects the tiles of a block that are on the map.
    void select(Rect block);
    void clear();

    // Each of these does nothing without an area.
    void copy();
    void cut();
    void erase() { erase("Delete the area"); }
    void move(Point by, bool leaves_a_copy = false);
    /// Turns what is being pasted, or else the area about its middle.
    void turn(const std::string& name, Turn how);
    /// Makes the map the area.
    void crop();

    bool can_paste() const { return clipboard_.has_value(); }
    /// What is waiting to be put down.
    const std::optional<Clip>& pasting() const { return pasting_; }
    void begin_pasting() { pasting_ = clipboard_; }
    void stop_pasting() { pasting_.reset(); }
    void paste(Point corner);
    /// The area's content.
    Clip lifted() const;

    void update(double seconds) override;
    void grids_closing() override { clear(); }
    void command_issued(const Command& command) override {
        if (is_one_of<command::RemoveLevel>(command)) clear();
    }

private:
    /// What was last put down.
    struct Placed {
        Clip clip;
        Clip covered;
        std::vector<Command> removal;  ///< Of its links, doors and spawners.
        std::uint64_t revision;
    };

    Rect on_the_map(Rect block) const;
    bool is_placed() const { return placed_ && placed_->revision == editor_.document().revision(); }
    std::vector<Command> taking_away() const;
    void erase(const std::string& name);
    void put(const std::string& name, const std::vector<Command>& first, Clip clip, Point corner);

    Editor& editor_;
    std::optional<Rect> area_;
    std::optional<Placed> placed_;
    std::optional<Clip> clipboard_;
    std::optional<Clip> pasting_;
};

}  // namespace wayfare
