#include "pathing/schedule/lane.hpp"

#include <algorithm>

#include "pathing/guide/recipes.hpp"
#include "pathing/schedule/find_path.hpp"
#include "pathing/search/archiving.hpp"

namespace wayfare::pathing::detail {
namespace {

constexpr int most_kept_for_a_grid = 4;

}  // namespace

Work Lane::run(Work share) {
    constexpr Work start_price = 16;
    Work spent = 0;
    while (spent < share && (under_way || !upcoming.empty())) {
        if (!under_way) {
            under_way = std::move(upcoming.front());
            upcoming.pop_front();
            spent += start_price + under_way->start(search_for(*under_way));
        }
        SearchBase& search = search_for(*under_way);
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

void Lane::archive(Archive& io, const JobArchiving& jobs) {
    io.reuse(workspace_);
    io.each(kept_, [&](Kept& kept) {
        auto number = std::ranges::find(jobs.guides, kept.guides) - jobs.guides.begin();
        if (!io.index(number, jobs.guides.size())) return;
        kept.guides = jobs.guides[number];
        io(kept.options);
        const auto is_alike = [&](const Kept& other) {
            return other.guides == kept.guides && other.options == kept.options;
        };
        if (!io.require(!refusal({.weight = kept.options.weight}, Movement{}) &&
                        std::ranges::count_if(kept_, is_alike) == 1 &&
                        std::ranges::count(kept_, kept.guides, &Kept::guides) <=
                            most_kept_for_a_grid))
            return;
        if (io.loading())
            kept.search = make_search({kept.guides->grid(), kept.options, workspace_, kept.guides});
        const bool is_under_way = io.pass(under_way && under_way->guides == kept.guides &&
                                          under_way->options == kept.options);
        // Its searches share their memory, so only one can be under way.
        if (!io.require(!is_under_way || !under_way)) return;
        if (is_under_way) jobs.job(under_way, *kept.guides, kept.options);
        kept.search->archive(io, is_under_way);
    });
}

SearchBase& Lane::search_for(const Job& job) {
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
