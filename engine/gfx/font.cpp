#include "engine/gfx/font.hpp"

#include <stb_truetype.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {

class Font::Glyphs {
public:
    struct Glyph {
        Rect box;  // Relative to the pen on the baseline.
        float advance = 0;
        std::vector<unsigned char> coverage;
    };

    explicit Glyphs(const std::filesystem::path& file) : bytes_(read_file(file)) {
        if (stbtt_InitFont(&face_, reinterpret_cast<const unsigned char*>(bytes_.data()), 0) == 0) {
            throw FileError(file.string() + " is not a font: install Wayfare again");
        }
    }

    const Glyph& at(char letter, int size) {
        const auto [entry, is_new] = drawn_.try_emplace({size, letter});
        if (is_new) entry->second = rasterise(static_cast<unsigned char>(letter), size);
        return entry->second;
    }

private:
    Glyph rasterise(int letter, int size) const {
        const float scale = stbtt_ScaleForPixelHeight(&face_, static_cast<float>(size));
        Glyph glyph;
        int advance = 0;
        stbtt_GetCodepointHMetrics(&face_, letter, &advance, nullptr);
        glyph.advance = advance * scale;
        Rect& box = glyph.box;
        unsigned char* const bitmap = stbtt_GetCodepointBitmap(
            &face_, scale, scale, letter, &box.width, &box.height, &box.x, &box.y);
        glyph.coverage.assign(bitmap, bitmap + box.area());
        stbtt_FreeBitmap(bitmap, nullptr);
        return glyph;
    }

    std::string bytes_;
    stbtt_fontinfo face_{};
    std::map<std::pair<int, char>, Glyph> drawn_;
};

Font::Font(const std::filesystem::path& truetype) : glyphs_(std::make_unique<Glyphs>(truetype)) {}

Font::~Font() = default;

float Font::width_of(std::string_view text, int size) const {
    float width = 0;
    for (const char letter : text) width += glyphs_->at(letter, size).advance;
    return width;
}

void Font::draw(Canvas& canvas, Spot start, std::string_view text, int size, Ink ink) const {
    Spot pen = start + Spot{0.5F, size * 0.3F + 0.5F};
    for (const char letter : text) {
        const Glyphs::Glyph& glyph = glyphs_->at(letter, size);
        const Point corner = pixel_at(pen) + Point{glyph.box.x, glyph.box.y};
        const Rect area =
            intersection({corner.x, corner.y, glyph.box.width, glyph.box.height}, canvas.clip());
        for (int y = area.y; y < area.bottom(); ++y) {
            const unsigned char* const coverage = &glyph.coverage[(y - corner.y) * glyph.box.width];
            for (int x = area.x; x < area.right(); ++x) {
                Rgb& pixel = canvas.row(y)[x];
                pixel = mix(pixel, ink.rgb, coverage[x - corner.x] * ink.opacity / 255);
            }
        }
        pen.x += glyph.advance;
    }
}

}  // namespace wayfare
