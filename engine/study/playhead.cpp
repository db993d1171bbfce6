#include "engine/study/playhead.hpp"

#include <algorithm>
#include <utility>

#include "engine/study/narration.hpp"

namespace wayfare {

void Playhead::seek(int step) {
    wanted_ = std::max(step, 0);
    playing_ = false;
    sought_.reset();
}

void Playhead::run_until(Point tile) {
    pause();
    sought_ = tile;
}

void Playhead::play() {
    seek(at_end_ ? 0 : step_);
    playing_ = true;
    owed_ = 0;
}

std::optional<std::string> Playhead::follow(const Timeline& timeline, double seconds) {
    const int last = timeline.log().steps();
    if (playing_) {
        const double due = std::min<double>(owed_ + seconds * steps_per_second, last + 1);
        const auto whole = static_cast<int>(due);
        owed_ = due - whole;
        wanted_ = std::min(wanted_ + whole, last);
    }
    std::optional<std::string> miss = sought_ ? look_for_tile(timeline) : std::nullopt;
    step_ = std::min(wanted_, last);
    at_end_ = timeline.done() && step_ == last;
    playing_ = playing_ && !at_end_;
    return miss;
}

std::optional<std::string> Playhead::look_for_tile(const Timeline& timeline) {
    const SearchLog& log = timeline.log();
    if (const auto step = log.step_expanding(*sought_)) {
        seek(*step);
        return std::nullopt;
    }
    if (!timeline.done()) return std::nullopt;
    const Point tile = *std::exchange(sought_, std::nullopt);
    if (!timeline.result()) return "The recording ends before " + spell(tile) + " is expanded.";
    const std::optional<int> opening = log.step_opening(tile);
    if (!opening) return "This search never looks at " + spell(tile) + ".";
    seek(*opening);
    return "This step opens " + spell(tile) + ", but the search ends without expanding it.";
}

}  // namespace wayfare
