#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "pathing/grid/tiles.hpp"

namespace wayfare::pathing::detail {

/// A value for every tile, which takes memory and time only for the pages that are written.
template <typename Value>
class TileTable {
public:
    /// Gives every tile the default value, and keeps the pages for use again.
    void clear(const Tiles& tiles) {
        for (const std::size_t place : used_) directory_[place] = nullptr;
        used_.clear();
        directory_.resize(tiles.size() / page_size + 1);
    }

    const Value& read(Index index) const {
        const Page* page = directory_[static_cast<std::size_t>(index) / page_size];
        return page != nullptr ? (*page)[static_cast<std::size_t>(index) % page_size] : blank_;
    }

    /// The reference holds until the next clear().
    Value& operator[](Index index) {
        const std::size_t place = static_cast<std::size_t>(index) / page_size;
        if (directory_[place] == nullptr) [[unlikely]]
            add_page(place);
        return (*directory_[place])[static_cast<std::size_t>(index) % page_size];
    }

private:
    static constexpr std::size_t page_size = 256;
    using Page = std::array<Value, page_size>;

    void add_page(std::size_t place) {
        if (used_.size() == pages_.size()) pages_.push_back(std::make_unique<Page>());
        directory_[place] = pages_[used_.size()].get();
        directory_[place]->fill(blank_);
        used_.push_back(place);
    }

    Value blank_{};
    std::vector<Page*> directory_;
    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<std::size_t> used_;  // The place in the directory of each page in use.
};

}  // namespace wayfare::pathing::detail
