#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "pathing/grid/point.hpp"

namespace wayfare::pathing::detail {

/// The ways round walls that a search has lately found, by their ends.
///
/// A wall across a road breaks a whole crowd's routes between the same two tiles. If the way round
/// is long, finding it once makes all the difference.
class Detours {
public:
    /// Empty if none is known. It may no longer be walkable.
    std::vector<Point> between(Point from, Point to) const {
        if (const auto known = kept_.find({from, to}); known != kept_.end()) return known->second;
        const auto back = kept_.find({to, from});
        if (back == kept_.end()) return {};
        return {back->second.rbegin(), back->second.rend()};
    }

    void add(const std::vector<Point>& detour) {
        constexpr std::size_t most_tiles = 32'768;
        if (tiles_ > most_tiles) *this = {};
        tiles_ += detour.size();
        kept_[{detour.front(), detour.back()}] = detour;
    }

    void archive(auto& io) {
        if (io.copied(*this)) return;
        std::vector<std::vector<Point>> detours;
        detours.reserve(kept_.size());
        for (const auto& entry : kept_) detours.push_back(entry.second);
        io(detours, tiles_);
        for (std::vector<Point>& detour : detours) {
            if (io.loading() && io.require(!detour.empty()))
                kept_[{detour.front(), detour.back()}] = detour;
        }
    }

private:
    std::map<std::pair<Point, Point>, std::vector<Point>> kept_;
    std::size_t tiles_ = 0;
};

}  // namespace wayfare::pathing::detail
