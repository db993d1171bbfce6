#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "pathing/schedule/scheduler.hpp"

namespace wayfare::pathing::detail {

/// First come, first served within each priority, and the highest priority first.
///
/// So that none starves, every fourth turn goes to the longest wait of all if that is overdue.
/// Overdue requests get only that share, or a long backlog would come to stand before urgent ones.
class RequestQueue {
public:
    struct Entry {
        Ticket ticket;
        Priority priority;
        std::int64_t since;  ///< In frames.
    };

    void push(const Entry& entry) { line_of(entry.priority).push_back(entry); }

    /// Undoes the last pop() of the entry's priority.
    void put_back(const Entry& entry) { line_of(entry.priority).push_front(entry); }

    /// The next entry, of at least priority `lowest`. Those that are not `wanted` any more are
    /// dropped on the way.
    template <typename Wanted>
    std::optional<Entry> pop(std::int64_t now, Priority lowest, Wanted wanted) {
        std::deque<Entry>* chosen = nullptr;
        for (int priority = 2; priority >= static_cast<int>(lowest); --priority) {
            std::deque<Entry>& line = lines_[priority];
            while (!line.empty() && !wanted(line.front())) line.pop_front();
            if (line.empty()) continue;
            const std::int64_t since = line.front().since;
            if (chosen == nullptr ||
                (turn_ % 4 == 3 && now - since >= overdue_after && since < chosen->front().since)) {
                chosen = &line;
            }
        }
        if (chosen == nullptr) return std::nullopt;
        ++turn_;
        const Entry entry = chosen->front();
        chosen->pop_front();
        return entry;
    }

    void archive(auto& io) {
        io(turn_);
        for (const Priority priority : {Priority::spare, Priority::normal, Priority::urgent}) {
            io.each(line_of(priority), [&](Entry& entry) {
                entry.priority = priority;
                io(entry.ticket);
                io.amounts(entry.since);
            });
        }
    }

private:
    static constexpr std::int64_t overdue_after = 60;

    std::deque<Entry>& line_of(Priority priority) {
        return lines_[static_cast<std::size_t>(priority)];
    }

    std::array<std::deque<Entry>, 3> lines_;
    std::uint64_t turn_ = 0;
};

}  // namespace wayfare::pathing::detail
