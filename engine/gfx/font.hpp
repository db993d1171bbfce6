#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// Writes numbers and short labels on the map, in ASCII.
class Font {
public:
    /// Throws FileError.
    explicit Font(const std::filesystem::path& truetype);
    ~Font();

    /// `size` is the height of a line in pixels.
    float width_of(std::string_view text, int size) const;
    /// Draws one line, with the middle of its left end at `start`.
    void draw(Canvas& canvas, Spot start, std::string_view text, int size, Ink ink) const;

private:
    class Glyphs;
    std::unique_ptr<Glyphs> glyphs_;
};

}  // namespace wayfare
