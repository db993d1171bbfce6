#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/gfx/camera.hpp"
#include "engine/world/world.hpp"

namespace wayfare {

/// All that decides how a tile is drawn close up.
struct Surface {
    Rgb colour = 0;
    Pattern pattern = Pattern::air;
    bool wall = false;
    /// Where two grounds blend, the higher lies on the lower. At 0 it is drawn as a square.
    std::uint8_t rank = 0;

    friend bool operator==(Surface, Surface) = default;
};

/// The surfaces of a block of one level and of the tiles round it, with their places on the screen.
/// Off the map they are air.
class Scenery {
public:
    /// How far a tile's look can depend on others.
    static constexpr int reach = 5;

    /// Takes in all that shows in `pixels`. With `bridges_only`, all but the bridges are air.
    Scenery(const World& world, const Camera& camera, Rect pixels, int level, bool bridges_only);

    /// The tiles that may show in the pixels, as if on level 0.
    Rect tiles() const { return tiles_; }
    bool is_upstairs() const { return upstairs_; }
    float tile_size() const { return tile_size_; }
    Surface at(Point tile) const {
        return surfaces_[(tile.y - known_.y) * known_.width + tile.x - known_.x];
    }
    Rect pixels_of(Point tile) const {
        const int* const x = &columns_[tile.x - known_.x];
        const int* const y = &rows_[tile.y - known_.y];
        return {x[0], y[0], x[1] - x[0], y[1] - y[0]};
    }
    /// A share of a tile's width, as at least one pixel.
    int pixels_in(float share) const {
        return std::max(1, static_cast<int>(std::floor(share * tile_size_ + 0.5F)));
    }

private:
    Rect tiles_;
    Rect known_;
    bool upstairs_;
    float tile_size_;
    std::vector<Surface> surfaces_;
    std::vector<int> columns_;  // The first pixel of each.
    std::vector<int> rows_;
};

}  // namespace wayfare
