#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/walk.hpp"
#include "pathing/search/departure.hpp"
#include "pathing/search/detours.hpp"
#include "pathing/search/guarded_observer.hpp"
#include "pathing/search/search.hpp"

namespace wayfare::pathing::detail {

/// What is left of one slice of a search.
struct Allowance {
    Work work;
    std::int64_t expansions;

    bool left() const { return work > 0 && expansions > 0; }
    void spend_expansion(Work price = 1) {
        work -= price;
        --expansions;
    }
};

enum class Progress { running, arrived, exhausted };

struct Recipe;

/// What every algorithm shares: checking the query, patching the path after edits, and falling
/// back. An algorithm fills in begin() and resume().
class SearchBase : public Search {
public:
    void start(const Query& query) final;
    void mend(const Query& query, std::span<const Point> path) final;
    Work advance(Work budget = unlimited) final;
    void cancel() final;
    bool done() const final { return done_; }
    const Result& result() const final { return result_; }
    void observe(SearchObserver* observer) final { observer_.watch_for(observer); }

    /// Holds for the next start() alone.
    void set_departure(const Departure& departure) { next_departure_ = departure; }
    /// What it remembers, and if it is `wanted`, the search under way. It is loaded into a new
    /// search.
    void archive(Archive& io, bool wanted);

protected:
    SearchBase(const Grid& grid, Algorithm algorithm) : grid_(grid), algorithm_(algorithm) {}

    /// Whether begin() takes several goals. If not, the goals are searched for one by one.
    virtual bool takes_many_goals() const { return false; }

    /// Prepares a search to goals that are open, connected with `from` and different from it.
    virtual void begin(Point from, std::span<const Point> goals) = 0;

    /// Searches while the allowance is left(). On arrival, fills the empty `path`.
    virtual Progress resume(Allowance& allowance, std::vector<Point>& path) = 0;

    /// All that resume() goes on from.
    virtual void archive_progress(Archive& io) = 0;
    /// Whether begin() goes on from that too.
    virtual bool remembers() const { return false; }

    const Grid& grid() const { return grid_; }
    SearchObserver* observer() const { return observer_.or_null(); }

    /// Names the algorithm that really runs, for a search that hands over to another. What only
    /// patches its own path is not named.
    void ran_as(Algorithm algorithm) {
        if (!gap_ || mending_) result_.algorithm = algorithm;
    }

    /// For the trip itself. A patch has none.
    Departure departure() const { return gap_ ? Departure{} : departure_; }

    /// Gives the cost of the path that resume() is about to return, which is sure to be walkable
    /// unless the grid has been edited. That spares walking it.
    void priced_at(Distance cost) { found_cost_ = cost; }

    /// Says that the turns of the path are as they should be.
    void keep_as_found() { keeps_turns_ = true; }

private:
    friend struct Recipe;

    /// A blocked stretch of the path, between the two walkable places at these indices.
    struct Gap {
        std::size_t before;
        std::size_t after;

        void archive(auto& io) { io(before, after); }
    };
    using Maker = std::function<std::unique_ptr<SearchBase>()>;

    void prepare(const Query& query);
    void archive_query(Archive& io);
    bool is_refused() const;
    SearchBase& fall_back();
    void follow_fallback();
    Work advance_own(Work budget);
    void pass_on_observers_failure();
    bool find_goals();
    void choose_goals();
    void begin_next_goals();
    void take(std::vector<Point> path);
    void deliver();
    void hand_over(Walk walked);
    void choose_gap();
    bool take_known_detour();
    void patch(std::span<const Point> way);
    Walk walk(std::span<const Point> path, Walk walked = {}) const;
    void finish(Status status);

    const Grid& grid_;
    Algorithm algorithm_;
    SearchOptions made_with_;
    const Recipe* recipe_ = nullptr;
    Maker make_fallback_;
    std::unique_ptr<SearchBase> fallback_;  // Made when it is first needed.
    bool fell_back_ = false;                // Whether that has the query.
    mutable GuardedObserver observer_;
    Query query_;
    Departure departure_;
    Departure next_departure_;
    bool keeps_turns_ = false;
    std::vector<Point> goals_;  // Those not yet begun.
    Status arrival_status_ = Status::found;
    std::vector<Point> path_;  // The cheapest so far.
    Walk checked_{};           // How much of it is known to be walkable, as of checked_version_.
    std::size_t places_checked_ = 0;  // And not yet paid for.
    std::optional<Gap> gap_;          // What is being patched.
    std::optional<Distance> found_cost_;
    bool was_loaded_ = false;  // If so, it may be forged, and its word is not taken for a path.
    bool mending_ = false;
    Detours detours_;  // Of mend() alone, so that start() does not depend on the past.
    Version checked_version_ = 0;
    bool unchecked_ = false;  // Whether the path has yet to be walked.
    int setbacks_ = 0;
    Result result_;
    bool done_ = true;
};

}  // namespace wayfare::pathing::detail
