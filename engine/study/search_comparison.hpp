#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pathing/guide/guides.hpp"
#include "pathing/search/observer.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// One way to search, to be compared with others.
struct Contender {
    pathing::SearchOptions options;
    pathing::SearchObserver* observer = nullptr;  ///< Sees one run.
};

/// How a contender has fared so far.
struct Standing {
    std::optional<std::string> refusal{};     ///< With it, nothing else follows.
    bool awaits_guides = false;               ///< Whether it cannot begin until they are ready.
    std::optional<pathing::Result> result{};  ///< Of the run that was observed.
    /// 0.02 is 2% over the best route of steps, which an any-angle route can beat.
    std::optional<double> excess{};
    std::optional<double> milliseconds{};  ///< The least of a few runs that nothing observed.
};

/// Runs several contenders on one trip, side by side and a slice at a time. It keeps guides of its
/// own, from one trip to the next. It must not outlive its grid, and must be started again when
/// that grid's rules change, or it is no longer flat.
class SearchComparison {
public:
    explicit SearchComparison(const pathing::Grid& grid, pathing::GuideOptions options = {});

    void start(const pathing::Query& trip, std::span<const Contender> contenders);
    /// Gives `budget` to each contender that has work left, and to the guides if one needs them.
    void advance(pathing::Work budget);
    bool done() const;

    /// In the order of the contenders.
    const std::vector<Standing>& standings() const { return standings_; }
    double guide_progress() const { return guides_.progress(); }

private:
    struct Runner {
        Contender contender;
        std::unique_ptr<pathing::Search> search{};
        int runs_left = 0;
        double milliseconds = 0;  // Of the run under way.
    };

    void advance(Runner& runner, Standing& standing, pathing::Work budget);
    void begin_run(Runner& runner, bool observed);

    pathing::Guides guides_;
    pathing::Query trip_;
    std::unique_ptr<pathing::Search> best_;
    std::vector<Runner> runners_;
    std::vector<Standing> standings_;
};

}  // namespace wayfare
