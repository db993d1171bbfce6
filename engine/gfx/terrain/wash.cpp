#include "engine/gfx/terrain/wash.hpp"

#include <cmath>

namespace wayfare {
namespace {

/// One channel of a blend, as the W3C's Compositing and Blending defines it. All are from 0 to 1.
double blend_channel(Blend blend, double top, double back) {
    switch (blend) {
        case Blend::normal:
            return top;
        case Blend::add:
            return std::min(top + back, 1.0);
        case Blend::multiply:
            return top * back;
        case Blend::screen:
            return top + back - top * back;
        case Blend::overlay:
            return back <= 0.5 ? 2 * top * back : 1 - 2 * (1 - top) * (1 - back);
        case Blend::darken:
            return std::min(top, back);
        case Blend::lighten:
            return std::max(top, back);
        case Blend::colour_dodge:
            return std::min(back / std::max(1 - top, 1e-9), 1.0);
        case Blend::colour_burn:
            return 1 - std::min((1 - back) / std::max(top, 1e-9), 1.0);
        case Blend::hard_light:
            return top <= 0.5 ? 2 * top * back : 1 - 2 * (1 - top) * (1 - back);
        case Blend::soft_light: {
            if (top <= 0.5) return back - (1 - 2 * top) * back * (1 - back);
            const double lit =
                back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
            return back + (2 * top - 1) * (lit - back);
        }
        case Blend::difference:
            return std::abs(top - back);
        case Blend::exclusion:
            return top + back - 2 * top * back;
    }
    return top;
}

}  // namespace

std::uint32_t Wash::blended(std::uint32_t over, Rgb under) const {
    const std::uint32_t alpha = over >> 24;
    if (alpha == 0) return 0;
    std::uint32_t result = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        const double top = std::min((over >> shift & 255) / static_cast<double>(alpha), 1.0);
        const double back = (under >> shift & 255) / 255.0;
        result |= static_cast<std::uint32_t>(std::lround(blend_channel(blend_, top, back) * alpha))
                  << shift;
    }
    return result;
}

}  // namespace wayfare
