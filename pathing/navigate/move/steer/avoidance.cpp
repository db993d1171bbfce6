#include "pathing/navigate/move/steer/avoidance.hpp"

#include <utility>

#include "pathing/navigate/move/steer/walls.hpp"

namespace wayfare::pathing::detail {
namespace {

bool has_wall_between(const Grid& grid, Vec one, Vec other) {
    return std::ranges::any_of(std::array{0.5, 0.25, 0.75}, [&](double share) {
        return grid.ground(tile_under(one + (other - one) * share)).is_wall();
    });
}

}  // namespace

void Avoidance::choose_velocities(std::span<const AgentIndex> awake, double period,
                                  std::vector<Pair>& close) {
    const std::span<const AgentIndex> sorted = index_.sorted();
    wishes_.update(awake);
    spots_.resize(sorted.size());
    moving_.clear();
    auto least_radius = static_cast<float>(index_.widest_radius());
    for (std::uint32_t slot = 0; slot < sorted.size(); ++slot) {
        const Body& body = crowd_.bodies[sorted[slot]];
        const bool is_awake = crowd_.is_awake(sorted[slot]);
        spots_[slot] = {middle_of(body), static_cast<float>(body.radius), is_awake, is_awake};
        least_radius = std::min(least_radius, spots_[slot].radius);
        if (is_awake) moving_.push_back(slot);
    }
    discs_.resize(sorted.size() + awake.size() - moving_.size());
    solver_.reset(discs_.size());
    meetings_.clear();
    close.clear();
    crowd_.in_parallel(moving_, [&](std::uint32_t slot) { add_disc(slot, sorted[slot]); });

    for (std::uint32_t slot = 0; slot < sorted.size(); ++slot) {
        // The wider of a pair finds it. One that the game drives may walk into sleepers.
        if (spots_[slot].is_awake || spots_[slot].radius > least_radius ||
            (crowd_.modes[sorted[slot]] == Mode::fixed &&
             crowd_.bodies[sorted[slot]].velocity != Vec{}))
            find_pairs(slot, period, close);
    }
    auto slot = static_cast<std::uint32_t>(sorted.size());
    for (const AgentIndex index : awake) {
        if (crowd_.takes_room(index)) continue;
        add_disc(slot, index);
        moving_.push_back(slot++);
    }
    for (const std::uint32_t moves : moving_) add_walls(moves);
    solver_.solve(moving_);
    crowd_.in_parallel(moving_, [&](std::uint32_t moves) { take_choice(moves); });
}

void Avoidance::add_disc(std::uint32_t slot, AgentIndex index) {
    constexpr double crawl = 0.6;
    constexpr double at_home = 0.45;
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    const Tiles& tiles = crowd_.grid_of(index).tiles();
    const bool is_under_way = crowd_.is_under_way(index);
    Disc& disc = discs_[slot] = {.velocity = body.velocity,
                                 .wish = body.velocity,
                                 .size = body.size,
                                 .index = index,
                                 .is_by_wall = tiles.moves[tiles.index_of(body.tile)] != 255};
    if (crowd_.is_awake(index)) {
        const Vec to_aim = course.aim - body.position;
        disc.is_lent = crowd_.modes[index] == Mode::lent;
        disc.waits = course.waits && is_under_way;
        disc.wish = wishes_.wish_of(index);
        disc.direction = disc.waits ? unit(to_aim) : course.direction;
        disc.pace = body.pace;
        disc.reaction = body.reaction;
        disc.lightness = wishes_.lightness_of(index);
        disc.stops_in = length(to_aim) + (course.stops_at_aim ? 0 : 1);
        disc.is_idle = course.direction == Vec{} ||
                       (!is_under_way &&
                        (squared(to_aim) < at_home * at_home || crowd_.lets_others_by(index)));
        disc.pushes = crowd_.now < course.pushes_until || !is_under_way || disc.is_lent;
        disc.creeps = wishes_.speed_limit_of(index) < crawl * body.pace;
    } else {
        disc.direction = unit(body.velocity);
        disc.pace = length(body.velocity);
        disc.is_idle = disc.pace == 0;
    }
    disc.rests = disc.is_idle && !is_under_way && !disc.is_lent;
    solver_.set_wish(slot, disc.wish, disc.pace);
}

Avoidance::Disc& Avoidance::disc_at(std::uint32_t slot) {
    if (!std::exchange(spots_[slot].has_disc, true)) add_disc(slot, index_.sorted()[slot]);
    return discs_[slot];
}

void Avoidance::find_pairs(std::uint32_t slot, double period, std::vector<Pair>& close) {
    // Gaps within which two bodies heed each other: at all, if both stand, and as neighbours.
    constexpr double sighted_gap = 2.8;
    constexpr double idle_gap = 0.44;
    constexpr double neighbours_gap = 1.2;
    const Spot spot = spots_[slot];
    Disc& disc = disc_at(slot);
    const double reach = 2 * spot.radius + sighted_gap * disc.size;
    // Of two that are as wide, the first that is awake finds the pair.
    const auto finds = [&](std::uint32_t other, const Spot& its) {
        if (its.radius > spot.radius || other == slot) return false;
        if (!its.is_awake) return spot.is_awake || !disc.is_idle;
        return its.radius < spot.radius || (spot.is_awake && slot < other);
    };
    index_.for_each_run(spot.middle, reach, [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t other = first; other < end; ++other) {
            const Spot& its = spots_[other];
            const Vec offset = its.middle - spot.middle;
            if (squared(offset) > reach * reach || !finds(other, its)) continue;
            Disc& neighbour = disc_at(other);
            const double distance = length(offset);
            const double tiles_apart = distance - spot.radius - its.radius;
            if (tiles_apart < 0.2 + 1.1 * (disc.pace + neighbour.pace) * period)
                close.emplace_back(disc.index, neighbour.index);

            const double gap = tiles_apart / std::min(disc.size, neighbour.size);
            const bool may_be_hidden =
                tiles_apart > (disc.is_by_wall || neighbour.is_by_wall ? 0.5 : 1.5);
            if (gap > (disc.is_idle && neighbour.is_idle ? idle_gap : sighted_gap) ||
                (may_be_hidden &&
                 has_wall_between(crowd_.grid_of(disc.index), spot.middle, its.middle)))
                continue;
            if (gap < neighbours_gap) {
                const Vec towards = offset * (1 / std::max(distance, 1e-9));
                note_neighbour(disc, neighbour, towards, gap);
                note_neighbour(neighbour, disc, -towards, gap);
            }
            add_pair(slot, other, distance);
        }
    });
}

void Avoidance::add_walls(std::uint32_t slot) {
    constexpr double verge_softness = 1;
    const Disc& disc = discs_[slot];
    const Body& body = crowd_.bodies[disc.index];
    const double horizon = (disc.is_lent ? 0.4 : 2.4) * body.reaction;

    // It would rather not be pushed off a road.
    const Tiles& tiles = crowd_.grid_of(disc.index).tiles();
    const Index here = tiles.index_of(body.tile);
    for (int d = 0; d < 4 && !disc.is_lent && !disc.is_idle; ++d) {
        if (!is_verge(tiles.costs[here + tiles.offsets[d]], tiles.costs[here])) continue;
        const Vec towards = vec_of(steps[d]);
        const double gap = 0.4 - dot(body.position - vec_of(body.tile), towards);
        solver_.add(slot, {-towards, -std::max({gap / horizon, dot(disc.wish, towards), 0.0})},
                    verge_softness);
    }
    for (const Walls::Edge& edge : Walls(crowd_, disc.index)) {
        const Vec corner = edge.away * -(edge.gap + body.clearance);
        solver_.add(slot, edge.is_corner && !disc.is_lent
                              ? avoiding(corner, body.clearance + 0.01, disc.wish, horizon, horizon)
                              : HalfPlane{edge.away, -edge.gap / horizon});
    }
}

void Avoidance::take_choice(std::uint32_t slot) {
    constexpr double slow = 0.7;
    constexpr double calm = 0.88;
    const Disc& disc = discs_[slot];
    Course& course = crowd_.courses[disc.index];
    Vec& chosen = crowd_.bodies[disc.index].chosen;
    Vec fresh = solver_.velocity(slot);
    // In a crush the sweeps leave some noise, which would show as jostling.
    const bool is_in_a_queue = dot(fresh, disc.direction) < slow * disc.pace &&
                               crowd_.now < course.queue_at + 2 / disc.pace && !disc.is_lent &&
                               !disc.is_opposed && !wishes_.has_precedence(disc.index);
    const Vec right = right_of(disc.direction);
    if (is_in_a_queue) fresh += right * (calm * dot(chosen - fresh, right));
    chosen = fresh;
    course.is_hindered =
        course.waits || (disc.is_held_back && dot(chosen, disc.wish) < slow * squared(disc.wish)) ||
        (wishes_.speed_limit_of(disc.index) < slow * disc.pace &&
         (disc.is_held_back || crowd_.passages.asked_by(disc.index) != nullptr));
}

}  // namespace wayfare::pathing::detail
