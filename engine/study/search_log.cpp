#include "engine/study/search_log.hpp"

#include <algorithm>
#include <tuple>

namespace wayfare {

SearchLog::SearchLog(Rect map, std::size_t memory_limit)
    : memory_limit_(memory_limit),
      histories_{TilePages<TileHistory>(map), TilePages<TileHistory>(map)} {}

void SearchLog::opened(const pathing::SearchNode& node) {
    if (!full_) append(node, Listing::open);
}

void SearchLog::expanded(const pathing::SearchNode& node) {
    full_ = full_ || memory() >= memory_limit_;
    if (full_) return;
    expansions_.push_back(static_cast<Position>(reports_.size()));
    append(node, Listing::closed);
}

void SearchLog::append(const pathing::SearchNode& node, Listing listing) {
    const auto place = static_cast<Position>(reports_.size());
    TileHistory& history = histories_[node.backward ? 1 : 0][node.tile];
    const Place tile = pathing::place_of(node.tile);
    const Place parent = pathing::place_of(node.parent);
    const auto narrow = [](int coordinate) { return static_cast<std::int16_t>(coordinate); };
    reports_.push_back({node.g, node.h, node.f, narrow(tile.x), narrow(tile.y), narrow(parent.x),
                        narrow(parent.y), history.last, node.backward, listing,
                        static_cast<std::uint8_t>(tile.level),
                        static_cast<std::uint8_t>(parent.level)});
    open_until_.push_back(listing == Listing::open ? nowhere : 0);
    if (history.last != nowhere) {
        open_until_[history.last] = std::min(open_until_[history.last], place);
    }
    history.first = std::min(history.first, place);
    if (listing == Listing::closed) {
        history.first_expansion = std::min(history.first_expansion, place);
    }
    history.last = place;
}

std::size_t SearchLog::memory() const {
    return reports_.size() * sizeof(Report) +
           (open_until_.size() + expansions_.size()) * sizeof(Position) + histories_[0].memory() +
           histories_[1].memory();
}

SearchLog::Position SearchLog::end_of(int step) const {
    return step < steps() ? expansions_[step] : static_cast<Position>(reports_.size());
}

std::optional<int> SearchLog::step_of(Position place) const {
    if (place == nowhere) return std::nullopt;
    return static_cast<int>(std::ranges::upper_bound(expansions_, place) - expansions_.begin());
}

SearchLog::Position SearchLog::last_before(Position end, Point tile, bool backward) const {
    Position place = histories_[backward ? 1 : 0].at(tile).last;
    while (place != nowhere && place >= end) place = reports_[place].earlier;
    return place;
}

Listing SearchLog::listing_before(Position end, Point tile, bool backward) const {
    const TileHistory history = histories_[backward ? 1 : 0].at(tile);
    if (history.first >= end) return Listing::unseen;
    if (history.first_expansion >= end) return Listing::open;
    if (history.first_expansion == history.last) return Listing::closed;
    return reports_[last_before(end, tile, backward)].listing;
}

pathing::SearchNode SearchLog::node_of(Position place) const {
    const Report& report = reports_[place];
    return {.tile = Place{report.x, report.y, report.level},
            .parent = Place{report.parent_x, report.parent_y, report.parent_level},
            .g = report.g,
            .h = report.h,
            .f = report.f,
            .backward = report.backward};
}

ListedNode SearchLog::listed(Position place) const {
    return place == nowhere ? ListedNode{} : ListedNode{node_of(place), reports_[place].listing};
}

ListedNode SearchLog::at(Point tile, int step) const {
    const ListedNode forward = listed(last_before(end_of(step), tile, false));
    const ListedNode backward = listed(last_before(end_of(step), tile, true));
    return backward.listing > forward.listing ? backward : forward;
}

Listing SearchLog::listing(Point tile, int step) const {
    const Position end = end_of(step);
    return std::max(listing_before(end, tile, false), listing_before(end, tile, true));
}

std::vector<OpenedNode> SearchLog::opened_at(int step) const {
    std::vector<OpenedNode> openings;
    for (Position place = step == 0 ? 0 : end_of(step - 1) + 1; place < end_of(step); ++place) {
        openings.push_back({node_of(place), listed(reports_[place].earlier)});
    }
    return openings;
}

std::vector<Point> SearchLog::trail_at(int step) const {
    std::vector<Point> trail;
    // Each parent is read as it stood before its child, so the trail cannot loop.
    for (Position place = step == 0 ? nowhere : end_of(step - 1); place != nowhere;) {
        const pathing::SearchNode node = node_of(place);
        trail.push_back(node.tile);
        if (node.parent == node.tile) break;
        place = last_before(place, node.parent, node.backward);
        if (place == nowhere) trail.push_back(node.parent);
    }
    return trail;
}

OpenFront SearchLog::open_front(int step, std::size_t most) const {
    OpenFront front;
    const Position end = end_of(step);
    for (Position place = 0; place < end; ++place) {
        if (open_until_[place] >= end) front.nodes.push_back(node_of(place));
    }
    front.total = front.nodes.size();
    const Point next = step < steps() ? expanded_at(step + 1).tile : Point{-1, -1};
    const auto order = [next](const pathing::SearchNode& node) {
        return std::tuple(node.f, node.tile != next, node.h, node.tile.y, node.tile.x,
                          node.backward);
    };
    most = std::min(most, front.total);
    std::ranges::partial_sort(front.nodes, front.nodes.begin() + most, {}, order);
    front.nodes.resize(most);
    return front;
}

std::optional<int> SearchLog::step_expanding(Point tile) const {
    return step_of(
        std::min(histories_[0].at(tile).first_expansion, histories_[1].at(tile).first_expansion));
}

std::optional<int> SearchLog::step_opening(Point tile) const {
    return step_of(std::min(histories_[0].at(tile).first, histories_[1].at(tile).first));
}

}  // namespace wayfare
