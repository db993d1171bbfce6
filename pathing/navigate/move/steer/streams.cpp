#include "pathing/navigate/move/steer/streams.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int farthest_look = 11;
constexpr double eagerness = 0.7;  // The share of a change of mind that is made at once.
constexpr double swerve_step = 0.15;
constexpr int widest_swerve = 4;  // In such steps.

}  // namespace

/// What one agent sees along the lines that it could take, tile by tile.
class Streams::Lookout {
public:
    Lookout(const Tiles& tiles, const Flow* flows, const Body& body, Vec direction, int look)
        : tiles_(tiles),
          flows_(flows),
          here_(tiles.index_of(body.tile)),
          start_(body.position - vec_of(body.tile)),
          direction_(direction),
          look_(look) {
        dearest_[0] = tiles.costs[here_];
        for (int step = 1; step <= look; ++step) {
            const Index tile = index_at(start_ + direction * step);
            if (tiles.costs[tile] == 0) break;
            dearest_[open_steps_ = step] = std::max<int>(dearest_[step - 1], tiles.costs[tile]);
            against_ += std::max(0.0, cost_at(tile));
        }
    }

    /// How much comes against it straight ahead.
    double against() const { return against_; }

    /// The nearer that it meets something, the more that counts. It stops at `most`.
    double cost_of(double swerve, double most) const {
        constexpr double rim = 0.3;
        constexpr double barred_at_once = 0.2;
        const Vec right = right_of(direction_);
        const Vec side = right * (swerve < 0 ? -rim : rim);
        const Vec slant = direction_ + right * swerve;
        double cost = 0;
        Vec point = start_;
        for (int step = 1; step <= look_ && cost < most; ++step) {
            Index tile = index_at(point + slant);
            if (swerve != 0 &&
                (is_barred(tile, step) || is_barred(index_at(point + slant + side), step))) {
                tile = index_at(point += direction_);
                cost += step <= 2 ? barred_at_once : 0;
            } else {
                point += slant;
            }
            if (tiles_.costs[tile] == 0) break;
            cost += cost_at(tile) * (1 - step * (1.0 / (farthest_look + 1)));
        }
        return cost;
    }

private:
    Index index_at(Vec offset) const {
        const Point step = tile_under(offset);
        return here_ + step.y * tiles_.stride + step.x;
    }
    /// Those that only cross its way hardly count, and those that go its way draw it a little.
    double cost_at(Index tile) const {
        const Vec flow{flows_[tile].x, flows_[tile].y};
        const double against = -dot(flow, direction_);
        return against > 0 ? std::max(0.0, against - 0.3 * length(flow)) : 0.08 * against;
    }
    /// It does not swerve into a wall, off a road or into a lane with other arrows.
    bool is_barred(Index tile, int step) const {
        const int cost = tiles_.costs[tile];
        return cost == 0 || is_verge(cost, dearest_[std::min(step, open_steps_)]) ||
               (tiles_.arrows > 0 && tiles_.bars_at(tile) != tiles_.bars_at(here_));
    }

    const Tiles& tiles_;
    const Flow* flows_;
    Index here_;
    Vec start_;
    Vec direction_;
    int look_;
    int open_steps_ = 0;
    std::array<int, farthest_look + 1> dearest_{};  // The highest cost so far, straight ahead.
    double against_ = 0;
};

void Streams::choose_swerves(std::span<const AgentIndex> awake) {
    for (const Grid* grid : crowd_.walkers.grids) {
        if (grid != nullptr && grid->tiles().size() > flows_.size())
            flows_ = ZeroedArray<Flow>(grid->tiles().size());
    }
    for (const AgentIndex index : awake) {
        const Vec direction = crowd_.courses[index].direction;
        if (direction == Vec{} || !crowd_.is_under_way(index) || !crowd_.takes_room(index))
            continue;
        const Tiles& tiles = crowd_.grid_of(index).tiles();
        const Body& body = crowd_.bodies[index];
        mark(tiles, body.position, direction * 0.55);
        mark(tiles, body.position - capped(body.velocity * body.beat(), 1), direction * 0.45);
    }
    crowd_.in_parallel(awake, [&](AgentIndex index) {
        double& swerve = crowd_.courses[index].swerve;
        swerve += eagerness * (best_swerve(index) - swerve);
        if (std::abs(swerve) < swerve_step / 8) swerve = 0;
    });
    const Index stride = crowd_.walkers.grids.front()->tiles().stride;
    for (const Index first : marked_)
        flows_[first] = flows_[first + 1] = flows_[first + stride] =
            flows_[first + stride + 1] = {};
    marked_.clear();
}

/// It spreads the mark over the four tiles round a point.
void Streams::mark(const Tiles& tiles, Vec point, Vec direction) {
    const Point corner = tile_under(point - Vec{0.5, 0.5});
    const Vec beyond = point - vec_of(corner);
    const Index first = marked_.emplace_back(tiles.index_of(corner));
    for (const Point part : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
        const Vec share = direction * ((part.x == 0 ? 1 - beyond.x : beyond.x) *
                                       (part.y == 0 ? 1 - beyond.y : beyond.y));
        Flow& flow = flows_[first + part.y * tiles.stride + part.x];
        flow = {flow.x + static_cast<float>(share.x), flow.y + static_cast<float>(share.y)};
    }
}

double Streams::best_swerve(AgentIndex index) const {
    const Body& body = crowd_.bodies[index];
    const Course& course = crowd_.courses[index];
    if (course.direction == Vec{} || crowd_.modes[index] != Mode::steers ||
        !crowd_.is_under_way(index) || !crowd_.takes_room(index) ||
        crowd_.passages.asked_by(index) != nullptr || crowd_.passages.is_inside(index))
        return 0;
    const double ahead = length(course.aim - body.position) + (course.stops_at_aim ? -1 : 2);
    if (ahead < 1.5) return 0;
    const Lookout lookout(crowd_.grid_of(index).tiles(), flows_.data(), body, course.direction,
                          static_cast<int>(std::min<double>(farthest_look, ahead)));
    if (lookout.against() <= 0.1 && course.swerve == 0) return 0;

    // It would rather go straight, keep to its choice, and pass on the right.
    std::pair<double, double> best{1e300, 0};
    for (int number = 0; number <= 2 * widest_swerve; ++number) {
        const int steps_right = number % 2 == 1 ? (number + 1) / 2 : -number / 2;
        const double swerve = swerve_step * steps_right;
        const double change = swerve - course.swerve;
        const double liking = 0.5 * swerve * swerve + 0.4 * change * change -
                              0.8 * swerve * std::min(1.0, lookout.against());
        const double most = best.first - liking + 0.03;
        if (most > 0) best = std::min(best, {liking + lookout.cost_of(swerve, most), swerve});
    }
    return best.second;
}

}  // namespace wayfare::pathing::detail
