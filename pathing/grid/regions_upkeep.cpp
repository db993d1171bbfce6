// How Regions catch up with edits.

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <span>
#include <utility>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/regions.hpp"

namespace wayfare::pathing::detail {
namespace {

bool is_all_open(const Tiles& tiles, Rect area) {
    for (int y = area.y; y < area.bottom(); ++y) {
        const std::span row(&tiles.costs[tiles.index_of({area.x, y})], area.width);
        if (std::ranges::find(row, 0) != row.end()) return false;
    }
    return true;
}

/// The steps that connect tiles with no arrows. Any other step has a way round it in these.
std::span<const Point> connecting_steps(const Tiles& tiles) {
    return std::span(steps).first(tiles.movement.diagonal_rule() == Diagonals::always ? 8 : 4);
}

/// The graph of a graph's components, each by its number plus 1.
Adjacency between_regions(const Adjacency& graph, std::span<const int> components,
                          Regions::Id last) {
    std::vector<std::pair<int, int>> edges;
    for (int node = 0; node < graph.size(); ++node) {
        for (const int next : graph.edges_of(node)) {
            if (components[next] != components[node])
                edges.emplace_back(components[node] + 1, components[next] + 1);
        }
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

    Adjacency regions;
    for (auto edge = edges.begin(); regions.size() <= static_cast<int>(last); regions.end_node()) {
        for (; edge != edges.end() && edge->first == regions.size(); ++edge)
            regions.add_edge(edge->second);
    }
    return regions;
}

bool is_local(const Tiles& tiles) {
    return tiles.arrows == 0 && tiles.hops.empty();
}

}  // namespace

/// The pieces of a chunk and of those around it, grouped by their edges within these chunks.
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
            for (const Edge& edge : regions.chunks_[chunks_[i]].edges) {
                const auto other = std::ranges::find(chunks_, edge.other_chunk);
                if (other == chunks_.end()) continue;
                const int a = root(firsts_[i] + edge.piece);
                const int b = root(firsts_[other - chunks_.begin()] + edge.other_piece);
                group_[std::max(a, b)] = std::min(a, b);
            }
        }
        for (int& group : group_) group = group_[group];
    }

    bool joins_the_ring_like(const Neighbourhood& other) const {
        return std::equal(group_.begin(), group_.begin() + firsts_.back(), other.group_.begin());
    }

    /// The region that a piece of the middle chunk is joined to, or none.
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

void Regions::resize(const Tiles& tiles) {
    layout_ = Tiling<side>(tiles.extent);
    edited_at_.resize(layout_.count());
    chunks_.resize(layout_.count());
    const auto size = static_cast<std::size_t>(tiles.extent.area());
    piece_of_tile_.resize(size, tiles.extent.levels > 2 ? 2 * size : size);
}

void Regions::invalidate(Rect area, Version version) {
    last_edit_ = version;
    layout_.for_each(area, [&](int chunk) {
        edited_at_[chunk] = version;
        if (!std::exchange(chunks_[chunk].stale, true)) stale_.push_back(chunk);
    });
    gate_.behind = true;
}

std::int64_t Regions::work_since(const Tiles& tiles, Version version) const {
    constexpr int work_to_cut = 150;
    constexpr int work_to_join = 30;
    if (last_edit_ <= version) return 0;
    const auto stale = std::ranges::count_if(edited_at_, [&](Version at) { return at > version; });
    const auto joined = quicker_as_a_whole(stale) ? std::ssize(chunks_) : 9 * stale;
    // Numbering anew takes about a unit for each chunk, and on a local map few edits need it.
    return stale * work_to_cut + joined * work_to_join +
           std::ssize(chunks_) / (is_local(tiles) ? 8 : 1);
}

void Regions::archive_history(Archive& io, Version origin) {
    io.versions(origin, last_edit_);
    for (Version& version : edited_at_) io.versions(origin, version);
}

const Regions& Regions::current(const Tiles& tiles) const {
    if (gate_.behind) {
        const std::scoped_lock lock(gate_.mutex);
        if (gate_.behind) catch_up(tiles);
        gate_.behind = false;
    }
    return *this;
}

std::vector<int> Regions::chunks_around(int chunk) const {
    std::vector<int> around;
    const Point position = layout_.position_of(chunk);
    for (const Point step : std::span(steps).first(8)) {
        if (Rect{0, 0, layout_.columns(), layout_.rows()}.contains(position + step))
            around.push_back(chunk + step.y * layout_.columns() + step.x);
    }
    return around;
}

void Regions::catch_up(const Tiles& tiles) const {
    const bool whole = quicker_as_a_whole(stale_.size());
    bool numbers_hold = std::exchange(was_local_, is_local(tiles)) && is_local(tiles) && !whole;
    for (const int chunk : stale_) {
        chunks_[chunk].stale = false;
        if (whole) {
            cut(tiles, chunk);
        } else if (!recut_in_place(tiles, chunk)) {
            numbers_hold = false;
        }
    }
    stale_.clear();
    for (int chunk = 0; whole && chunk < std::ssize(chunks_); ++chunk) join(tiles, chunk);
    if (!numbers_hold) renumber(tiles);
}

void Regions::cut(const Tiles& tiles, int chunk) const {
    const Rect area = layout_.area_of(chunk);
    std::vector<Piece>& pieces = chunks_[chunk].pieces;
    const bool in_use = !intersection(area, tiles.used[level_of(area)]).empty();
    if (!in_use && pieces.size() == 1) return;
    pieces.resize(1);
    chunks_[chunk].has_arrows = in_use && tiles.has_arrows_in(area);
    if (chunks_[chunk].has_arrows) return cut_by_arrows(tiles, chunk);
    if (in_use && is_all_open(tiles, area)) {
        pieces.push_back({.size = static_cast<std::int32_t>(area.area())});
        for (int y = area.y; y < area.bottom(); ++y)
            std::fill_n(&piece_of_tile_[layout_.map().number_of({area.x, y})], area.width, 1);
        return;
    }

    // The flood runs on a copy with a border, where it needs no bounds checks.
    constexpr int stride = side + 2;
    constexpr std::uint16_t uncut = 0xffff;
    const auto place_of = [&](Point tile) {
        return (tile.y - area.y + 1) * stride + tile.x - area.x + 1;
    };
    std::array<std::uint16_t, std::size_t{stride} * stride> labels{};
    for_each_tile(area, [&](Point tile) {
        labels[place_of(tile)] = in_use && tiles.costs[tiles.index_of(tile)] != 0 ? uncut : 0;
    });
    const int corner = connecting_steps(tiles).size() == 8 ? 1 : 0;
    struct Run {
        int first;
        int end;
    };
    std::array<Run, std::size_t{side} * side / 2> runs;
    for (int seed = 0; seed < std::ssize(labels); ++seed) {
        if (labels[seed] != uncut) continue;
        const auto label = static_cast<std::uint16_t>(pieces.size());
        int size = 0;
        int count = 0;
        // Labels all the row's open tiles that join this one.
        const auto take_run = [&](int place) {
            Run& run = runs[count++] = {place, place};
            while (labels[run.first - 1] == uncut) --run.first;
            for (run.end = run.first; labels[run.end] == uncut; ++run.end) labels[run.end] = label;
            size += run.end - run.first;
        };
        take_run(seed);
        for (int i = 0; i < count; ++i) {
            for (const int shift : {-stride, stride}) {
                for (int place = runs[i].first - corner; place < runs[i].end + corner; ++place) {
                    if (labels[place + shift] == uncut) take_run(place + shift);
                }
            }
        }
        pieces.push_back({.size = size});
    }
    for_each_tile(area, [&](Point tile) {
        piece_of_tile_.set(layout_.map().number_of(tile), labels[place_of(tile)]);
    });
}

void Regions::cut_by_arrows(const Tiles& tiles, int chunk) const {
    const Rect area = layout_.area_of(chunk);
    const auto node_of = [&](Point tile) {
        return (tile.y - area.y) * area.width + tile.x - area.x;
    };
    Adjacency graph;
    for_each_tile(area, [&](Point tile) {
        for_each_direction(tiles.moves[tiles.index_of(tile)], [&](int d) {
            if (area.contains(tile + steps[d])) graph.add_edge(node_of(tile + steps[d]));
        });
        graph.end_node();
    });
    const std::vector<int> components = strong_components(graph);

    std::vector<Piece>& pieces = chunks_[chunk].pieces;
    std::array<std::uint16_t, std::size_t{side} * side> piece_of_component{};
    for_each_tile(area, [&](Point tile) {
        std::uint16_t& piece = piece_of_component[components[node_of(tile)]];
        if (tiles.costs[tiles.index_of(tile)] != 0) {
            if (piece == 0) {
                piece = static_cast<std::uint16_t>(pieces.size());
                pieces.emplace_back();
            }
            ++pieces[piece].size;
        }
        piece_of_tile_.set(layout_.map().number_of(tile), piece);
    });
}

/// Lists the edges that leave a chunk's pieces.
void Regions::join(const Tiles& tiles, int chunk) const {
    const Rect area = layout_.area_of(chunk);
    std::vector<Edge>& edges = chunks_[chunk].edges;
    edges.clear();
    if (chunks_[chunk].pieces.size() == 1) return;
    const unsigned directions =
        tiles.arrows > 0 ? 0xff : (1U << connecting_steps(tiles).size()) - 1;
    const auto join_from = [&](Point tile) {
        const std::uint16_t piece = piece_at(tile);
        if (piece == 0) return;
        for_each_direction(tiles.moves[tiles.index_of(tile)] & directions, [&](int d) {
            const Point other = tile + steps[d];
            if (tiles.arrows == 0 && area.contains(other)) return;
            const Edge found{piece, piece_at(other), layout_.at(other)};
            if (found.other_piece == 0 || found == Edge{piece, piece, chunk}) return;
            if (edges.empty() || edges.back() != found) edges.push_back(found);
        });
    };
    if (chunks_[chunk].has_arrows && chunks_[chunk].pieces.size() > 2) {
        for_each_tile(area, join_from);
    } else {
        for_each_tile({area.x, area.y, area.width, 1}, join_from);
        for_each_tile({area.x, area.bottom() - 1, area.width, 1}, join_from);
        for_each_tile({area.x, area.y, 1, area.height}, join_from);
        for_each_tile({area.right() - 1, area.y, 1, area.height}, join_from);
    }
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
}

bool Regions::recut_in_place(const Tiles& tiles, int chunk) const {
    const Neighbourhood before(*this, chunk);
    cut(tiles, chunk);
    join(tiles, chunk);
    for (const int other : chunks_around(chunk)) join(tiles, other);
    const Neighbourhood after(*this, chunk);

    std::vector<Piece>& pieces = chunks_[chunk].pieces;
    for (int piece = 1; piece < std::ssize(pieces); ++piece) {
        const Id reached = after.region_reached_by(piece);
        pieces[piece].region = reached != none ? reached : ++last_id_;
    }
    return after.joins_the_ring_like(before);
}

void Regions::renumber(const Tiles& tiles) const {
    std::vector<int> firsts{0};  // By chunk: the node of its piece 1.
    for (const Chunk& chunk : chunks_)
        firsts.push_back(firsts.back() + static_cast<int>(chunk.pieces.size()) - 1);
    const auto node_at = [&](Point tile) { return firsts[layout_.at(tile)] + piece_at(tile) - 1; };
    std::vector<std::pair<int, int>> hops;
    for (const Hop& hop : tiles.hops.all()) hops.emplace_back(node_at(hop.from), node_at(hop.to));
    std::ranges::sort(hops);

    Adjacency graph;
    auto hop = hops.begin();
    for (const Chunk& chunk : chunks_) {
        auto edge = chunk.edges.begin();
        for (int piece = 1; piece < std::ssize(chunk.pieces); ++piece) {
            for (; edge != chunk.edges.end() && edge->piece == piece; ++edge)
                graph.add_edge(firsts[edge->other_chunk] + edge->other_piece - 1);
            for (; hop != hops.end() && hop->first == graph.size(); ++hop)
                graph.add_edge(hop->second);
            graph.end_node();
        }
    }
    const std::vector<int> components = strong_components(graph);

    last_id_ = none;
    auto component = components.begin();
    for (Chunk& chunk : chunks_) {
        for (Piece& piece : std::span(chunk.pieces).subspan(1)) {
            piece.region = *component++ + 1;
            last_id_ = std::max(last_id_, piece.region);
        }
    }
    gate_.reaches.clear();
    onward_ = tiles.directed() ? between_regions(graph, components, last_id_) : Adjacency();
}

}  // namespace wayfare::pathing::detail
