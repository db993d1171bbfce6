#include "pathing/navigate/settings.hpp"

#include <algorithm>

namespace wayfare::pathing {

double BodyOptions::radius_for(int width) const {
    const double half = width / 2.0;
    return std::min(radius.value_or(half - 0.15), half - 0.05);
}

double BodyOptions::acceleration_for(double pace) const {
    return acceleration.value_or(pace * std::max(pace / 2, 2.0));
}

std::optional<std::string> refusal(const BodyOptions& body) {
    const auto lies_in = [](std::optional<double> value, double least, double most) {
        return !value || (*value >= least && *value <= most);
    };
    if (!lies_in(body.radius, 0.05, Grid::max_body_width / 2.0))
        return "a radius must be from 0.05 to 8 tiles";
    if (!lies_in(body.acceleration, 0.1, 1e6))
        return "an acceleration must be from 0.1 to 1000000 tiles a second squared";
    if (!lies_in(body.weight, 0.01, 100)) return "a body's weight must be from 0.01 to 100";
    return std::nullopt;
}

}  // namespace wayfare::pathing
