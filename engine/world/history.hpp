#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <utility>
#include <vector>

namespace wayfare {

/// What can be undone and redone. It keeps actions, and hands them back to be carried out.
/// All that is recorded until the next finish(), such as a stroke, is undone as one.
template <typename Action>
class History {
public:
    static constexpr std::size_t depth = 500;

    /// Notes that `action` was done, and that `reversal`, in its order, takes it back.
    void record(Action action, std::vector<Action> reversal) {
        if (!std::exchange(recording_, true)) begin_entry();
        Entry& entry = entries_.back();
        entry.state = ++last_state_;
        entry.actions.push_back(std::move(action));
        std::move(reversal.rbegin(), reversal.rend(), std::back_inserter(entry.reversals));
    }
    void finish() { recording_ = false; }

    bool can_undo() const { return done_ > 0; }
    bool can_redo() const { return done_ < entries_.size(); }

    /// The actions that take back the last entry; none if there is none.
    std::vector<Action> undo() {
        finish();
        if (!can_undo()) return {};
        const Entry& entry = entries_[--done_];
        return {entry.reversals.rbegin(), entry.reversals.rend()};
    }
    /// The actions of the entry that was last undone; none if there is none.
    std::vector<Action> redo() {
        return can_redo() ? entries_[done_++].actions : std::vector<Action>{};
    }

    void mark_saved() { saved_state_ = state(); }
    bool modified() const { return state() != saved_state_; }

private:
    struct Entry {
        std::vector<Action> actions;
        std::vector<Action> reversals;  // To be carried out from last to first.
        std::uint64_t state = 0;        // Names what the actions lead to.
    };

    std::uint64_t state() const { return can_undo() ? entries_[done_ - 1].state : oldest_state_; }

    void begin_entry() {
        entries_.resize(done_);
        if (entries_.size() == depth) {
            oldest_state_ = entries_.front().state;
            entries_.pop_front();
        }
        entries_.emplace_back();
        done_ = entries_.size();
    }

    std::deque<Entry> entries_;
    std::size_t done_ = 0;
    bool recording_ = false;
    std::uint64_t oldest_state_ = 0;
    std::uint64_t last_state_ = 0;
    std::uint64_t saved_state_ = 0;
};

}  // namespace wayfare
