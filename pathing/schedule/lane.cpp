#include "pathing/schedule/lane.hpp"

#include "pathing/schedule/find_path.hpp"
#include "pathing/search/workspace.hpp"

namespace wayfare::pathing::detail {

Lane::Lane(const Guides& guides) : guides_(&guides), workspace_(std::make_shared<Workspace>()) {}

Work Lane::run(Work share) {
    constexpr Work start_price = 16;
    Work spent = 0;
    std::size_t started = 0;
    while (spent < share && (under_way_ || started < docket.size())) {
        if (!under_way_) {
            under_way_ = docket[started++];
            search_for(under_way_->options).start(*under_way_->query);
            spent += start_price;
        }
        Search& search = search_for(under_way_->options);
        if (spent < share) spent += search.advance(share - spent);
        if (!search.done()) break;
        answers.emplace_back(under_way_->ticket, search.result());
        under_way_.reset();
    }
    docket.erase(docket.begin(), docket.begin() + static_cast<std::ptrdiff_t>(started));
    return spent;
}

void Lane::reset() {
    under_way_.reset();
    searches_.clear();
}

Search& Lane::search_for(const SearchOptions& options) {
    constexpr std::size_t most_kept = 3;
    for (const auto& [made_with, search] : searches_) {
        if (made_with == options) return *search;
    }
    if (searches_.size() == most_kept) searches_.erase(searches_.begin());
    searches_.emplace_back(options, make_search({guides_->grid(), options, workspace_, guides_}));
    return *searches_.back().second;
}

}  // namespace wayfare::pathing::detail
