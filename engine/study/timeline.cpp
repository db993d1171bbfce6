#include "engine/study/timeline.hpp"

#include "pathing/schedule/find_path.hpp"

namespace wayfare {

Timeline::Timeline(const pathing::Guides& guides, pathing::SearchOptions options,
                   const pathing::Query& query, std::size_t memory_limit)
    : log_(guides.grid().bounds(), memory_limit) {
    options.strict_order = true;
    search_ = pathing::make_search(guides, options);
    search_->observe(&log_);
    search_->start(query);
}

void Timeline::advance(pathing::Work budget) {
    if (done()) return;
    search_->advance(budget);
    if (search_->done() && !log_.full()) result_ = search_->result();
    if (search_->done() || log_.full()) stop();
}

}  // namespace wayfare
