#include "engine/study/pin_search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/study/narration.hpp"
#include "pathing/route/reach.hpp"
#include "pathing/route/waypoints.hpp"
#include "pathing/schedule/find_path.hpp"

namespace wayfare {
namespace {

constexpr const char* cut_off = "An edit has cut the way off.";

/// The places that must be joined: for a route, from its first to its last.
std::vector<Point> places_to_join(const PinQuestion& question) {
    std::vector<Point> places = question.pins;
    if (question.use == PinUse::network) return places;
    if (question.start) places.insert(places.begin(), *question.start);
    if (question.goal) places.push_back(*question.goal);
    return places;
}

std::optional<std::string> trouble_with(const pathing::Grid& grid, const PinQuestion& question) {
    if (question.pins.empty()) return "Click on the map to place a pin.";
    if (question.use == PinUse::range) return std::nullopt;
    if (question.use == PinUse::nearest) {
        if (!question.start) return "Place the start marker, with the Markers tool.";
        const auto in_reach = [&](Point pin) { return grid.connected(*question.start, pin); };
        if (std::ranges::any_of(question.pins, in_reach)) return std::nullopt;
        return "No pin can be reached from the start. Move one, or open a way.";
    }
    if (question.use == PinUse::best_order &&
        question.pins.size() > pathing::max_ordered_waypoints) {
        return fmt::format("At most {} pins can be put in order. Remove some.",
                           pathing::max_ordered_waypoints);
    }
    const std::vector<Point> places = places_to_join(question);
    if (places.size() < 2) return "Place another pin.";
    for (const Point place : places) {
        if (!grid.is_open(place)) return spell(place) + " is a wall. Move what stands on it.";
        if (!grid.connected(places.front(), place)) {
            return fmt::format("No route joins {} and {}. Move one, or open a way.",
                               spell(places.front()), spell(place));
        }
    }
    return std::nullopt;
}

class TroubledPins : public PinSearch {
public:
    explicit TroubledPins(std::string trouble) { answer_with({.trouble = std::move(trouble)}); }

    void advance(pathing::Work /*budget*/) override {}
};

class PinNetwork : public PinSearch {
public:
    PinNetwork(const pathing::Grid& grid, const PinQuestion& question) : search_(grid) {
        search_.start(question.pins);
    }

    void advance(pathing::Work budget) override {
        if (done()) return;
        search_.advance(budget);
        const pathing::Network& network = search_.result();
        if (network.status != pathing::Status::found) {
            if (search_.done()) answer_with({.trouble = cut_off});
        } else if (!std::exchange(offered_, true) || search_.done()) {
            answer_with({.cost = network.cost, .bound = network.bound, .edges = network.edges},
                        search_.done());
        }
    }

private:
    pathing::NetworkSearch search_;
    bool offered_ = false;
};

/// A route in legs: past every pin, or one leg to the nearest.
class PinRoute : public PinSearch {
public:
    PinRoute(const pathing::Grid& grid, const PinQuestion& question)
        : question_(question), search_(pathing::make_search(grid, question.options)) {
        if (question.use == PinUse::nearest) {
            legs_.push_back({.from = *question.start,
                             .to = question.pins.front(),
                             .other_goals = {question.pins.begin() + 1, question.pins.end()}});
            search_->start(legs_.front());
        } else if (question.use == PinUse::best_order) {
            const std::vector<Point> places = places_to_join(question);
            order_.emplace(grid, places.front(), std::span(places).subspan(1, places.size() - 2),
                           places.back());
        } else {
            set_out(places_to_join(question));
        }
    }

    void advance(pathing::Work budget) override {
        if (done()) return;
        if (order_) {
            order_->advance(budget);
            if (!order_->done()) return;
            std::vector<Point> places = places_to_join(question_);
            std::ranges::copy(order_->result().via, places.begin() + 1);
            set_out(places);
            return order_.reset();
        }
        search_->advance(budget);
        if (search_->done()) take_leg(search_->result());
    }

private:
    void set_out(const std::vector<Point>& places) {
        for (std::size_t i = 1; i < places.size(); ++i) legs_.push_back({places[i - 1], places[i]});
        gathered_.stops.assign(places.begin() + (question_.start ? 1 : 0),
                               places.end() - (question_.goal ? 1 : 0));
        search_->start(legs_.front());
    }

    void take_leg(const pathing::Result& leg) {
        if (leg.status != pathing::Status::found) return answer_with({.trouble = cut_off});
        std::vector<Point>& route = gathered_.route;
        route.insert(route.end(), leg.path.begin() + (route.empty() ? 0 : 1), leg.path.end());
        gathered_.cost += leg.cost;
        if (++leg_ < legs_.size()) return search_->start(legs_[leg_]);
        if (question_.use == PinUse::nearest) gathered_.stops = {route.back()};
        answer_with(std::move(gathered_));
    }

    PinQuestion question_;
    std::unique_ptr<pathing::Search> search_;
    std::optional<pathing::OrderSearch> order_;
    std::vector<pathing::Query> legs_;
    std::size_t leg_ = 0;
    PinAnswer gathered_;
};

class PinRange : public PinSearch {
public:
    PinRange(const pathing::Grid& grid, const PinQuestion& question)
        : question_(question), search_(grid) {
        gathered_.costs = TilePages<std::optional<float>>(grid.bounds());
        search_.start(question.pins.front(), question.range);
    }

    void advance(pathing::Work budget) override {
        if (done()) return;
        search_.advance(budget);
        for (; taken_ < search_.tiles().size(); ++taken_) note(search_.tiles()[taken_]);
        const std::int64_t share = max_range_tiles / std::ssize(question_.pins);
        if (!search_.done() && std::ssize(search_.tiles()) < share) return;
        gathered_.cut_short = gathered_.cut_short || !search_.done();
        if (++pin_ == question_.pins.size()) return answer_with(std::move(gathered_));
        search_.start(question_.pins[pin_], question_.range);
        taken_ = 0;
    }

private:
    void note(const pathing::ReachedTile& reached) {
        std::optional<float>& least = gathered_.costs[reached.tile];
        const auto cost = static_cast<float>(reached.cost);
        if (!least) ++gathered_.tiles_in_range;
        least = std::min(least.value_or(cost), cost);
    }

    PinQuestion question_;
    pathing::ReachSearch search_;
    std::size_t pin_ = 0;
    std::size_t taken_ = 0;
    PinAnswer gathered_;
};

}  // namespace

std::unique_ptr<PinSearch> make_pin_search(const pathing::Grid& grid, const PinQuestion& question) {
    if (auto trouble = trouble_with(grid, question)) {
        return std::make_unique<TroubledPins>(std::move(*trouble));
    }
    if (question.use == PinUse::network) return std::make_unique<PinNetwork>(grid, question);
    if (question.use == PinUse::range) return std::make_unique<PinRange>(grid, question);
    return std::make_unique<PinRoute>(grid, question);
}

}  // namespace wayfare
