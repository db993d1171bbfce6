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

/// A search that can be spread over frames. Call start(), call advance() until done(), and read
/// result(). make_search() creates one for any algorithm. You can reuse it for many searches. It
/// must not outlive its grid.
///
/// How you split the work does not change the result. You may edit the grid between calls, and the
/// search does not restart. If an edit blocks the path, the path is patched, so it is walkable when
/// the search ends, but the Promise no longer applies. If edits keep blocking the patches, the
/// result is `limit_reached`, with the part of the path that can be walked. The search starts again
/// only if the grid is assigned to, or its movement rules or body width change.
///
/// No edit makes a search throw. While the grid has movement rules, levels, links or arrows that
/// the algorithm cannot handle, an exact A* runs instead, and Result::algorithm says so.
class Search {
public:
    Search(const Search&) = delete;
    Search& operator=(const Search&) = delete;
    virtual ~Search() = default;

    /// Cancels any search under way and starts another. If an end is a wall, or the goal is
    /// unreachable, the search is done() at once.
    void start(const Query& query);

    /// Like start(), but keeps the parts of `path` that can still be walked, and searches only for
    /// detours round the rest. If the query's ends differ from the path's, they are connected to
    /// it. This is far less work than a new route, but no Promise applies. The search remembers its
    /// detours, so repairing many paths that one wall has broken takes little more work than
    /// repairing the first.
    void mend(const Query& query, std::span<const Point> path);

    /// Searches until done() or until `budget` is spent, and returns the work spent. That can
    /// exceed the budget by one step that cannot be split, such as writing out the path.
    Work advance(Work budget = unlimited);

    /// Ends a search under way as `cancelled`.
    void cancel();

    /// Whether the result is final.
    bool done() const { return done_; }

    /// The result. Before done(), only its counts of work and expansions mean anything.
    const Result& result() const { return result_; }

    /// Reports the steps of later searches to `observer`; null turns that off. If the observer
    /// throws, it gets no more calls, the search is cancelled, and start() or advance() rethrows
    /// the exception.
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
