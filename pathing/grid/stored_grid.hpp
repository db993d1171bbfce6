#pragma once

#include <array>
#include <map>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/grid.hpp"

namespace wayfare::pathing::detail {

/// The version of packs and snapshots that this release writes.
inline constexpr int newest_version = 2;

/// What some whole rows of a grid were given.
struct StoredTiles {
    /// Tiles that follow one another, row by row and level by level, and are alike.
    struct Run {
        std::uint32_t length = 0;
        std::uint16_t hundredths = 0;
        std::uint8_t bars = 0;  ///< See Tiles::barred.
        Sight sight = Sight::usual;
    };

    /// The same for an amount that each tile has.
    struct Amounts {
        std::uint32_t length = 0;
        std::uint16_t hundredths = 0;
    };

    std::vector<Run> runs{};
    /// Tolls, congestion and the costs of breaking. One that is 0 everywhere may be empty.
    std::array<std::vector<Amounts>, 3> layers{};

    void archive(Archive& io, int version);
};

/// All that a grid was given, as packs and snapshots hold it.
struct StoredGrid {
    Extent map;
    Movement movement;
    int body_width = 1;
    std::vector<Link> links;
    std::vector<Door> doors;
    Cost rubble{1};
    StoredTiles tiles{};
    std::map<Point, double> listed_tolls{};  ///< As version 1 has them.

    /// In the layout of a version of packs and snapshots.
    void archive(Archive& io, int version);

    /// Why no grid can become this.
    std::optional<std::string> refusal() const;
    /// See Grid::is_flat().
    bool is_flat() const;
};

}  // namespace wayfare::pathing::detail
