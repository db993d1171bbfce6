#pragma once

#include <array>
#include <vector>

#include "pathing/navigate/orders/near_flood.hpp"
#include "pathing/navigate/orders/threats.hpp"

namespace wayfare::pathing::detail {

/// The way out from every tile near some threats, for all agents of a kind that flee them.
///
/// One flood from the threats says how far each tile is from them. Cut into bands, it also says how
/// wide their front would be on reaching a tile. Where that is narrow, as in an alley or a corner,
/// there is no room to dodge. So a *refuge* is a tile that is far enough, and where the front is
/// wide. The flood goes on down any narrow way, to see whether it opens out.
///
/// A second flood runs back from the refuges. It gives each tile its *lead*: how far ahead of the
/// threats an agent that starts there can stay, all the way to a refuge. The way with the best lead
/// swings wide of them, and never enters a dead end, since it would have to come out again.
class Escapes {
public:
    /// `speed_ratio` is the threats' speed over that of those who flee, who stop `margin` tiles
    /// farther off than they must. It uses `flood` for as long as it lasts.
    Escapes(const Grid& grid, const Threats& threats, double speed_ratio, double margin,
            NearFlood& flood);

    /// It starts at `tile`, and is no longer if there is nowhere better. With no refuge in reach it
    /// leads to any safe tile, or else as far from the threats as it can.
    std::vector<Point> way_from(Point tile);

    std::int64_t work() const { return work_; }

private:
    /// Which tiles a way may end on.
    enum Aim : std::uint8_t { refuge, safe_tile, any_tile, aim_count };

    struct Mark {
        bool is_near = false;  ///< Whether an agent would not stop here.
        bool is_cut = false;   ///< Whether the flood did not go on from here.
        int band = -1;
        int front = 0;  ///< How many tiles of its band are joined to it.
    };
    /// For each node: the next on its way, or one of these.
    static constexpr int way_ends = -1;
    static constexpr int no_way = -2;

    void seed(const Threats& threats, double margin);
    void spread(Distance horizon);
    void measure_fronts(std::span<const int> band);
    bool may_end_on(int node, Aim aim) const;
    std::vector<int> ways_to(Aim aim);

    const Grid& grid_;
    NearFlood& flood_;
    double speed_ratio_;
    std::vector<Mark> marks_;  // By node.
    int wide_front_ = 0;
    double usual_cost_ = 1;
    std::array<std::vector<int>, aim_count> next_;
    std::int64_t work_ = 0;
};

}  // namespace wayfare::pathing::detail
