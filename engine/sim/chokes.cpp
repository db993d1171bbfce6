#include "engine/sim/chokes.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace wayfare {

Chokes::Share& Chokes::share_at(Point tile) {
    constexpr int reach = 3;
    if (const auto known = shares_.find(tile); known != shares_.end()) return known->second;
    std::optional<std::size_t> record;
    const Rect near = Rect{tile.x, tile.y, 1, 1}.grown(reach);
    for_each_tile(near, [&](Point other) {
        const auto share = record ? shares_.end() : shares_.find(other);
        if (share != shares_.end() && near.contains(records_[share->second.record].first_tile))
            record = share->second.record;
    });
    if (!record) records_.push_back({{tile}, tile});
    return shares_.emplace(tile, Share{record.value_or(records_.size() - 1)}).first->second;
}

bool Chokes::is_first_visit(pathing::AgentHandle agent, std::size_t record) {
    if (agent.index >= visits_.size()) visits_.resize(agent.index + std::size_t{1});
    Visits& visits = visits_[agent.index];
    if (visits.generation != agent.generation) visits = {agent.generation};
    const auto place = std::ranges::lower_bound(visits.records, record);
    if (place != visits.records.end() && *place == record) return false;
    visits.records.insert(place, record);
    return true;
}

void Chokes::add(const pathing::QueueCount& count) {
    lost_ += count.lost;
    for (const std::size_t record : std::exchange(busy_, {})) records_[record].choke.waiting = 0;
    for (const pathing::Queue& queue : count.queues) {
        Share& share = share_at(queue.place);
        Choke& choke = records_[share.record].choke;
        share.lost += queue.lost;
        if (share.lost >= shares_.at(choke.at).lost) {
            choke.at = queue.place;
            choke.cause = queue.cause;
        }
        choke.lost += queue.lost;
        choke.passed += queue.passed;
        if (choke.waiting == 0 && !queue.waiting.empty()) {
            busy_.push_back(share.record);
            choke.busy += count.seconds;
        }
        choke.waiting += static_cast<int>(queue.waiting.size());
        choke.longest_queue = std::max(choke.longest_queue, choke.waiting);
        for (const pathing::AgentHandle agent : queue.waiting)
            choke.agents += is_first_visit(agent, share.record) ? 1 : 0;
    }
}

std::vector<Choke> Chokes::worst(std::size_t count) const {
    std::vector<Choke> all(records_.size());
    std::ranges::transform(records_, all.begin(), &Record::choke);
    count = std::min(count, all.size());
    std::ranges::partial_sort(all, all.begin() + static_cast<std::ptrdiff_t>(count), {},
                              [](const Choke& choke) { return std::pair(-choke.lost, choke.at); });
    all.resize(count);
    return all;
}

}  // namespace wayfare
