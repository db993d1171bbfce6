#pragma once

#include <cstdint>

#include "engine/gfx/map_painter.hpp"
#include "engine/study/tile_pages.hpp"
#include "pathing/search/observer.hpp"

namespace wayfare {

namespace colours {

/// From afar, where a search's closed tiles are tinted and not dotted.
inline constexpr Rgb closed_area = 0x8fb8ff;

}  // namespace colours

enum class Mark : std::uint8_t { none, open, closed };

/// The open and closed tiles of a search that it observes. It takes memory only where they are.
class SearchMarks : public pathing::SearchObserver {
public:
    /// Forgets all marks, for a search on `map`.
    void reset(Rect map) {
        marks_ = TilePages<Mark>(map);
        map_height_ = map.height;
    }

    void opened(const pathing::SearchNode& node) override { marks_[node.tile] = Mark::open; }
    void expanded(const pathing::SearchNode& node) override { marks_[node.tile] = Mark::closed; }

    void draw(const MapPainter& painter) const;

private:
    TilePages<Mark> marks_;
    int map_height_ = 0;
};

}  // namespace wayfare
