#include "engine/gfx/screenshot.hpp"

#include "engine/formats/images/image.hpp"

namespace wayfare {

void save_screenshot(const std::filesystem::path& file, const Canvas& canvas) {
    Image image{canvas.width(), canvas.height(), {}};
    image.rgba.reserve(canvas.bounds().area() * 4);
    for (const Rgb pixel : std::span(canvas.row(0), canvas.bounds().area())) {
        for (const Rgb level : {pixel >> 16, pixel >> 8, pixel, Rgb{255}}) {
            image.rgba.push_back(static_cast<std::uint8_t>(level));
        }
    }
    save_png(file, image);
}

}  // namespace wayfare
