#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "engine/world/geometry.hpp"

namespace wayfare {

/// One kind's tolls, in hundredths. A level that has none takes no memory.
class Tolls {
public:
    explicit Tolls(Rect bounds) : bounds_(bounds) {}

    /// Every tile asked for must lie within the bounds, on some level.
    std::uint16_t at(Point tile) const {
        const auto level = levels_.find(level_of(tile));
        return level != levels_.end() ? level->second.hundredths[index_of(tile)] : 0;
    }
    void set(Point tile, std::uint16_t hundredths);

    bool empty() const { return levels_.empty(); }
    bool has_any_on(int level) const { return levels_.contains(level); }
    void clear_level(int level) { levels_.erase(level); }

    friend bool operator==(const Tolls&, const Tolls&) = default;

private:
    struct Level {
        std::vector<std::uint16_t> hundredths;
        std::int64_t tolled = 0;

        friend bool operator==(const Level&, const Level&) = default;
    };

    std::size_t index_of(Point tile) const {
        return static_cast<std::size_t>(on_level(tile, 0).y) * bounds_.width + tile.x;
    }

    Rect bounds_;
    std::map<int, Level> levels_;
};

}  // namespace wayfare
