#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// A table of large rows, of which few change in a frame, so that checkpoints share the others.
///
/// A row counts as changed once it has been asked for without const. Each checkpoint copies those
/// rows into one *batch*, and points into earlier batches for the rest. It also copies every eighth
/// row in turn. So it needs only the last eight batches, and no row needs a count of its owners.
template <typename Row>
class KeptTable {
    static constexpr std::size_t most_batches = 8;

public:
    /// The rows as a checkpoint has them.
    struct Copies {
        struct Place {
            std::uint32_t batch = 0;
            std::uint32_t number = 0;
        };

        const Row& operator[](std::size_t index) const {
            return (*batches[places[index].batch])[places[index].number];
        }

        std::vector<Place> places;
        std::array<std::shared_ptr<const std::vector<Row>>, most_batches> batches;
        std::uint32_t turn = 0;
    };

    const Row& operator[](std::size_t index) const { return rows_[index]; }
    Row& operator[](std::size_t index) {
        changed_[index] = 1;
        return rows_[index];
    }
    void resize(std::size_t size) {
        rows_.resize(size);
        changed_.resize(size, 1);
    }

    void prefetch_after(std::size_t index) const {
        constexpr std::size_t ahead = 8;
        if (index + ahead >= changed_.size()) return;
        const auto* const bytes = reinterpret_cast<const std::byte*>(&rows_[index + ahead]);
        for (std::size_t line = 0; line < sizeof(Row); line += 64) prefetch(bytes + line);
    }

    /// Returns copies of all rows. `trim` takes off a new copy what it must not hold.
    template <typename Trim>
    std::shared_ptr<const Copies> keep(Trim trim) {
        const auto next = copies_ ? std::make_shared<Copies>(*copies_) : std::make_shared<Copies>();
        next->places.resize(changed_.size());
        const std::uint32_t turn = next->turn = (next->turn + 1) % most_batches;
        std::array<std::uint32_t, most_batches> users{};
        for (std::size_t index = 0; index < changed_.size(); ++index) {
            auto& place = next->places[index];
            if (index % most_batches == turn) changed_[index] = 1;
            if (changed_[index] != 0) place = {turn, users[turn]};
            ++users[place.batch];
        }
        const auto batch = std::make_shared<std::vector<Row>>();
        batch->reserve(users[turn]);
        for (std::size_t index = 0; index < changed_.size(); ++index) {
            if (changed_[index] != 0) trim(batch->emplace_back(rows_[index]));
        }
        next->batches[turn] = batch;
        for (std::size_t number = 0; number < most_batches; ++number) {
            if (users[number] == 0) next->batches[number] = nullptr;
        }
        return next;
    }

    /// Whether a row is still as these copies have it.
    bool is_as_in(const Copies& copies, std::size_t index) const {
        return changed_[index] == 0 && &(*copies_)[index] == &copies[index];
    }
    /// Notes that all rows are as these copies have them.
    void settle_on(std::shared_ptr<const Copies> copies) {
        copies_ = std::move(copies);
        changed_.assign(changed_.size(), 0);
    }

private:
    std::deque<Row> rows_;
    std::vector<std::uint8_t> changed_;
    std::shared_ptr<const Copies> copies_;
};

}  // namespace wayfare::pathing::detail
