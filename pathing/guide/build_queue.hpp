#pragma once

#include <deque>
#include <vector>

namespace wayfare::pathing::detail {

/// The blocks or sectors that wait to be built, by number. None is in it twice.
class BuildQueue {
public:
    /// An empty queue for numbers below `count`.
    explicit BuildQueue(int count) : waits_(count) {}

    bool empty() const { return waiting_.empty(); }
    int size() const { return static_cast<int>(waiting_.size()); }
    /// The one at this place from the front.
    int operator[](int place) const { return waiting_[place]; }
    bool holds(int number) const { return waits_[number]; }

    void push(int number) {
        if (!waits_[number]) waiting_.push_back(number);
        waits_[number] = true;
    }

    int pop() {
        const int number = waiting_.front();
        waiting_.pop_front();
        waits_[number] = false;
        return number;
    }

    void archive(auto& io) {
        std::vector<int> numbers(waiting_.begin(), waiting_.end());
        io.indices(numbers, waits_.size());
        if (!io.loading()) return;
        *this = BuildQueue(static_cast<int>(waits_.size()));
        for (const int number : numbers) push(number);
    }

private:
    std::vector<bool> waits_;
    std::deque<int> waiting_;
};

}  // namespace wayfare::pathing::detail
