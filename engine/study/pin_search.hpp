#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/sim/scene.hpp"
#include "engine/study/tile_pages.hpp"
#include "pathing/route/network.hpp"

namespace wayfare {

struct PinQuestion {
    PinUse use = PinUse::network;
    std::vector<Point> pins{};
    std::optional<Point> start{};  ///< Without it, a route past the pins begins at the first.
    std::optional<Point> goal{};   ///< Without it, such a route ends at the last.
    double range = 0;
    pathing::SearchOptions options{};  ///< For routes. They must have no refusal().

    friend bool operator==(const PinQuestion&, const PinQuestion&) = default;
};

/// Only the members that belong to the question's use are filled in.
struct PinAnswer {
    std::optional<std::string> trouble{};  ///< Why there is no answer, with the remedy.
    double cost = 0;                       ///< Of the network or the route.
    /// The network costs at most so many times the cheapest.
    double bound = 1;
    std::vector<pathing::Edge> edges{};
    std::vector<Point> route{};
    std::vector<Point> stops{};  ///< The pins that the route calls at, in order.
    /// For each tile in range, the cost of reaching it.
    TilePages<std::optional<float>> costs{};
    std::int64_t tiles_in_range = 0;
    bool cut_short = false;  ///< Whether the range holds more tiles than are shown.
};

/// The most tiles that the ranges of all pins are followed over.
inline constexpr std::int64_t max_range_tiles = 2'000'000;

/// Answers one question a slice at a time. It must not outlive its grid, nor a change of its rules.
class PinSearch {
public:
    virtual ~PinSearch() = default;

    virtual void advance(pathing::Work budget) = 0;
    bool done() const { return done_; }

    /// The answer, if there is a new one. A network has a rough one before it is done().
    std::optional<PinAnswer> take() { return std::exchange(answer_, std::nullopt); }

protected:
    void answer_with(PinAnswer answer, bool final = true) {
        answer_ = std::move(answer);
        done_ = final;
    }

private:
    std::optional<PinAnswer> answer_;
    bool done_ = false;
};

std::unique_ptr<PinSearch> make_pin_search(const pathing::Grid& grid, const PinQuestion& question);

}  // namespace wayfare
