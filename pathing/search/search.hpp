#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pathing/grid/grid.hpp"
#include "pathing/grid/walk.hpp"
#include "pathing/search/detours.hpp"
#include "pathing/search/guarded_observer.hpp"
#include "pathing/search/options.hpp"
#include "pathing/search/result.hpp"

namespace wayfare::pathing {

namespace detail {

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

/// How an agent sets out. Only A* and its kin heed it.
struct Departure {
    int heading = -1;    ///< The direction of its last step, if any.
    double speed = 0;    ///< In cost units a second; 0 to pay no heed to timetables.
    double seconds = 0;  ///< The time on the doors' clock.

    void archive(auto& io) {
        io.within(heading, -1, 15);
        io.within(speed, 0, 0x1p40);
        io.within(seconds, 0, 0x1p60);
    }
};

struct Recipe;

}  // namespace detail

/// A resumable search: start it, advance it by so much work until it is done, read the result.
/// make_search() gives one for any algorithm. It can be started again and again, and must not
/// outlive its grid.
///
/// How the work is sliced does not change the result. The grid may be edited between slices, which
/// restarts nothing: where the path was blocked meanwhile it is patched, so that it is walkable
/// when the search ends, though no longer held to a Promise. If edits keep defeating the patches,
/// the result is `limit_reached` with the walkable start of the path. Only if the grid is assigned
/// another, or given other rules or another body, does the search begin again.
///
/// No edit makes it throw. While the grid has rules, levels, links or arrows that its algorithm
/// refuses, it runs an exact A* instead, and Result::algorithm says so.
class Search {
public:
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    virtual ~Search() = default;

    /// Drops any search under way and begins another. Blocked and unreachable trips are done at
    /// once.
    void start(const Query& query);

    /// Like start(), but keeps all of `path` that can still be walked, and searches only for ways
    /// round the rest. Its ends are joined to the query's if they differ. That is far less work
    /// than a new route, and the result is held to no Promise. It remembers those ways, so one
    /// search mends many paths that the same wall has broken for little more than the first.
    void mend(const Query& query, std::span<const Point> path);

    /// Searches until it is done or `budget` is spent, and returns the work spent. That can pass
    /// the budget by one indivisible step, such as writing out the path.
    Work advance(Work budget = unlimited);

    /// Ends a search under way as `cancelled`.
    void cancel();

    /// Whether the result is final.
    bool done() const { return done_; }

    /// The result. Before done(), only its counts of work and expansions mean anything.
    const Result& result() const { return result_; }

    /// Reports the steps of later searches to `observer`, or to nobody if it is null. If it throws,
    /// it hears no more of that slice, the search is cancelled, and start() or advance() throws
    /// that.
    void observe(SearchObserver* observer) { observer_.watch_for(observer); }

    /// @cond
    // Holds for the next start() alone.
    void set_departure(const detail::Departure& departure) { next_departure_ = departure; }
    // What it remembers, and if it is `wanted`, the search under way. It is loaded into a new
    // search.
    void archive(detail::Archive& io, bool wanted);
    /// @endcond

protected:
    /// @cond
    // The library's algorithms fill these in. The checks that all share are made here, once.
    Search(const Grid& grid, Algorithm algorithm) : grid_(grid), algorithm_(algorithm) {}

    /// Whether begin() takes several goals. If not, the goals are searched for one by one.
    virtual bool takes_many_goals() const { return false; }

    /// Prepares a search to goals that are open, connected with `from` and different from it.
    virtual void begin(Point from, std::span<const Point> goals) = 0;

    /// Searches while the allowance is left(). On arrival, fills the empty `path`.
    virtual detail::Progress resume(detail::Allowance& allowance, std::vector<Point>& path) = 0;

    /// All that resume() goes on from.
    virtual void archive_progress(detail::Archive& io) = 0;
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
    detail::Departure departure() const { return gap_ ? detail::Departure{} : departure_; }

    /// Says that the turns of the path are as they should be.
    void keep_as_found() { keeps_turns_ = true; }
    /// @endcond

private:
    friend struct detail::Recipe;

    /// A blocked stretch of the path, between the two walkable places at these indices.
    struct Gap {
        std::size_t before;
        std::size_t after;

        void archive(auto& io) { io(before, after); }
    };
    using Walk = detail::Walk;
    using Maker = std::function<std::unique_ptr<Search>()>;

    void prepare(const Query& query);
    void archive_query(detail::Archive& io);
    bool is_refused() const;
    Search& fall_back();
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
    const detail::Recipe* recipe_ = nullptr;
    Maker make_fallback_;
    std::unique_ptr<Search> fallback_;  // Made when it is first needed.
    bool fell_back_ = false;            // Whether that has the query.
    mutable detail::GuardedObserver observer_;
    Query query_;
    detail::Departure departure_;
    detail::Departure next_departure_;
    bool keeps_turns_ = false;
    std::vector<Point> goals_;  // Those not yet begun.
    Status arrival_status_ = Status::found;
    std::vector<Point> path_;  // The cheapest so far.
    Walk checked_{};           // How much of it is known to be walkable, as of checked_version_.
    std::size_t places_checked_ = 0;  // And not yet paid for.
    std::optional<Gap> gap_;          // What is being patched.
    bool mending_ = false;
    detail::Detours detours_;  // Of mend() alone, so that start() does not depend on the past.
    Version checked_version_ = 0;
    bool unchecked_ = false;  // Whether the path has yet to be walked.
    int setbacks_ = 0;
    Result result_;
    bool done_ = true;
};

}  // namespace wayfare::pathing
