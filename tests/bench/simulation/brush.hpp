#pragma once

#include "engine/sim/simulation.hpp"
#include "engine/world/random.hpp"

namespace wayfare {

/// Wanders over the map as a hand would, painting wall and road by turns.
class Brush {
public:
    explicit Brush(Rect bounds) : bounds_(bounds), at_{bounds.width / 2, bounds.height / 2} {}

    command::Paint dab() {
        if (dabs_ % 30 == 0 || !bounds_.grown(-8).contains(at_ + step_)) {
            step_ = {random_.between(-3, 3), random_.between(-3, 3)};
        }
        if (bounds_.grown(-8).contains(at_ + step_)) at_ = at_ + step_;
        return {.rects = {{at_.x - 1, at_.y - 1, 3, 3}},
                .terrain = dabs_++ / 60 % 2 == 0 ? "wall" : "road"};
    }

private:
    Rect bounds_;
    Point at_;
    Point step_;
    Random random_{1};
    int dabs_ = 0;
};

}  // namespace wayfare
