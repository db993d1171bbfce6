#pragma once

#include <exception>
#include <utility>

#include "pathing/grid/failure.hpp"
#include "pathing/search/observer.hpp"

namespace wayfare::pathing::detail {

/// Stands between a search and its observer, and holds back what the observer throws. So no
/// algorithm is ever left half way through a step, with memory that later searches share.
class GuardedObserver final : public SearchObserver {
public:
    void watch_for(SearchObserver* observer) { observer_ = observer; }
    /// Itself, or null if nobody is watching.
    SearchObserver* or_null() { return observer_ != nullptr ? this : nullptr; }
    std::exception_ptr take_failure() { return std::exchange(failure_, nullptr); }

    void opened(const SearchNode& node) override { tell(&SearchObserver::opened, node); }
    void expanded(const SearchNode& node) override { tell(&SearchObserver::expanded, node); }

private:
    void tell(void (SearchObserver::*event)(const SearchNode&), const SearchNode& node) {
        if (observer_ == nullptr || failure_) return;
        failure_ = failure_of([&] { (observer_->*event)(node); });
    }

    SearchObserver* observer_ = nullptr;
    std::exception_ptr failure_;
};

}  // namespace wayfare::pathing::detail
