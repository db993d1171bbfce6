#pragma once

#include <cstdint>
#include <vector>

namespace wayfare {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< Four bytes a pixel, row by row from the top.

    const std::uint8_t* pixel(int x, int y) const {
        return &rgba[4 * (std::int64_t{y} * width + x)];
    }
};

}  // namespace wayfare
