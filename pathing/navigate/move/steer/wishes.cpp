#include "pathing/navigate/move/steer/wishes.hpp"

#include <tuple>
#include <utility>

namespace wayfare::pathing::detail {
namespace {

/// A number from 0 to 1 that is the same on every machine.
double lot_for(AgentIndex index, double time) {
    auto bits = static_cast<std::uint64_t>(time * 1000) + (std::uint64_t{index} << 32);
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15;
    return static_cast<double>(bits >> 56) / 255;
}

}  // namespace

void Wishes::update(std::span<const AgentIndex> awake) {
    // In beats.
    constexpr double spares_for = 2.5;
    constexpr double pushes_for = 8;
    constexpr double leaves_for = 20;
    rights_.resize(crowd_.bodies.size());
    for (const AgentIndex index : awake) {
        const Agent& agent = crowd_.agents[index];
        const Body& body = crowd_.bodies[index];
        Course& course = crowd_.courses[index];
        if (crowd_.beats_without_progress(index) > spares_for)
            course.pushes_until = crowd_.now + pushes_for * body.beat();
        if (crowd_.passages.is_awaited(index))
            course.leaves_until = crowd_.now + leaves_for * body.beat();

        Rights& rights = rights_[index] = {body.pace, precedence_of(index)};
        if (agent.trip.type == Trip::Type::follow || agent.throttle < 1)
            rights.speed_limit = std::min(
                body.pace, body.full_pace * crowd_.agents.cruising_speed(index) / agent.speed);
        const double creep = std::exchange(course.creep, 1);
        if (creep < 1 && !has_precedence(index) && crowd_.passages.asked_by(index) == nullptr)
            rights.speed_limit = std::min(rights.speed_limit, creep * body.pace);
    }
    merge_at_entrances(awake);
}

/// Where a whole queue has stopped, bodies may have wedged into an arch. Chance breaks it: the
/// lucky push harder, and the unlucky ease back.
std::optional<double> Wishes::lot_when_wedged(AgentIndex index) const {
    constexpr double wedged_after = 4;
    constexpr double beats_for_each_lot = 3;
    const Course& course = crowd_.courses[index];
    if (course.waits || !course.is_hindered || crowd_.beats_queue_has_stood(index) <= wedged_after)
        return std::nullopt;
    return lot_for(index, std::floor(crowd_.now * crowd_.bodies[index].pace / beats_for_each_lot));
}

double Wishes::precedence_of(AgentIndex index) const {
    constexpr double of_leavers = 10;
    constexpr double of_the_luckiest = 30;
    const Course& course = crowd_.courses[index];
    if (course.waits) return 1;
    // One that comes out of a passage must get through those who wait for it.
    const double precedence = crowd_.now < course.leaves_until ? of_leavers : 1;
    const double lot = lot_when_wedged(index).value_or(0);
    return precedence + of_the_luckiest * lot * lot * lot * lot;
}

/// That of a passage which the agent may enter, or the near end of a link that it is coming to.
std::optional<Point> Wishes::entrance_ahead_of(AgentIndex index) const {
    constexpr double near = 1.3;  // Any farther, and the lines for adjoining links would mix.
    if (crowd_.modes[index] != Mode::steers) return std::nullopt;
    if (const Passages::Claim* const claim = crowd_.passages.asked_by(index))
        return claim->is_granted && claim->width == 1 ? std::optional(claim->entrance)
                                                      : std::nullopt;
    const Course& course = crowd_.courses[index];
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const Point tile = tile_under(course.aim);
    const bool comes_to_link = !course.stops_at_aim && !course.waits && crowd_.takes_room(index) &&
                               course.aim == vec_of(tile) && tiles.is_port(tiles.index_of(tile)) &&
                               squared(course.aim - crowd_.bodies[index].position) < near * near;
    return comes_to_link ? std::optional(tile) : std::nullopt;
}

/// Those that may enter a passage or a link time themselves to come to it one after another, like a
/// zip. Each gives way to those before it. In a crowd each starts from rest, which would leave the
/// passage half empty, so those at its head hurry.
void Wishes::merge_at_entrances(std::span<const AgentIndex> awake) {
    constexpr double spacing = 1.1;
    constexpr double of_the_first = 300;
    constexpr std::size_t crowd = 5;
    std::vector<std::tuple<Point, double, AgentIndex>> line;
    for (const AgentIndex index : awake) {
        const std::optional<Point> entrance = entrance_ahead_of(index);
        if (!entrance) continue;
        const Body& body = crowd_.bodies[index];
        const double lead =
            0.6 * body.reaction * dot(body.velocity, crowd_.courses[index].direction);
        line.emplace_back(*entrance, length(vec_of(*entrance) - body.position) - lead, index);
    }
    std::ranges::sort(line);
    double free_in = 0;
    double precedence = 0;
    for (std::size_t place = 0; place < line.size(); ++place) {
        const auto [entrance, order, index] = line[place];
        if (place == 0 || std::get<Point>(line[place - 1]) != entrance) {
            free_in = 0;
            precedence = of_the_first;
        }
        const Body& body = crowd_.bodies[index];
        if (place + crowd < line.size() && std::get<Point>(line[place + crowd]) == entrance &&
            !crowd_.options_of(index).acceleration)
            crowd_.courses[index].hurries_until = crowd_.now + 2 * body.beat();
        const double distance = length(vec_of(entrance) - body.position);
        const double due = std::max({distance * body.beat(), free_in, 1e-9});
        rights_[index] = {
            std::max(std::min(distance / due, rights_[index].speed_limit), body.pace / 40),
            1 + precedence};
        precedence /= 2.5;
        free_in = due + spacing * body.size * body.beat();
    }
}

Vec Wishes::wish_of(AgentIndex index) const {
    if (crowd_.modes[index] == Mode::lent) return wish_of_lent(index);
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    if (const Passages::Claim* const claim =
            course.waits ? crowd_.passages.asked_by(index) : nullptr) {
        // It edges back, to leave the mouth clear for those who come out.
        constexpr double clear = 2;
        const Vec away = body.position - vec_of(claim->entrance);
        return unit(away) * (0.3 * body.pace * std::clamp(clear - length(away), 0.0, 0.4));
    }

    if (lot_when_wedged(index).value_or(1) < 0.5 && course.queue_at > course.progress_at)
        return course.direction * (-0.15 * body.pace);

    double speed = speed_limit_of(index);
    const double distance = length(course.aim - body.position);
    if (course.stops_at_aim) {
        // It brakes evenly, and then eases off so as not to overshoot.
        const double braking = 0.95 * body.acceleration;
        const double easing = 0.6 * body.reaction * braking;
        speed = std::min(speed, std::sqrt(2 * braking * distance + easing * easing) - easing);
    } else if (course.cornering < 1) {
        constexpr double turns_from = 0.6;
        const double at_bend = course.cornering * body.pace;
        speed = std::min(
            speed, std::sqrt(at_bend * at_bend +
                             1.75 * body.acceleration * std::max(distance - turns_from, 0.0)));
    }
    const Vec way = course.direction + right_of(course.direction) * course.swerve;
    return (course.swerve == 0 ? way : unit(way)) * speed;
}

Vec Wishes::wish_of_lent(AgentIndex index) const {
    constexpr double wedged_after = 3;
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    // Of two that are wedged between corners, one must back out.
    const double beats_late = crowd_.beats_late(index);
    if (beats_late > wedged_after &&
        lot_for(index, course.late_since + std::floor(beats_late / 2)) < 0.4)
        return course.direction * (-body.pace / 3);
    const double closing = length(course.aim - body.position) / (1.2 * body.reaction);
    return course.direction *
           (course.stops_at_aim ? std::min(speed_limit_of(index), closing) : speed_limit_of(index));
}

/// The faster of two gives way more, and so does one that only stands in the way. One that lags
/// behind its tile step grows heavier, by chance, until it gets through.
double Wishes::lightness_of(AgentIndex index) const {
    constexpr double of_bystanders = 0.4;
    const Course& course = crowd_.courses[index];
    double weight = crowd_.weight_of(index) * rights_[index].precedence;
    if (crowd_.modes[index] == Mode::lent && course.late_since >= 0) {
        const double lot = lot_for(index, course.late_since);
        weight *= 1 + (2 + 1.4 * crowd_.beats_late(index)) * (1 + 5 * lot * lot);
    } else if ((course.waits && crowd_.is_under_way(index)) || crowd_.lets_others_by(index)) {
        weight *= of_bystanders;
    }
    return crowd_.bodies[index].pace / weight;
}

}  // namespace wayfare::pathing::detail
