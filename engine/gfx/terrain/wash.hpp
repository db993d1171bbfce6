#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/gfx/ink.hpp"
#include "engine/world/artwork.hpp"

namespace wayfare {

/// Lays the pixels of a layer of art over those below, with the layer's opacity, tint and blend.
class Wash {
public:
    explicit Wash(const ArtLayer& layer)
        : factors_{factor(layer, layer.tint.blue), factor(layer, layer.tint.green),
                   factor(layer, layer.tint.red), factor(layer, 255)},
          blend_(layer.blend),
          plain_(std::ranges::min(factors_) == 256 && blend_ == Blend::normal) {}

    /// Whether it leaves pixels as they are.
    bool plain() const { return plain_; }

    /// `over` is 0xAARRGGBB, with the colours multiplied by the opacity.
    void lay(std::uint32_t over, Rgb& under) const {
        if (over == 0) return;
        if (!plain_) {
            std::uint32_t washed = 0;
            for (int part = 0; part < 4; ++part) {
                washed |= ((over >> 8 * part & 255) * factors_[part] >> 8) << 8 * part;
            }
            over = blend_ == Blend::normal ? washed : blended(washed, under);
        }
        const std::uint32_t alpha = over >> 24;
        under = darker(under, alpha + (alpha > 0 ? 1 : 0)) + (over & 0xffffff);
    }

private:
    static std::uint32_t factor(const ArtLayer& layer, int channel) {
        return static_cast<std::uint32_t>(layer.opacity * channel * 256 / 255);
    }

    /// The pixel that gives the blend's result when it is laid over `under` in the normal way.
    std::uint32_t blended(std::uint32_t over, Rgb under) const;

    std::array<std::uint32_t, 4> factors_;
    Blend blend_;
    bool plain_;
};

}  // namespace wayfare
