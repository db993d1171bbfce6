#include "engine/world/noise.hpp"

#include <algorithm>
#include <array>

#include "engine/world/random.hpp"

namespace wayfare {
namespace {

constexpr int fraction_bits = 12;
constexpr int whole = 1 << fraction_bits;

int eased(int share) {
    return (share * share >> fraction_bits) * (3 * whole - 2 * share) >> fraction_bits;
}

int blended(int from, int to, int share) {
    return from + ((to - from) * share >> fraction_bits);
}

int octave(std::uint64_t seed, Point tile, int size) {
    // Each octave's lattice is shifted, or they would all be zero at the same tiles.
    const std::int64_t x = std::int64_t{tile.x} * whole / size + static_cast<int>(seed % whole);
    const std::int64_t y = std::int64_t{tile.y} * whole / size + static_cast<int>(seed >> 52);
    const int across = static_cast<int>(x & (whole - 1));
    const int down = static_cast<int>(y & (whole - 1));
    const auto slope = [&](int right, int lower) {
        static constexpr std::array<Point, 8> gradients{
            {{12, 5}, {5, 12}, {-5, 12}, {-12, 5}, {-12, -5}, {-5, -12}, {5, -12}, {12, -5}}};
        const std::int64_t corner =
            ((y >> fraction_bits) + lower) * (std::int64_t{1} << 32) + (x >> fraction_bits) + right;
        const Point gradient = gradients[scramble(seed + corner) % gradients.size()];
        return (gradient.x * (across - right * whole) + gradient.y * (down - lower * whole)) / 10;
    };
    return blended(blended(slope(0, 0), slope(1, 0), eased(across)),
                   blended(slope(0, 1), slope(1, 1), eased(across)), eased(down));
}

}  // namespace

int noise(std::uint64_t seed, Point tile, int size, int octaves) {
    int sum = 0;
    for (int level = 0; level < octaves; ++level) {
        seed = scramble(seed + 1);
        sum += octave(seed, tile, std::max(2, size >> level)) >> level;
    }
    return sum;
}

int Field::percentile(int percent) const {
    std::vector<int> sorted = samples_;
    const auto place = sorted.begin() + (std::ssize(sorted) - 1) * percent / 100;
    std::nth_element(sorted.begin(), place, sorted.end());
    return *place;
}

}  // namespace wayfare
