#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "engine/study/search_log.hpp"
#include "pathing/guide/guides.hpp"
#include "pathing/search/search.hpp"

namespace wayfare {

/// One search, recorded a slice at a time in the textbook's order.
class Timeline {
public:
    /// Enough for about a million steps.
    static constexpr std::size_t usual_memory = std::size_t{160} << 20;

    /// It reads the guides and their grid until it is done(). Throws std::invalid_argument if the
    /// options have a refusal() under that grid's rules.
    Timeline(const pathing::Guides& guides, pathing::SearchOptions options,
             const pathing::Query& query, std::size_t memory_limit = usual_memory);
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    void advance(pathing::Work budget = pathing::unlimited);
    /// Ends the recording where it is.
    void stop() { search_.reset(); }
    bool done() const { return !search_; }

    const SearchLog& log() const { return log_; }
    /// Nothing unless the log holds the search to its end.
    const std::optional<pathing::Result>& result() const { return result_; }

private:
    SearchLog log_;
    std::unique_ptr<pathing::Search> search_;
    std::optional<pathing::Result> result_;
};

}  // namespace wayfare
