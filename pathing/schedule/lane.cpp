#include "pathing/schedule/lane.hpp"

#include <algorithm>

#include "pathing/schedule/find_path.hpp"

namespace wayfare::pathing::detail {

Work Lane::run(Work share) {
    constexpr Work start_price = 16;
    Work spent = 0;
    while (spent < share && (under_way || !upcoming.empty())) {
        if (!under_way) {
            under_way = std::move(upcoming.front());
            upcoming.pop_front();
            spent += start_price + under_way->start(search_for(*under_way));
        }
        Search& search = search_for(*under_way);
        if (spent < share) spent += search.advance(share - spent);
        if (!search.done()) break;
        spent += under_way->finish(search.result());
        finished.push_back(std::move(under_way));
        under_way = nullptr;
    }
    return spent;
}

void Lane::forget(const Guides& guides) {
    std::erase_if(kept_, [&](const Kept& kept) { return kept.guides == &guides; });
}

Search& Lane::search_for(const Job& job) {
    constexpr int most_kept_for_a_grid = 4;
    for (const Kept& kept : kept_) {
        if (kept.guides == job.guides && kept.options == job.options) return *kept.search;
    }
    if (std::ranges::count(kept_, job.guides, &Kept::guides) == most_kept_for_a_grid) {
        kept_.erase(std::ranges::find(kept_, job.guides, &Kept::guides));
    }
    kept_.push_back({job.guides, job.options,
                     make_search({job.guides->grid(), job.options, workspace_, job.guides})});
    return *kept_.back().search;
}

}  // namespace wayfare::pathing::detail
