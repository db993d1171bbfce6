#include "engine/sim/chokes.hpp"

#include <algorithm>
#include <optional>

#include "engine/sim/chokes.hpp"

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

/// The queue that an agent joined is those who were held up by then, and have passed since.
void Chokes::add_span(Record& record, Span span) {
    Choke& choke = record.choke;
    int queue = 1;
    for (auto other = record.holdups.rbegin();
         other != record.holdups.rend() && other->end > span.start; ++other)
        queue += other->start <= span.start ? 1 : 0;
    choke.longest_queue = std::max(choke.longest_queue, queue);
    record.holdups.push_back(span);

    for (; !record.queues.empty() && record.queues.back().end >= span.start;
         record.queues.pop_back()) {
        choke.busy -= record.queues.back().end - record.queues.back().start;
        span.start = std::min(span.start, record.queues.back().start);
    }
    choke.busy += span.end - span.start;
    record.queues.push_back(span);

    // A long run keeps only as many as a queue may be long.
    for (std::vector<Span>* spans : {&record.holdups, &record.queues}) {
        const std::ptrdiff_t kept = 64 + 4 * std::ptrdiff_t{choke.longest_queue};
        if (std::ssize(*spans) > 2 * kept) spans->erase(spans->begin(), spans->end() - kept);
    }
}

void Chokes::add(const pathing::Holdup& holdup, double now) {
    constexpr double slightest = 0.15;
    lost_ += holdup.lost;
    if (holdup.lost < slightest) return;
    Share& share = share_at(holdup.place);
    Record& record = records_[share.record];
    share.lost += holdup.lost;
    if (share.lost > shares_.at(record.choke.at).lost) record.choke.at = holdup.place;
    record.choke.lost += holdup.lost;
    ++record.choke.agents;
    add_span(record, {now - holdup.lasted, now});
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
