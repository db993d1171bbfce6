#pragma once

#include <memory>
#include <optional>

#include "app/editor/editor.hpp"
#include "app/overlays/search_marks.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// The search between the start and goal markers, kept up to date a slice at a time.
/// It is no part of the simulation, whose grid and guides it only reads.
class MarkerSearch : public Feature {
public:
    explicit MarkerSearch(Editor& editor) : editor_(editor) {}

    void update(double seconds) override;
    void command_issued(const Command& command) override;
    void grids_closing() override;
    bool is_busy() const override { return searching() || (fresh_ && !fresh_->done()); }
    void draw_ground(const MapPainter& painter) override;

    /// The agents' options, but with A* for `auto`, whose choices leave little to watch.
    pathing::SearchOptions options() const;
    void set_drawn(bool drawn) { drawn_ = drawn; }
    bool searching() const { return search_ && !search_->done(); }
    std::int64_t expanded() const { return search_ ? search_->result().expanded : 0; }
    /// The last answer. After an edit it stands until the next is found.
    const std::optional<pathing::Result>& answer() const { return answer_; }
    /// Its route, as it is drawn.
    const std::vector<Location>& line() const { return line_; }
    /// If that answer repaired an earlier search: the expansions of a fresh one.
    std::optional<std::int64_t> fresh_expanded() const;

private:
    void start(Point from, Point to);
    void take_answer();

    Editor& editor_;
    std::unique_ptr<pathing::Search> search_;  // Kept between edits, for D* Lite to repair.
    std::unique_ptr<pathing::Search> fresh_;
    Settings settings_;  // Those that `search_` was made for.
    const pathing::Guides* guides_ = nullptr;
    std::optional<pathing::Query> trip_;
    pathing::Version version_ = 0;
    bool guides_were_ready_ = false;
    bool repairing_ = false;
    bool awaited_ = false;
    bool drawn_ = true;
    std::optional<pathing::Work> slow_pace_;  // For a frame.
    SearchMarks marks_;
    std::optional<pathing::Result> answer_;
    std::vector<Location> line_;
};

}  // namespace wayfare
