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
/// So that none starves, a caller can ask for the longest wait of all, if that is overdue.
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

    /// Which entries a caller will take.
    struct Terms {
        Priority lowest = Priority::spare;
        Priority highest = Priority::urgent;  ///< If the next one is higher, it takes none.
        bool overdue_first = false;
    };

    /// The next entry. Those that are not `wanted` any more are dropped on the way.
    template <typename Wanted>
    std::optional<Entry> pop(std::int64_t now, Terms terms, Wanted wanted) {
        std::deque<Entry>* chosen = nullptr;
        for (int priority = 2; priority >= static_cast<int>(terms.lowest); --priority) {
            std::deque<Entry>& line = lines_[priority];
            while (!line.empty() && !wanted(line.front())) line.pop_front();
            if (line.empty()) continue;
            const std::int64_t since = line.front().since;
            if (chosen == nullptr || (terms.overdue_first && now - since >= overdue_after &&
                                      since < chosen->front().since)) {
                chosen = &line;
            }
        }
        if (chosen == nullptr || chosen->front().priority > terms.highest) return std::nullopt;
        const Entry entry = chosen->front();
        chosen->pop_front();
        return entry;
    }

    void archive(auto& io) {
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
};

}  // namespace wayfare::pathing::detail
