#include "pathing/navigate/move/wait_chains.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <ranges>
#include <unordered_map>

namespace wayfare::pathing::detail {
namespace {

/// Which of the waiters is stuck on a tile. It is a hash table, since a map may be huge.
class StuckTiles {
public:
    StuckTiles(std::span<const Waiter> waiters, const Agents& agents) {
        const auto body_of = [&](const Waiter& waiter) {
            return waiter.is_stuck ? agents.grid_of(waiter.index).body_at(waiter.tile) : Rect{};
        };
        std::size_t tiles = 0;
        for (const Waiter& waiter : waiters) tiles += body_of(waiter).area();
        slots_.resize(std::bit_ceil(2 * tiles + 1));
        for (std::uint32_t number = 0; number < waiters.size(); ++number) {
            for_each_tile(body_of(waiters[number]), [&](Point tile) {
                slots_[slot_of(pack(tile))] = {pack(tile), number};
            });
        }
    }

    /// The first in an area, other than `asker`.
    std::optional<std::size_t> find(Rect area, std::size_t asker) const {
        for (int y = std::max(area.y, 0); y < area.bottom(); ++y) {
            for (int x = std::max(area.x, 0); x < area.right(); ++x) {
                const Slot& slot = slots_[slot_of(pack({x, y}))];
                if (slot.tile != vacant && slot.number != asker) return slot.number;
            }
        }
        return std::nullopt;
    }

private:
    static constexpr PackedPoint vacant = ~PackedPoint{0};

    struct Slot {
        PackedPoint tile = vacant;
        std::uint32_t number = 0;
    };

    std::size_t slot_of(PackedPoint tile) const {
        const std::size_t mask = slots_.size() - 1;
        auto slot = static_cast<std::size_t>(tile * std::uint64_t{0x9e3779b97f4a7c15} >> 32) & mask;
        while (slots_[slot].tile != vacant && slots_[slot].tile != tile) slot = (slot + 1) & mask;
        return slot;
    }

    std::vector<Slot> slots_;
};

class WaitChains {
public:
    WaitChains(std::span<const Waiter> waiters, const Agents& agents, const SolidMover& mover)
        : waiters_(waiters),
          agents_(agents),
          mover_(mover),
          stuck_(waiters, agents),
          findings_(waiters.size()) {}

    /// How many have been traced.
    std::size_t traced() const { return traced_; }

    /// Finds what a waiter is waiting for, and so all in front of it.
    void trace_from(std::size_t first) {
        if (findings_[first].progress != Progress::untraced) return;
        Finding found = follow_chain_from(first);
        for (const Member member : std::views::reverse(chain_)) {
            found = pass_back(found, member);
            findings_[member.number] = found;
        }
        traced_ += chain_.size();
    }

    /// One that has not been traced waits for what it did before, or else for what a neighbour
    /// does.
    std::optional<Bottleneck> awaited_by(std::size_t number) {
        Finding& finding = findings_[number];
        const Waiter& waiter = waiters_[number];
        if (finding.progress == Progress::traced) return finding.bottleneck;
        if (waiter.blamed) return waiter.blamed;
        const Rect round = agents_.grid_of(waiter.index).body_at(waiter.tile).grown(1);
        if (const std::optional<std::size_t> other = stuck_.find(round, number)) {
            const std::optional<Bottleneck>& theirs = findings_[*other].bottleneck;
            finding.bottleneck = theirs ? theirs : waiters_[*other].blamed;
        }
        return finding.bottleneck;
    }

private:
    // In steps along an agent's way.
    static constexpr std::size_t close = 2;          // It waits for one that is stuck so near.
    static constexpr std::size_t in_sight = 4;       // It has come to a bottleneck so near.
    static constexpr std::size_t longest_hole = 10;  // In a queue.
    static constexpr std::size_t longest_file = 20;  // See guess_for_head().

    enum class Progress : std::uint8_t { untraced, in_chain, traced };

    struct Finding {
        std::optional<Bottleneck> bottleneck{};
        /// Whether an unbroken chain leads to it. If not, any bottleneck on the way comes first.
        bool is_sure = false;
        std::size_t place_in_line = 0;  ///< From 1 at the head.
        Progress progress = Progress::untraced;
    };

    struct Member {
        std::size_t number;
        bool has_room = false;  ///< Whether nobody is stuck close in front of it.
    };

    std::span<const Point> way_of(std::size_t number, std::size_t most_steps) {
        mover_.list_way(waiters_[number].index, most_steps, way_);
        // Its route may lead to a level that has just been removed.
        const Extent map = agents_.grid_of(waiters_[number].index).extent();
        const auto is_on_map = [&](Point tile) { return map.contains(tile); };
        return {way_.begin(), std::find_if_not(way_.begin() + 1, way_.end(), is_on_map)};
    }

    Bottlenecks bottlenecks_for(std::size_t number) const {
        return {agents_.grid_of(waiters_[number].index), agents_.obstacles};
    }

    std::optional<std::size_t> stuck_ahead_of(std::size_t number, std::size_t most_steps) {
        const Grid& grid = agents_.grid_of(waiters_[number].index);
        for (const Point tile : way_of(number, most_steps).subspan(1)) {
            if (const auto other = stuck_.find(grid.body_at(tile), number)) return other;
        }
        return std::nullopt;
    }

    /// Those of a group, and followers, jostle for places of their own wherever they stop.
    bool keeps_formation(std::size_t number) const {
        const Trip& trip = agents_[waiters_[number].index].trip;
        return trip.is_in_group || trip.arrival || trip.type == Trip::Type::follow;
    }

    /// Its goal, if others share that, and its way leads into it or into the crowd round it.
    std::optional<Bottleneck> crowded_goal_on(std::size_t number,
                                              std::span<const Point> way) const {
        constexpr std::int64_t widest_crowd = 100;
        if (keeps_formation(number)) return std::nullopt;
        const AgentIndex index = waiters_[number].index;
        const Goal& goal = agents_[index].trip.goal;
        const auto distance_of = [&](Rect part) {
            return squared_tiles_apart(nearest_in(part, way.front()), way.front());
        };
        const auto part = std::ranges::min_element(goal.parts(), {}, distance_of);
        if (distance_of(*part) > widest_crowd * widest_crowd) return std::nullopt;

        const Grid& grid = agents_.grid_of(index);
        const auto is_in_goal = [&](Point tile) { return goal.contains(grid, tile); };
        const auto rests_at_goal = [&](AgentIndex other) {
            return agents_[other].state == State::arrived &&
                   is_on_goal_of(agents_, index, other,
                                 agents_.grid_of(other).body_at(agents_.walker(other).target));
        };
        const Rect next = grid.body_at(way[way.size() > 1 ? 1 : 0]);
        if (!(std::ranges::any_of(way, is_in_goal) && agents_.fellow_travellers(index) > 1) &&
            std::ranges::none_of(mover_.agents_in(next), rests_at_goal))
            return std::nullopt;
        return Bottleneck{goal.anchor(static_cast<std::size_t>(part - goal.parts().begin())),
                          QueueCause::goal};
    }

    /// The first bottleneck within so many steps.
    std::optional<Bottleneck> in_front_of(std::size_t number, std::size_t most_steps = in_sight) {
        const std::span<const Point> way = way_of(number, most_steps);
        const std::optional<Bottleneck> found = bottlenecks_for(number).first_on(way);
        return found ? tighter_beyond(*found, number).value_or(*found)
                     : crowded_goal_on(number, way);
    }

    /// A narrower gap with a queue, soon after this one. Even if agents flow freely from one to the
    /// other, to widen this one would only bring them to that queue sooner.
    std::optional<Bottleneck> tighter_beyond(const Bottleneck& gap, std::size_t number) {
        if (gap.cause != QueueCause::gap || gap.abreast == 1) return std::nullopt;
        const std::span<const Point> way = way_of(number, in_sight + longest_hole);
        const auto inside = std::ranges::min_element(
            way, {}, [&](Point tile) { return squared_tiles_apart(tile, gap.place); });
        const std::optional<Bottleneck> next =
            bottlenecks_for(number).first_on({inside, way.end()});
        const bool is_tighter =
            next && next->cause == QueueCause::gap && next->abreast < gap.abreast;
        return is_tighter && stuck_.find(Rect{next->place.x, next->place.y, 1, 1}.grown(2), number)
                   ? next
                   : std::nullopt;
    }

    /// For an agent that has come to no bottleneck.
    std::optional<Bottleneck> guess_for(std::size_t number) {
        const Waiter& waiter = waiters_[number];
        if (waiter.blamed || keeps_formation(number)) return waiter.blamed;
        return bottlenecks_for(number)
            .round_start_of(way_of(number, 1))
            .value_or(Bottleneck{waiter.tile, QueueCause::crowd});
    }

    /// A crowd may get into single file well before a gate, and queue to join the file.
    std::optional<Bottleneck> guess_for_head(std::size_t number) {
        const std::optional<Bottleneck> guess = guess_for(number);
        if (!guess || guess->cause != QueueCause::crowd ||
            waiters_[number].lost < time_per_second / 2)
            return guess;
        return in_front_of(number, longest_file).value_or(*guess);
    }

    /// Lists who waits for whom in `chain_`, and returns what the last of them waits for.
    Finding follow_chain_from(std::size_t number) {
        for (chain_.clear(); findings_[number].progress == Progress::untraced;) {
            findings_[number].progress = Progress::in_chain;
            std::optional<std::size_t> ahead = stuck_ahead_of(number, close);
            chain_.push_back({number, !ahead});
            if (!ahead) {
                if (const std::optional<Bottleneck> own = in_front_of(number)) return {own, true};
                ahead = stuck_ahead_of(number, longest_hole);
                if (!ahead) return {guess_for_head(number)};
            }
            number = *ahead;
        }
        if (findings_[number].progress == Progress::traced) return findings_[number];

        // They wait for each other in a ring, as crowds do that meet at a gate.
        for (auto member = std::ranges::find(chain_, number, &Member::number);
             member != chain_.end(); ++member) {
            if (const auto own = in_front_of(member->number)) return {own, true};
        }
        return {guess_for(number)};
    }

    /// What a member of a chain waits for, given what the one in front of it does.
    Finding pass_back(Finding found, Member member) {
        const bool is_head = found.is_sure && found.place_in_line == 0;
        if (member.has_room && !is_head) found.is_sure = false;
        // The first few may be through the tightest gap already, and only getting up speed.
        const bool is_in_doubt = !found.is_sure || (!is_head && found.place_in_line <= close &&
                                                    found.bottleneck->cause == QueueCause::gap);
        const std::optional<Bottleneck> own =
            is_in_doubt && !member.has_room ? in_front_of(member.number) : std::nullopt;
        const std::optional<Bottleneck>& blamed = waiters_[member.number].blamed;
        if (own && (!found.is_sure || (own->cause != QueueCause::goal &&
                                       own->abreast <= found.bottleneck->abreast))) {
            found = {own, true};
        } else if (!found.is_sure && blamed &&
                   (!found.bottleneck || found.bottleneck->cause == QueueCause::crowd)) {
            found.bottleneck = blamed;
        }
        return {found.bottleneck, found.is_sure, found.place_in_line + 1, Progress::traced};
    }

    std::span<const Waiter> waiters_;
    const Agents& agents_;
    const SolidMover& mover_;
    StuckTiles stuck_;
    std::vector<Finding> findings_;
    std::size_t traced_ = 0;
    std::vector<Member> chain_;
    std::vector<Point> way_;
};

/// How many must wait for a place at once to be a queue. Fewer would all get by side by side.
int shortest_queue_at(const Bottleneck& bottleneck) {
    constexpr int at_a_goal = 3;
    constexpr int in_the_open = 8;
    if (bottleneck.cause == QueueCause::gap) return bottleneck.abreast;
    if (bottleneck.cause == QueueCause::goal) return at_a_goal;
    return bottleneck.cause == QueueCause::crowd ? in_the_open : 1;
}

}  // namespace

std::vector<std::optional<Bottleneck>> trace_waits(std::span<const Waiter> waiters,
                                                   const Agents& agents, const SolidMover& mover) {
    // More would show in the time of a frame. Each call starts with other agents.
    const std::size_t most_traced = std::max<std::size_t>(1000, waiters.size() / 6);
    constexpr Time any_prime = 1'000'003;
    const auto first = static_cast<std::size_t>(agents.now() % any_prime);
    WaitChains chains(waiters, agents, mover);
    for (std::size_t i = 0; i < waiters.size() && chains.traced() < most_traced; ++i)
        chains.trace_from((first + i) % waiters.size());

    std::vector<std::optional<Bottleneck>> awaited(waiters.size());
    std::unordered_map<PackedPoint, int> waiting;
    for (std::size_t number = 0; number < waiters.size(); ++number) {
        const std::optional<Bottleneck>& bottleneck = awaited[number] = chains.awaited_by(number);
        // A crowd that only sorts itself out as it walks is no queue.
        if (bottleneck &&
            (bottleneck->cause != QueueCause::crowd || waiters[number].lost >= time_per_second))
            ++waiting[pack(bottleneck->place)];
    }
    for (std::optional<Bottleneck>& bottleneck : awaited) {
        if (bottleneck && waiting[pack(bottleneck->place)] < shortest_queue_at(*bottleneck))
            bottleneck.reset();
    }
    return awaited;
}

}  // namespace wayfare::pathing::detail
