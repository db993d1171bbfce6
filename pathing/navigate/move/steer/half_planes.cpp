#include "pathing/navigate/move/steer/half_planes.hpp"

namespace wayfare::pathing::detail {

HalfPlane avoiding(Vec offset, double room, Vec wanted, double horizon, double time_to_part) {
    const double distance = length(offset);
    const Vec towards = distance > 1e-9 ? offset * (1 / distance) : Vec{1, 0};
    if (distance <= room) return {-towards, (room - distance) / time_to_part};
    const Vec normal = unit(wanted * horizon - offset);
    if (dot(normal, offset) <= -room) return {normal, (dot(normal, offset) + room) / horizon};
    const double sine = room / distance;
    const double cosine = std::sqrt(1 - sine * sine);
    return {towards * -sine + right_of(towards) * (cross(towards, wanted) >= 0 ? cosine : -cosine)};
}

void HalfPlaneSolver::reset(std::size_t count) {
    choices_.assign(count + 1, {});
    rules_.clear();
}

void HalfPlaneSolver::set_wish(std::uint32_t slot, Vec wish, double top_speed) {
    choices_[slot] = {static_cast<float>(wish.x), static_cast<float>(wish.y),
                      static_cast<float>(top_speed)};
}

void HalfPlaneSolver::add(std::uint32_t one, std::uint32_t other, HalfPlane plane, double share,
                          double softness) {
    rules_.push_back({one, other, static_cast<float>(plane.normal.x),
                      static_cast<float>(plane.normal.y), static_cast<float>(plane.least),
                      static_cast<float>(share), static_cast<float>(softness),
                      static_cast<float>(1 / (1 + softness))});
}

void HalfPlaneSolver::solve(std::span<const std::uint32_t> moving) {
    constexpr int sweeps = 12;
    constexpr float rounding = 1.0001F;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (Rule& rule : rules_) {
            Choice& one = choices_[rule.one];
            Choice& other = choices_[rule.other];
            const float has = rule.x * (one.x - other.x) + rule.y * (one.y - other.y);
            const float more = std::max(
                -rule.push, (rule.least - has - rule.softness * rule.push) * rule.firmness);
            if (more == 0) continue;
            rule.push += more;
            const float own = rule.share * more;
            one.x += own * rule.x;
            one.y += own * rule.y;
            other.x -= (more - own) * rule.x;
            other.y -= (more - own) * rule.y;
        }
        for (const std::uint32_t slot : moving) {
            Choice& choice = choices_[slot];
            const float square = choice.x * choice.x + choice.y * choice.y;
            if (square <= choice.top_speed * choice.top_speed * rounding) continue;
            const float scale = choice.top_speed / std::sqrt(square);
            choice.x *= scale;
            choice.y *= scale;
        }
    }
}

}  // namespace wayfare::pathing::detail
