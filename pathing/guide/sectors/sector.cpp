#include "pathing/guide/sectors/sector.hpp"

#include <algorithm>
#include <memory>

#include "pathing/grid/archive.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// The distances inside a sector to eight portals at once, one in each lane of a vector.
///
/// It sweeps down the tiles and back up, lowering each from the four neighbours already passed,
/// until a sweep changes nothing. That visits each tile several times where Dijkstra's search
/// would visit it once, but it has no queue and no branch, and serves eight portals together.
class Sector::Sweeps {
public:
    static constexpr int lanes = 8;
    using Lanes = std::array<std::uint32_t, lanes>;

    /// Backward, it finds the distances from the portals.
    Sweeps(const Tiles& tiles, Rect area, Way way) : area_(area) {
        edges_.fill({no_way, no_way, no_way, no_way});
        if (tiles.has_arrows_in(area)) {
            own_edges_back_.assign(edges_.begin(), edges_.end());
            edges_back_ = own_edges_back_.data();
            for_each_tile(area, [&](Point tile) { price_one_way_edges(tiles, tile, way); });
            return;
        }
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) price_edges(tiles, {x, y});
        }
    }

    /// Finds the distances to at most eight portals, and returns how many sweeps that took.
    int solve(std::span<const Portal> portals) {
        Lanes unreached;
        unreached.fill(no_way);
        distances_.fill(unreached);
        for (std::size_t lane = 0; lane < portals.size(); ++lane) {
            distances_[cell_of(portals[lane].tile())][lane] = 0;
        }
        sweep<true>();
        int count = 2;
        while (count % 2 == 0 ? sweep<false>() : sweep<true>()) ++count;
        return count;
    }

    const Lanes& distances_at(Point tile) const { return distances_[cell_of(tile)]; }

    /// Writes the arrows of the first `count` lanes, each lane's words together.
    void write_arrows(int count, std::uint32_t* arrows) const {
        for (int word = 0; word < words; ++word) {
            Lanes packed{};
            for (int place = word * 8; place < std::min(word * 8 + 8, side * side); ++place) {
                const Lanes arrow = arrows_at((place / side + 1) * stride + place % side + 1);
                for (int lane = 0; lane < lanes; ++lane)
                    packed[lane] |= arrow[lane] << place % 8 * 4;
            }
            for (int lane = 0; lane < count; ++lane) arrows[lane * words + word] = packed[lane];
        }
    }

private:
    using Edges = std::array<std::uint32_t, 4>;

    // A ring of unreachable cells surrounds the tiles.
    static constexpr int stride = side + 2;
    // The directions to the neighbours that a downward sweep has passed.
    static constexpr std::array<int, 4> earlier{5, 7, 3, 1};

    static constexpr int offset_of(int edge) {
        return steps[earlier[edge]].y * stride + steps[earlier[edge]].x;
    }
    int cell_of(Point tile) const { return (tile.y - area_.y + 1) * stride + tile.x - area_.x + 1; }

    void price_edges(const Tiles& tiles, Point tile) {
        const Index index = tiles.index_of(tile);
#pragma GCC unroll 4
        for (int edge = 0; edge < 4; ++edge) {
            const int d = earlier[edge];
            if ((tiles.moves[index] >> d & 1U) == 0 || !area_.contains(tile + steps[d])) continue;
            edges_[cell_of(tile)][edge] = (tiles.step_cost(index, d) + unit / 2) / unit;
        }
    }

    void price_one_way_edges(const Tiles& tiles, Point tile, Way way) {
        const Index index = tiles.index_of(tile);
        for (int edge = 0; edge < 4; ++edge) {
            const int d = earlier[edge];
            if (!area_.contains(tile + steps[d])) continue;
            const auto cost =
                static_cast<std::uint32_t>((tiles.step_cost(index, d) + unit / 2) / unit);
            if (can_follow(tiles, index, d, way)) edges_[cell_of(tile)][edge] = cost;
            if (can_follow(tiles, index + tiles.offsets[d], d ^ 1, way))
                own_edges_back_[cell_of(tile)][edge] = cost;
        }
    }

    // Returns whether any distance fell.
    template <bool downwards>
    bool sweep() {
        const int first = cell_of({area_.x, area_.y});
        const int last = cell_of({area_.right() - 1, area_.bottom() - 1});
        Lanes fallen{};
        const Edges* const edges = downwards ? edges_.data() : edges_back_;
        for (int i = 0; i <= last - first; ++i) {
            const int cell = downwards ? first + i : last - i;
            const Lanes before = distances_[cell];
            Lanes least = before;
#pragma GCC unroll 4
            for (int edge = 0; edge < 4; ++edge) {
                const int other = downwards ? cell + offset_of(edge) : cell - offset_of(edge);
                const std::uint32_t cost = edges[downwards ? cell : other][edge];
                for (int lane = 0; lane < lanes; ++lane) {
                    const std::uint32_t by_other = distances_[other][lane] + cost;
                    least[lane] = by_other < least[lane] ? by_other : least[lane];
                }
            }
            for (int lane = 0; lane < lanes; ++lane) {
                fallen[lane] |= least[lane] ^ before[lane];
                distances_[cell][lane] = least[lane];
            }
        }
        return fallen != Lanes{};
    }

    Lanes arrows_at(int cell) const {
        constexpr std::uint32_t none = 8;
        const Lanes& own = distances_[cell];
        Lanes arrows;
        arrows.fill(none);
        const auto consider = [&](int other, std::uint32_t cost, std::uint32_t direction) {
            for (int lane = 0; lane < lanes; ++lane) {
                const bool leads_there = distances_[other][lane] + cost == own[lane];
                arrows[lane] = leads_there ? direction : arrows[lane];
            }
        };
#pragma GCC unroll 4
        for (int edge = 0; edge < 4; ++edge) {
            const int later = cell - offset_of(edge);
            consider(cell + offset_of(edge), edges_[cell][edge], earlier[edge]);
            consider(later, edges_back_[later][edge], earlier[edge] ^ 1);
        }
        for (int lane = 0; lane < lanes; ++lane) arrows[lane] |= own[lane] == no_way ? none : 0;
        return arrows;
    }

    Rect area_;
    alignas(32) std::array<Lanes, std::size_t{stride} * stride> distances_;
    std::array<Edges, std::size_t{stride} * stride> edges_;  // To the earlier neighbours.
    const Edges* edges_back_ = edges_.data();                // From them.
    std::vector<Edges> own_edges_back_;
};

Work Sector::build(const Tiles& tiles, Rect area, std::vector<Portal> portals) {
    constexpr Work work_with_no_portal = 50;
    area_ = area;
    portals_ = std::move(portals);
    const std::size_t count = portals_.size();
    directed_ = count > 0 && tiles.has_arrows_in(area);
    take_memory();
    const std::span costs = all_costs();
    if (count == 0) return work_with_no_portal;
    const Work work = find_ways(tiles, Way::forward);
    if (!directed_) return work;
    for (std::size_t from = 0; from < count; ++from) {
        for (std::size_t to = 0; to < count; ++to)
            costs[(count + from) * count + to] =
                std::min(costs[from * count + to], costs[to * count + from]);
    }
    return work + find_ways(tiles, Way::backward);
}

void Sector::take_memory() {
    costs_ = std::make_shared<std::uint32_t[]>(all_costs().size());
    arrows_ = std::make_shared<std::uint32_t[]>(all_arrows().size());
}

Work Sector::find_ways(const Tiles& tiles, Way way) {
    constexpr Work work_to_begin = 500;
    constexpr Work work_per_sweep = 100;
    constexpr Work work_per_eight_portals = 300;

    const int count = static_cast<int>(portals_.size());
    const auto sweeps = std::make_unique<Sweeps>(tiles, area_, way);
    Work work = work_to_begin;
    for (int first = 0; first < count; first += Sweeps::lanes) {
        const int group = std::min(Sweeps::lanes, count - first);
        with_wide_vectors([&] {
            work += work_per_sweep * sweeps->solve(std::span(portals_).subspan(first, group));
            sweeps->write_arrows(group, &arrows_[first_arrow(first, way) / 8]);
        });
        work += work_per_eight_portals;
        for (int from = 0; from < count && way == Way::forward; ++from) {
            std::copy_n(sweeps->distances_at(portals_[from].tile()).begin(), group,
                        &costs_[from * count + first]);
        }
    }
    return work;
}

// The walks to all the portals take their steps in turn, so that none waits for another's reads.
void Sector::expect_way(Point from, int portal, Way way) const {
    const int first = first_arrow(portal, way);
    const auto [low, high] = std::minmax({place_of(from), place_of(portals_[portal].tile())});
    for (int word = (first + low) / 8; word < (first + high) / 8 + 16; word += 16)
        prefetch(arrows_.get(), word);
}

// Each arrow says where the next one is, so that chain of loads sets the pace. Where the same
// arrow repeats, the processor can guess and run ahead.
std::optional<Distance> Sector::follow(const Tiles& tiles, Point from, int portal, Way way,
                                       std::vector<Point>& path) const {
    const int first = first_arrow(portal, way);
    const int end = first + place_of(portals_[portal].tile());
    const StepPrices prices = tiles.prices();
    Index index = tiles.index_of(from);
    Distance cost = 0;
    for (int number = first + place_of(from); number != end;) {
        const int d = arrow_at(number);
        if (d >= 8) return std::nullopt;
        const Point step = steps[d];
        const Index offset = tiles.offsets[d];
        do {
            if (!can_follow(tiles, index, d, way)) return std::nullopt;
            cost += prices.step(d, tiles.costs[index], tiles.costs[index + offset]);
            index += offset;
            number += step.y * side + step.x;
            from = from + step;
            path.push_back(Point{from});
        } while (number != end && arrow_at(number) == d);
    }
    return cost;
}

std::vector<Approach> Sector::approaches(const Tiles& tiles, Point from, Way way) const {
    struct Walker {
        unsigned arrow;
        Index index;
        Distance cost;
    };
    struct Step {
        unsigned arrow;
        Index index;
        Distance rate;
    };
    std::array<Step, 8> by_direction;
#pragma GCC unroll 8
    for (int d = 0; d < 8; ++d) {
        by_direction[d] = {static_cast<unsigned>(steps[d].y * side + steps[d].x), tiles.offsets[d],
                           tiles.prices().rate(d)};
    }
    const int count = static_cast<int>(portals_.size());
    std::array<Walker, most_portals> walks;
    std::array<std::uint16_t, most_portals> walking;
    for (int i = 0; i < count; ++i) {
        walks[i] = {static_cast<unsigned>(first_arrow(i, way) + place_of(from)),
                    tiles.index_of(from), 0};
        expect_way(from, i, way);
        walking[i] = static_cast<std::uint16_t>(i);
    }
    const auto walk_all = [&](auto checked) {
        const std::uint16_t* const costs = tiles.costs.data();
        for (int left = count; left > 0;) {
            const int walkers = std::exchange(left, 0);
            for (int i = 0; i < walkers; ++i) {
                const std::uint16_t portal = walking[i];
                Walker& walk = walks[portal];
                const int d = arrow_at(walk.arrow);
                if (!can_follow(tiles, walk.index, d, checked)) continue;
                const Step& step = by_direction[d];
                const Index next = walk.index + step.index;
                walk = {walk.arrow + step.arrow, next,
                        walk.cost + (costs[walk.index] + costs[next]) * step.rate};
                walking[left++] = portal;
            }
        }
    };
    way == Way::forward || tiles.arrows == 0 ? walk_all(std::integral_constant<Way, Way::forward>())
                                             : walk_all(way);

    std::vector<Approach> approaches;
    approaches.reserve(portals_.size());
    for (int i = 0; i < count; ++i) {
        if (walks[i].index == tiles.index_of(portals_[i].tile()))
            approaches.push_back({portals_[i], walks[i].cost});
    }
    return approaches;
}

bool Sector::operator==(const Sector& other) const {
    return area_ == other.area_ && portals_ == other.portals_ &&
           std::ranges::equal(all_costs(), other.all_costs()) &&
           std::ranges::equal(all_arrows(), other.all_arrows());
}

void Sector::archive(Archive& io, Rect area) {
    io(directed_);
    io.block(portals_);
    if (!io.require(std::ssize(portals_) <= most_portals)) portals_.clear();
    if (io.loading()) take_memory();
    io.block(all_costs());
    io.block(all_arrows());
    if (!io.loading()) return;
    area_ = area;
    io.require(
        std::ranges::all_of(portals_, [&](Portal one) { return area.contains(one.tile()); }));
    io.require(std::ranges::all_of(all_costs(), [](std::uint32_t cost) { return cost <= no_way; }));
    for (std::size_t word = 0; word < all_arrows().size(); word += words)
        io.require(arrows_end(static_cast<int>(word * 8)));
}

/// Whether the arrows to one portal, which start at number `first`, lead neither out of the area
/// nor in a circle.
bool Sector::arrows_end(int first) const {
    // By tile: which walk came there first.
    std::array<int, std::size_t{side} * side> walks{};
    int walk = 0;
    bool all_end = true;
    for_each_tile(area_, [&](Point tile) {
        for (++walk; all_end && walks[place_of(tile)] == 0;) {
            walks[place_of(tile)] = walk;
            const int direction = arrow_at(first + place_of(tile));
            if (direction >= 8) return;
            tile = tile + steps[direction];
            all_end = area_.contains(tile) && walks[place_of(tile)] != walk;
        }
    });
    return all_end;
}

std::size_t Sector::memory() const {
    return sizeof(Sector) + portals_.capacity() * sizeof(Portal) +
           (all_costs().size() + all_arrows().size()) * sizeof(std::uint32_t);
}

}  // namespace wayfare::pathing::detail
