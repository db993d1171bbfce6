#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace wayfare {

/// What can be undone and redone. All that is recorded until the next finish(), such as a stroke,
/// is one entry.
///
/// An entry holds only the actions that take it back. Carrying those out gives the actions that
/// take them back in turn, so redoing is undoing an undo.
template <typename Action>
class History {
public:
    using Actions = std::vector<Action>;
    static constexpr std::size_t depth = 500;

    /// Notes a change that `reversal`, in its order, takes back. An entry's first change names it.
    void record(const std::string& name, Actions reversal) {
        if (!std::exchange(recording_, true)) begin_entry(name);
        entries_.back().state = ++last_state_;
        push(entries_.back().stack, std::move(reversal));
    }
    void finish() { recording_ = false; }

    /// The name of the entry that is next to be undone, or redone.
    std::optional<std::string> to_undo() const {
        return done_ > 0 ? std::optional(entries_[done_ - 1].name) : std::nullopt;
    }
    std::optional<std::string> to_redo() const {
        return done_ < entries_.size() ? std::optional(entries_[done_].name) : std::nullopt;
    }

    /// `carry_out` does an action, and returns its reversal.
    void undo(const auto& carry_out) {
        if (done_ > 0) reverse(entries_[--done_], carry_out);
    }
    void redo(const auto& carry_out) {
        if (done_ < entries_.size()) reverse(entries_[done_++], carry_out);
    }

    /// Drops the actions that `is_void` picks, and any entry that is then empty.
    void forget(auto is_void) {
        finish();
        const bool was_modified = modified();
        for (Entry& entry : entries_) std::erase_if(entry.stack, is_void);
        const auto is_empty = [](const Entry& entry) { return entry.stack.empty(); };
        done_ -= std::count_if(entries_.begin(), entries_.begin() + done_, is_empty);
        std::erase_if(entries_, is_empty);
        saved_state_ = was_modified ? std::nullopt : std::optional(state());
    }

    void mark_saved() { saved_state_ = state(); }
    /// Notes a change that no undo takes back.
    void mark_modified() { saved_state_.reset(); }
    bool modified() const { return state() != saved_state_; }

private:
    struct Entry {
        std::string name;
        Actions stack{};          // To be carried out from last to first.
        std::uint64_t state = 0;  // Names what the entry leads to.
    };

    static void push(Actions& stack, Actions actions) {
        std::move(actions.rbegin(), actions.rend(), std::back_inserter(stack));
    }

    void reverse(Entry& entry, const auto& carry_out) {
        finish();
        for (Actions stack = std::exchange(entry.stack, {}); !stack.empty(); stack.pop_back())
            push(entry.stack, carry_out(stack.back()));
    }

    std::uint64_t state() const { return done_ > 0 ? entries_[done_ - 1].state : oldest_state_; }

    void begin_entry(const std::string& name) {
        entries_.resize(done_);
        if (entries_.size() == depth) {
            oldest_state_ = entries_.front().state;
            entries_.pop_front();
        }
        entries_.push_back({name});
        done_ = entries_.size();
    }

    std::deque<Entry> entries_;
    std::size_t done_ = 0;
    bool recording_ = false;
    std::uint64_t oldest_state_ = 0;
    std::uint64_t last_state_ = 0;
    std::optional<std::uint64_t> saved_state_ = 0;
};

}  // namespace wayfare
