#pragma once

#include <cstdint>
#include <vector>

#include "engine/world/geometry.hpp"

namespace wayfare {

/// Smooth gradient noise, from about -noise_range to noise_range, with features `size` tiles
/// across. Each further octave adds detail of half the size. It uses only integers, so that it is
/// the same on every machine.
int noise(std::uint64_t seed, Point tile, int size, int octaves = 1);

inline constexpr int noise_range = 4096;

/// A smooth quantity over a map, kept at every few tiles and interpolated between them.
class Field {
public:
    static constexpr int spacing = 4;

    template <typename ValueAt>
    Field(Rect map, ValueAt value_at)
        : columns_(map.width / spacing + 2), rows_(map.height / spacing + 2) {
        samples_.reserve(static_cast<std::size_t>(columns_) * rows_);
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                samples_.push_back(value_at(Point{column * spacing, row * spacing}));
            }
        }
    }

    int at(Point tile) const {
        const int* above = &samples_[tile.y / spacing * columns_ + tile.x / spacing];
        const int* below = above + columns_;
        const int x = tile.x % spacing;
        const int y = tile.y % spacing;
        return ((above[0] * (spacing - x) + above[1] * x) * (spacing - y) +
                (below[0] * (spacing - x) + below[1] * x) * y) /
               (spacing * spacing);
    }

    /// The value that `percent` of the map lies below.
    int percentile(int percent) const;

private:
    int columns_;
    int rows_;
    std::vector<int> samples_;
};

}  // namespace wayfare
