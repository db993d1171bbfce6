#include "pathing/navigate/move/steer/contacts.hpp"

#include "pathing/navigate/move/steer/walls.hpp"

namespace wayfare::pathing::detail {
namespace {

/// It turns a little more sharply than it speeds up or brakes.
void accelerate(Body& body, bool hurries, double seconds) {
    const double most = (hurries ? 2 : 1) * body.acceleration * seconds;
    const double lag = 0.17 * body.reaction;
    const double most_sideways = (1.2 + 0.7 * length(body.velocity) / body.pace) * most;
    Vec change =
        capped((body.chosen - body.velocity) * std::min(1.0, seconds / lag), most_sideways);
    if (squared(change) > most * most) {
        const Vec heading = unit(body.velocity == Vec{} ? change : body.velocity);
        change = change * (most / std::max(most, std::abs(dot(change, heading))));
    }
    body.velocity += change;
}

double time_to_touch(double reaction, double seconds) {
    return std::max(0.3 * reaction, 1.5 * seconds);
}

}  // namespace

void Contacts::settle_velocities(std::span<const AgentIndex> awake, double seconds) {
    constexpr double longest_move = 0.45;
    for (const AgentIndex index : awake)
        accelerate(crowd_.bodies[index], crowd_.now < crowd_.courses[index].hurries_until, seconds);
    list_contacts(awake, seconds);
    for (int round = 0; round < 12; ++round) {
        bool is_settled = true;
        for (const Contact& contact : contacts_) {
            const double lack = contact.least - contact.parting();
            if (lack <= 0) continue;
            is_settled = is_settled && lack < contact.one->pace / 128;
            contact.push(lack);
        }
        if (is_settled) break;
    }
    for (const AgentIndex index : awake) {
        Body& body = crowd_.bodies[index];
        body.velocity = capped(body.velocity, std::min(1.05 * body.pace, longest_move / seconds));
    }
    stop_short();
}

void Contacts::list_contacts(std::span<const AgentIndex> awake, double seconds) {
    constexpr double give = 0.008;
    contacts_.clear();
    for (auto [one, other] : close) {
        if (!crowd_.is_awake(one)) std::swap(one, other);
        if (!crowd_.is_awake(one) || !crowd_.takes_room(other)) continue;
        Body& a = crowd_.bodies[one];
        Body& b = crowd_.bodies[other];
        const Vec offset = middle_of(a) - middle_of(b);
        const double time =
            time_to_touch(std::min(a.reaction, crowd_.is_awake(other) ? b.reaction : 1e6), seconds);
        const double reach = a.radius + b.radius + skin + 1.05 * (a.pace + b.pace) * time;
        if (squared(offset) > reach * reach) continue;
        const double distance = length(offset);
        const double gap = distance - a.radius - b.radius - skin;
        const bool holds = crowd_.agents[one].holds();
        const double heavy = crowd_.weight_of(other);
        double share = crowd_.is_awake(other) ? heavy / (crowd_.weight_of(one) + heavy) : 1;
        if (crowd_.is_awake(other) && !holds && !crowd_.agents[other].holds())
            share = 0.25 + share / 2;
        contacts_.push_back({&a, &b, distance > 1e-9 ? offset * (1 / distance) : Vec{1, 0},
                             -gap / time, -std::max(gap + give, 0.0) / seconds, share, 1 - share});
    }
    for (const AgentIndex index : awake) {
        Body& body = crowd_.bodies[index];
        const double time = time_to_touch(body.reaction, seconds);
        for (const Walls::Edge& edge : Walls(crowd_, index)) {
            if (edge.gap < 1.05 * body.pace * time)
                contacts_.push_back({&body, nullptr, edge.away, -edge.gap / time,
                                     -std::max(edge.gap, 0.0) / seconds, 1, 0});
        }
    }
}

/// Where the sweeps have not been enough, bodies slow down or stand. That always works.
void Contacts::stop_short() {
    constexpr double rounding = 1e-9;
    for (int round = 0, stopped = 1; stopped > 0; ++round) {
        stopped = 0;
        for (const Contact& contact : contacts_) {
            const double parting = contact.parting();
            if (parting >= contact.harmful - rounding) continue;
            if (round < 3) {
                contact.push(contact.harmful - parting + 1e-3);
                ++stopped;
                continue;
            }
            const double scale = round < 5 ? contact.harmful / parting : 0;
            const auto stop = [&](Body& body, Vec away) {
                if (dot(body.velocity, away) >= 0) return;
                body.velocity = body.velocity * scale;
                ++stopped;
            };
            stop(*contact.one, contact.away);
            if (contact.other_share > 0) stop(*contact.other, -contact.away);
        }
    }
}

}  // namespace wayfare::pathing::detail
