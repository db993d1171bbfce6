#pragma once

#include <cstdint>

#include "engine/world/palette.hpp"

namespace wayfare {

/// A colour on the screen, as 0xRRGGBB.
using Rgb = std::uint32_t;

constexpr Rgb to_rgb(Colour colour) {
    return Rgb{colour.red} << 16 | Rgb{colour.green} << 8 | colour.blue;
}

/// `over` laid on `under`, with an opacity from 0 to 256.
constexpr Rgb mix(Rgb under, Rgb over, std::uint32_t opacity) {
    const auto channels = [&](Rgb mask) {
        return ((under & mask) * (256 - opacity) + (over & mask) * opacity) >> 8 & mask;
    };
    return channels(0xff00ff) | channels(0x00ff00);
}

constexpr Rgb mean(Rgb a, Rgb b) {
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f);
}

constexpr Rgb lighter(Rgb colour, std::uint32_t by) {
    return mix(colour, 0xffffff, by);
}

constexpr Rgb darker(Rgb colour, std::uint32_t by) {
    return mix(colour, 0x000000, by);
}

constexpr bool is_light(Rgb colour) {
    return (colour >> 16) * 3 + (colour >> 8 & 255) * 6 + (colour & 255) > 1300;
}

/// A colour to draw with. The default one draws nothing.
struct Ink {
    constexpr Ink() = default;
    /// `alpha` is from 0 to 1.
    constexpr Ink(Rgb colour, double alpha = 1)
        : rgb(colour), opacity(static_cast<std::uint32_t>(alpha * 256)) {}

    Rgb rgb = 0;
    std::uint32_t opacity = 0;  ///< From 0 to 256.
};

/// The colours of the interface, and of what it draws on the map.
namespace colours {

inline constexpr Rgb backdrop = 0x14171c;
inline constexpr Rgb panel = 0x1e222a;
inline constexpr Rgb control = 0x2d333e;
inline constexpr Rgb text = 0xe4e7ec;
inline constexpr Rgb quiet = 0x98a1b0;
inline constexpr Rgb accent = 0xf2b84b;
inline constexpr Rgb good = 0x6fd08c;
inline constexpr Rgb bad = 0xf2706b;
inline constexpr Rgb white = 0xffffff;
inline constexpr Rgb open_tile = 0x7df3ff;
inline constexpr Rgb closed_tile = 0x4a4fe0;
inline constexpr Rgb route = 0xff5fa2;

}  // namespace colours

/// From purple at 0, through red, to pale yellow at 1, so that more is always brighter.
constexpr Rgb heat_colour(double heat) {
    constexpr Rgb cool = 0x7a2bb8;
    constexpr Rgb warm = 0xff4d2e;
    constexpr Rgb hot = 0xfff3a0;
    const auto along = static_cast<std::uint32_t>(heat * 512);
    return along < 256 ? mix(cool, warm, along) : mix(warm, hot, along - 256);
}
}  // namespace wayfare
