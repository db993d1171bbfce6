// How a SteeringMover and its parts are saved, loaded, and checked against the agents. The index
// and the streams follow from the bodies.

#include "pathing/grid/archive.hpp"
#include "pathing/navigate/archiving.hpp"
#include "pathing/navigate/move/steer/steering_mover.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr double most_speed = 1e9;
constexpr double most_seconds = 1e12;

void archive_vectors(Archive& io, double most, auto&... vectors) {
    ((io.within(vectors.x, -most, most), io.within(vectors.y, -most, most)), ...);
}

void archive_point(Archive& io, Vec& point, Extent map) {
    io.within(point.x, -0.5, map.width);
    io.within(point.y, -0.5, map.all().bottom());
    io.require(map.contains(tile_under(point)));
}

void archive_body(Archive& io, Body& body, Extent map) {
    archive_point(io, body.position, map);
    archive_vectors(io, most_speed, body.velocity, body.chosen, body.resumes_with);
    archive_vectors(io, 2, body.facing);
    io.within(body.full_pace, 1e-9, most_speed);
    io.within(body.acceleration, 1e-9, most_speed * most_speed);
    io.within(body.pace, 1e-9, most_speed);
    io.within(body.reaction, 1e-15, most_seconds);
    if (io.loading()) body.tile = tile_under(body.position);
}

void archive_course(Archive& io, Course& course, const Walker& walker, Extent map, double now) {
    archive_point(io, course.aim, map);
    archive_vectors(io, 2, course.direction);
    io(course.stops_at_aim, course.waits, course.at_door, course.may_enter_door,
       course.has_gathered, course.is_hindered, course.way_serial, course.shut_out_on);
    for (std::optional<Passages::Claim>* queue : {&course.queue, &course.queue_met}) {
        if (io.pass(queue->has_value())) (*queue ? **queue : queue->emplace()).archive(io, never);
    }
    io.within(course.cornering, 0, 1);
    io.within(course.creep, 0, 1);
    io.within(course.swerve, -1, 1);
    io.within(course.look, 0, 1024);
    io.within(course.loans_in_vain, 0, 1024);
    io.choice(course.state, State::buried);
    for (double* time : {&course.aimed_at, &course.astray_at, &course.stirred_at, &course.passed_at,
                         &course.progress_at, &course.queue_at, &course.late_since,
                         &course.slowed_at, &course.counted_at})
        io.within(*time, -most_seconds, now);
    for (double* figure : {&course.aim_again_at, &course.door_opens_at, &course.review_again_at,
                           &course.lent_until, &course.lends_until, &course.leaves_until,
                           &course.hurries_until, &course.stays_lent_until, &course.pushes_until,
                           &course.least_to_go, &course.crossing.cost_left})
        io.within(*figure, -most_seconds, most_seconds);
    io.tile(course.crossing.from, map);
    io.tile(course.crossing.to, map);
    io(course.crossing.slides);
    io.require(!course.crossing.slides ||
               squared(vec_of(span_between(course.crossing.from, course.crossing.to))) < 3);
    io.tiles(course.detour, map);
    io.within(course.rejoins_at, 0, std::numeric_limits<int>::max());
    const bool is_on_detour = !course.detour.empty() && course.way_serial == walker.way_serial &&
                              walker.corridor.route() != nullptr;
    io.require(has_been_given(course.way_serial, walker.way_serial) &&
               (!is_on_detour || walker.corridor.has_waypoint(course.rejoins_at)));
}

}  // namespace

void SteeringMover::archive(Archive& io, std::span<const Agents::KindView> kinds) {
    const Time now = agents_.now();
    if (io.loading()) make_room();
    for (AgentIndex index = 0; index < agents_.slots() && !io.failed(); ++index) {
        Mode& mode = crowd_.modes[index];
        io.choice(mode, Mode::lent);
        const bool is_steered = mode >= Mode::asleep;
        io.require(walkers_.is_off_its_leg(index) == is_steered);
        if (mode == Mode::absent) continue;
        if (!io.require(agents_.exists(index) && (mode != Mode::fixed) == crowd_.steers(index)))
            return;
        const Extent map = kinds[walkers_[index].kind].map;
        archive_body(io, crowd_.bodies[index], map);
        archive_course(io, crowd_.courses[index], walkers_[index], map, seconds_of(now));
        crowd_.courses[index].headway.archive(io, now);
        crowd_.courses[index].queue_time.archive(io, map, now);
        if (io.loading())
            crowd_.bodies[index].take_shape(crowd_.options_of(index), crowd_.grid_of(index));
    }
    if (io.failed()) return;
    crowd_.passages.archive(io, agents_.slots(), now);
    rerouting_.archive(io);
    io.each(contacts_.close, [&](Avoidance::Pair& pair) {
        io.index(pair.first, agents_.slots());
        io.index(pair.second, agents_.slots());
    });
    io(homeless_);
    for (Time* time : {&choose_again_at_, &swerve_again_at_})
        io.within(*time, 0, now + time_per_second);
    tile_steps_.archive(io, kinds);
    if (io.loading() && !io.failed()) index_.rebuild(crowd_);
}

void Rerouting::archive(Archive& io) {
    if (io.loading()) bookings_.resize(crowd_.modes.size());
    const auto has_any = [&](std::size_t index) {
        return index < bookings_.size() && !bookings_[index].empty();
    };
    io.sparse(crowd_.modes.size(), has_any, [&](std::size_t index) {
        io(bookings_[index]);
        for (const Booking booked : bookings_[index]) counts_[booked] += io.loading() ? 1 : 0;
    });
}

void TileSteps::archive(Archive& io, std::span<const Agents::KindView> kinds) {
    solver_.archive(io, kinds);
    for (AgentIndex index = 0; io.loading() && !io.failed() && index < crowd_.modes.size();
         ++index) {
        const Stride& stride = solver_.occupancy().stride_of(index);
        const bool is_lent = crowd_.modes[index] == Mode::lent;
        io.require(is_lent ? stride.width > 0
                           : !stride.is_under_way() && !solver_.is_scripted(index));
        io.require(stride.width == 0 ||
                   (crowd_.takes_room(index) && crowd_.modes[index] != Mode::crosses));
        if (is_lent) lent_.push_back(index);
    }
}

}  // namespace wayfare::pathing::detail
