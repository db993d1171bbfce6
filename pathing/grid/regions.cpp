#include "pathing/grid/regions.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

namespace wayfare::pathing::detail {
namespace {

/// The steps that connect tiles. Any other step has a way round it in these.
std::span<const Point> connecting_steps(const Tiles& tiles) {
    return std::span(steps).first(tiles.movement.diagonal_rule() == Diagonals::always ? 8 : 4);
}

bool is_of(Regions::Id region, Regions::Id asked) {
    return region == asked || (asked == Regions::any && region != Regions::none);
}

std::int64_t squared_distance(Point point, Rect area) {
    const std::int64_t dx = std::int64_t{point.x} - std::clamp(point.x, area.x, area.right() - 1);
    const std::int64_t dy = std::int64_t{point.y} - std::clamp(point.y, area.y, area.bottom() - 1);
    return dx * dx + dy * dy;
}

}  // namespace

/// The pieces of a chunk and of those around it, grouped by their links within these chunks.
/// They are numbered with the middle chunk's last, and a group is named by its lowest number.
class Regions::Neighbourhood {
public:
    Neighbourhood(const Regions& regions, int middle) : chunks_(regions.chunks_around(middle)) {
        chunks_.push_back(middle);
        for (const int chunk : chunks_) {
            firsts_.push_back(static_cast<int>(region_.size()));
            for (const Piece& piece : regions.chunks_[chunk].pieces)
                region_.push_back(piece.region);
        }
        group_.resize(region_.size());
        std::iota(group_.begin(), group_.end(), 0);
        for (std::size_t i = 0; i < chunks_.size(); ++i) {
            for (const Link& link : regions.chunks_[chunks_[i]].links) {
                const auto other = std::ranges::find(chunks_, link.other_chunk);
                if (other == chunks_.end()) continue;
                const int a = root(firsts_[i] + link.piece);
                const int b = root(firsts_[other - chunks_.begin()] + link.other_piece);
                group_[std::max(a, b)] = std::min(a, b);
            }
        }
        for (int& group : group_) group = group_[group];
    }

    bool joins_the_ring_like(const Neighbourhood& other) const {
        return std::equal(group_.begin(), group_.begin() + firsts_.back(), other.group_.begin());
    }

    /// The region that a piece of the middle chunk is linked to, or none.
    Id region_reached_by(int piece) const {
        const int group = group_[firsts_.back() + piece];
        return group < firsts_.back() ? region_[group] : none;
    }

private:
    int root(int piece) {
        while (group_[piece] != piece) piece = group_[piece] = group_[group_[piece]];
        return piece;
    }

    std::vector<int> chunks_;
    std::vector<int> firsts_;
    std::vector<int> group_;
    std::vector<Id> region_;
};

Regions::Regions(const Tiles& tiles)
    : bounds_{0, 0, tiles.width, tiles.height},
      columns_((tiles.width + side - 1) / side),
      rows_((tiles.height + side - 1) / side),
      edited_at_(static_cast<std::size_t>(columns_) * rows_),
      piece_of_tile_(bounds_.area()),
      chunks_(edited_at_.size(), Chunk{.pieces = {Piece{}}}) {}

void Regions::invalidate(Rect area, Version version) {
    last_edit_ = version;
    for (int row = area.y / side; row <= (area.bottom() - 1) / side; ++row) {
        for (int column = area.x / side; column <= (area.right() - 1) / side; ++column) {
            const int chunk = row * columns_ + column;
            edited_at_[chunk] = version;
            if (!std::exchange(chunks_[chunk].stale, true)) stale_.push_back(chunk);
        }
    }
    gate_.behind = true;
}

std::int64_t Regions::work_since(Version version) const {
    constexpr int work_to_cut = 150;
    constexpr int work_to_link = 30;
    if (last_edit_ <= version) return 0;
    const auto stale = std::ranges::count_if(edited_at_, [&](Version at) { return at > version; });
    const auto linked = quicker_as_a_whole(stale) ? std::ssize(chunks_) : 9 * stale;
    // Numbering anew takes about a unit for each chunk, and few edits need it.
    return stale * work_to_cut + linked * work_to_link + std::ssize(chunks_) / 8;
}

const Regions& Regions::current(const Tiles& tiles) const {
    if (gate_.behind) {
        const std::scoped_lock lock(gate_.mutex);
        if (gate_.behind) catch_up(tiles);
        gate_.behind = false;
    }
    return *this;
}

Regions::Id Regions::region_of(Point tile) const {
    return chunks_[chunk_of(tile)].pieces[piece_at(tile)].region;
}

std::vector<Point> Regions::nearest_tiles(Id region, Point target) const {
    std::vector<std::pair<std::int64_t, int>> candidates;
    for (int chunk = 0; chunk < std::ssize(chunks_); ++chunk) {
        if (chunks_[chunk].tiles_in(region) > 0) {
            candidates.emplace_back(squared_distance(target, area_of(chunk)), chunk);
        }
    }
    std::ranges::sort(candidates);

    std::vector<Point> nearest;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    for (const auto& [at_least, chunk] : candidates) {
        if (at_least > least) break;
        for_each_tile(area_of(chunk), [&](Point tile) {
            const std::int64_t distance = squared_distance(target, {tile.x, tile.y, 1, 1});
            if (distance > least || !is_of(region_of(tile), region)) return;
            if (distance < least) nearest.clear();
            least = distance;
            nearest.push_back(tile);
        });
    }
    return nearest;
}

std::int64_t Regions::size_of(Id region) const {
    std::int64_t size = 0;
    for (const Chunk& chunk : chunks_) size += chunk.tiles_in(region);
    return size;
}

Point Regions::tile_of(Id region, std::int64_t rank) const {
    int chunk = 0;
    while (rank >= chunks_[chunk].tiles_in(region)) rank -= chunks_[chunk++].tiles_in(region);
    Point found;
    for_each_tile(area_of(chunk), [&](Point tile) {
        if (is_of(region_of(tile), region) && rank-- == 0) found = tile;
    });
    return found;
}

int Regions::Chunk::tiles_in(Id region) const {
    int count = 0;
    for (const Piece& piece : pieces) count += is_of(piece.region, region) ? piece.size : 0;
    return count;
}

Rect Regions::area_of(int chunk) const {
    return intersection({chunk % columns_ * side, chunk / columns_ * side, side, side}, bounds_);
}

std::vector<int> Regions::chunks_around(int chunk) const {
    std::vector<int> around;
    for (const Point step : std::span(steps).first(8)) {
        const Point other = Point{chunk % columns_, chunk / columns_} + step;
        if (Rect{0, 0, columns_, rows_}.contains(other)) {
            around.push_back(other.y * columns_ + other.x);
        }
    }
    return around;
}

void Regions::catch_up(const Tiles& tiles) const {
    const bool whole = quicker_as_a_whole(stale_.size());
    bool numbers_hold = !whole;
    for (const int chunk : stale_) {
        chunks_[chunk].stale = false;
        if (whole) {
            cut(tiles, chunk);
        } else if (!recut_in_place(tiles, chunk)) {
            numbers_hold = false;
        }
    }
    stale_.clear();
    for (int chunk = 0; whole && chunk < std::ssize(chunks_); ++chunk) link(tiles, chunk);
    if (!numbers_hold) renumber();
}

void Regions::cut(const Tiles& tiles, int chunk) const {
    // The flood runs on a copy with a border, where it needs no bounds checks.
    constexpr int stride = side + 2;
    constexpr std::uint16_t uncut = 0xffff;
    const Rect area = area_of(chunk);
    const auto place_of = [&](Point tile) {
        return (tile.y - area.y + 1) * stride + tile.x - area.x + 1;
    };
    std::array<std::uint16_t, std::size_t{stride} * stride> labels{};
    for_each_tile(area, [&](Point tile) {
        labels[place_of(tile)] = tiles.costs[tiles.index_of(tile)] == 0 ? 0 : uncut;
    });

    std::vector<Piece>& pieces = chunks_[chunk].pieces;
    pieces.resize(1);
    const std::span<const Point> connecting = connecting_steps(tiles);
    std::array<int, std::size_t{side} * side> flooded;
    for (int seed = 0; seed < std::ssize(labels); ++seed) {
        if (labels[seed] != uncut) continue;
        const auto label = static_cast<std::uint16_t>(pieces.size());
        int size = 0;
        labels[flooded[size++] = seed] = label;
        for (int i = 0; i < size; ++i) {
            for (const Point step : connecting) {
                const int next = flooded[i] + step.y * stride + step.x;
                if (labels[next] == uncut) labels[flooded[size++] = next] = label;
            }
        }
        pieces.push_back({.size = size});
    }
    for_each_tile(area, [&](Point tile) { piece_at(tile) = labels[place_of(tile)]; });
}

void Regions::link(const Tiles& tiles, int chunk) const {
    const Rect area = area_of(chunk);
    std::vector<Link>& links = chunks_[chunk].links;
    links.clear();
    const auto link_from = [&](Point tile) {
        if (piece_at(tile) == 0) return;
        for (const Point step : connecting_steps(tiles)) {
            const Point other = tile + step;
            if (area.contains(other) || !bounds_.contains(other) || piece_at(other) == 0) continue;
            const Link found{piece_at(tile), piece_at(other), chunk_of(other)};
            if (links.empty() || links.back() != found) links.push_back(found);
        }
    };
    for_each_tile({area.x, area.y, area.width, 1}, link_from);
    for_each_tile({area.x, area.bottom() - 1, area.width, 1}, link_from);
    for_each_tile({area.x, area.y, 1, area.height}, link_from);
    for_each_tile({area.right() - 1, area.y, 1, area.height}, link_from);
    std::ranges::sort(links);
    links.erase(std::unique(links.begin(), links.end()), links.end());
}

bool Regions::recut_in_place(const Tiles& tiles, int chunk) const {
    const Neighbourhood before(*this, chunk);
    cut(tiles, chunk);
    link(tiles, chunk);
    for (const int other : chunks_around(chunk)) link(tiles, other);
    const Neighbourhood after(*this, chunk);

    std::vector<Piece>& pieces = chunks_[chunk].pieces;
    for (int piece = 1; piece < std::ssize(pieces); ++piece) {
        const Id reached = after.region_reached_by(piece);
        pieces[piece].region = reached != none ? reached : ++last_id_;
    }
    return after.joins_the_ring_like(before);
}

void Regions::renumber() const {
    for (Chunk& chunk : chunks_) {
        for (Piece& piece : chunk.pieces) piece.region = none;
    }
    last_id_ = none;
    std::vector<std::pair<int, int>> frontier;
    const auto claim = [&](int chunk, int piece) {
        chunks_[chunk].pieces[piece].region = last_id_;
        frontier.emplace_back(chunk, piece);
    };
    for (int chunk = 0; chunk < std::ssize(chunks_); ++chunk) {
        for (int piece = 1; piece < std::ssize(chunks_[chunk].pieces); ++piece) {
            if (chunks_[chunk].pieces[piece].region != none) continue;
            ++last_id_;
            claim(chunk, piece);
            while (!frontier.empty()) {
                const auto [in_chunk, from_piece] = frontier.back();
                frontier.pop_back();
                const std::vector<Link>& links = chunks_[in_chunk].links;
                auto link = std::ranges::lower_bound(links, from_piece, {}, &Link::piece);
                for (; link != links.end() && link->piece == from_piece; ++link) {
                    if (chunks_[link->other_chunk].pieces[link->other_piece].region == none) {
                        claim(link->other_chunk, link->other_piece);
                    }
                }
            }
        }
    }
}

}  // namespace wayfare::pathing::detail
