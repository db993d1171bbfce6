#pragma once

#include <optional>

#include "engine/gfx/camera.hpp"
#include "engine/gfx/terrain/art_painter.hpp"
#include "engine/world/differences.hpp"

namespace wayfare {

/// A level's art, to show in place of the terrain. Tiles that were edited are drawn over it.
struct LevelLook {
    ArtPainter* art = nullptr;        ///< Null for the terrain.
    const World* unedited = nullptr;  ///< What the art is a picture of.
    bool shows_costs = false;         ///< Whether all walls and costs are tinted too.
    std::optional<Point> floor{};     ///< A tile whose art stands in where a wall was erased.

    friend bool operator==(const LevelLook&, const LevelLook&) = default;
};

/// Shows how a world differs from its level's art, on light art and on dark. A new wall is hatched
/// and edged in red. Where a wall was erased lies the level's own floor, edged in green.
///
/// Its three steps go over the art in this order, within the canvas's clip.
class ArtEdits {
public:
    /// All must outlive it.
    ArtEdits(const LevelLook& look, const World& world, const Camera& camera);

    void lay_floors(Canvas& canvas) const;
    /// The tint of a tile.
    Ink ink_at(Point place) const;
    void mark_edges(Canvas& canvas) const;

private:
    enum class Edit { none, priced, painted, walled, opened };

    Edit edit_at(Point place) const;
    /// The tiles in the clip, if they are large enough to have more than a tint.
    Rect close_tiles(const Canvas& canvas) const;
    Canvas floor_picture() const;

    const LevelLook& look_;
    const World& world_;
    const Camera& camera_;
    Differences differences_;
    std::optional<TerrainId> outside_;
};

}  // namespace wayfare
