#include "engine/study/blockers.hpp"

#include <algorithm>
#include <utility>

namespace wayfare {
namespace {

/// About a second.
constexpr pathing::Work most_work_on_branches = 5'000'000;

std::bitset<pathing::max_levels> levels_linked_to_start(const BlockedTrip& trip) {
    std::bitset<pathing::max_levels> levels;
    levels.set(level_of(trip.from));
    for (int round = 1; round < trip.grid.extent().levels; ++round) {
        for (const auto& [tile, other, leads_there] : trip.links.all()) {
            if (leads_there && levels[level_of(tile)] && trip.is_on_map(tile) &&
                trip.is_on_map(other))
                levels.set(level_of(other));
        }
    }
    return levels;
}

}  // namespace

BlockerSearch::BlockerSearch(const pathing::Grid& grid, Point from, const pathing::Goal& goal,
                             std::set<Point> opened)
    : trip_(grid, from, goal), opened_(std::move(opened)), flood_(grid, Flood::Way::forwards) {
    flood_.start_at(from);
}

pathing::Work BlockerSearch::advance(pathing::Work budget) {
    pathing::Work spent = 0;
    while (!done_ && spent < budget) {
        if (search_) {
            // Branches go in slices of one size, so that where they are cut off is always the same.
            constexpr pathing::Work slice = 500;
            const pathing::Work work = 1 + search_->advance(slice);
            spent += work;
            if (search_->terms().leaps) work_on_branches_ += work;
            if (search_->done()) {
                take_answer();
            } else if (work_on_branches_ > most_work_on_branches) {
                found_.is_fewest = false;
                done_ = true;
            }
        } else if (!flood_.done()) {
            flood_a_tile();
            spent += 1 + std::ssize(trip_.goal.parts()) / 8;
        } else {
            begin_searching();
        }
    }
    return spent;
}

void BlockerSearch::flood_a_tile() {
    const auto [tile, on_rim] = flood_.spread();
    ++found_.tiles_in_reach;
    if (on_rim) trip_.rim.push_back(tile);
    if (!trip_.ends_at(tile)) return;
    found_.end = tile;
    done_ = true;
}

void BlockerSearch::begin_searching() {
    trip_.reach = flood_.take_marks();
    found_.linked_levels = levels_linked_to_start(trip_);
    bool is_on_map = false;
    bool is_linked = false;
    for (const Rect part : trip_.goal.parts()) {
        if (!trip_.grid.extent().contains({part.x, part.y}) || !trip_.is_on_map(trip_.from))
            continue;
        is_on_map = true;
        is_linked |= found_.linked_levels[level_of(part)];
    }
    // It stands unless the search finds a way.
    found_.verdict = is_on_map ? Blockers::Verdict::no_link : Blockers::Verdict::off_map;
    done_ = !is_linked;
    if (is_linked) search_.emplace(trip_, OpeningSearch::Terms{opened_});
}

void BlockerSearch::take_answer() {
    const std::optional<OpeningSearch::Answer>& answer = search_->answer();
    const OpeningSearch::Terms& terms = search_->terms();
    if (answer && answer->leapt_over) {
        branches_.emplace_back(terms).kept.insert(*answer->leapt_over);
        branches_.emplace_back(terms).opened.insert(*answer->leapt_over);
    } else if (answer) {
        found_.tiles = answer->tiles;
        for (const Point tile : terms.opened) {
            if (!opened_.contains(tile)) found_.tiles.push_back(tile);
        }
        found_.end = answer->end;
        found_.verdict =
            found_.tiles.empty() ? Blockers::Verdict::has_route : Blockers::Verdict::blocked;
        // Opening a tile can also clear a line of sight, which the search does not try.
        found_.is_fewest = found_.tiles.size() < 2 || !trip_.goal.needs_sight();
        if (!terms.leaps && trip_.grid.body_width() > 1)
            branches_.push_back({.opened = opened_, .leaps = true});
    }
    next_branch();
}

void BlockerSearch::next_branch() {
    while (!branches_.empty()) {
        OpeningSearch::Terms terms = std::move(branches_.back());
        branches_.pop_back();
        const auto paid = std::ssize(terms.opened) - std::ssize(opened_);
        terms.fewer_than = static_cast<int>(std::ssize(found_.tiles) - paid);
        if (terms.fewer_than <= 0) continue;
        work_on_branches_ += paid + std::ssize(terms.kept);
        search_.emplace(trip_, std::move(terms));
        return;
    }
    done_ = true;
}

Blockers BlockerSearch::take_result() {
    search_.reset();
    found_.reach = std::move(trip_.reach);
    return std::move(found_);
}

Blockers find_blockers(const pathing::Grid& grid, Point from,
                       std::span<const pathing::Goal> goals) {
    Blockers all{.end = from};
    for (const pathing::Goal& goal : goals) {
        BlockerSearch search(grid, all.end, goal, {all.tiles.begin(), all.tiles.end()});
        search.advance();
        Blockers leg = search.take_result();
        if (leg.verdict > Blockers::Verdict::blocked) return leg;
        if (all.tiles.empty()) {
            all = std::move(leg);
            continue;
        }
        // Another choice for an earlier leg might have served this one too.
        all.is_fewest &= leg.tiles.empty();
        all.tiles.insert(all.tiles.end(), leg.tiles.begin(), leg.tiles.end());
        all.end = leg.end;
    }
    return all;
}

}  // namespace wayfare
