#include "pathing/grid/pages.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "pathing/grid/archive.hpp"
#include "pathing/grid/failure.hpp"

namespace wayfare::pathing::detail {

struct Pages::Page {
    explicit Page(const std::byte* first) { std::memcpy(bytes.data(), first, page_size); }

    std::array<std::byte, page_size> bytes;
};

void Pages::archive(Archive& io, std::span<std::byte> bytes) {
    touched_.resize(bytes.size() / page_size, 1);
    if (touched_.empty()) return copies_.reset();
    const bool is_current = copies_ && copies_->size() == touched_.size() &&
                            std::memchr(touched_.data(), 1, touched_.size()) == nullptr;
    if (!io.loading() && !is_current) copy_from(bytes);
    std::shared_ptr<const Copies> wanted = copies_;
    io.kept(wanted);
    if (is_current && wanted == copies_) return;
    if (io.loading()) write_back(*wanted, bytes);
    copies_ = std::move(wanted);
    std::ranges::fill(touched_, 0);
}

void Pages::copy_from(std::span<const std::byte> bytes) {
    auto copies = copies_ ? std::make_shared<Copies>(*copies_) : std::make_shared<Copies>();
    copies->resize(touched_.size());
    for (std::size_t page = 0; page < touched_.size(); ++page) {
        if (touched_[page] == 0) continue;
        const std::byte* const first = &bytes[page * page_size];
        std::shared_ptr<const Page>& copy = (*copies)[page];
        if (!copy || std::memcmp(copy->bytes.data(), first, page_size) != 0)
            copy = std::make_shared<Page>(first);
    }
    copies_ = std::move(copies);
}

void Pages::write_back(const Copies& wanted, std::span<std::byte> bytes) const {
    for (std::size_t page = 0; page < touched_.size(); ++page) {
        const Page* const held =
            copies_ && page < copies_->size() ? (*copies_)[page].get() : nullptr;
        if (touched_[page] == 0 && held == wanted[page].get()) continue;
        if (wanted[page]) {
            std::memcpy(&bytes[page * page_size], wanted[page]->bytes.data(), page_size);
        } else {
            std::memset(&bytes[page * page_size], 0, page_size);
        }
    }
}

struct PagedBytes::Store {
    static constexpr std::size_t alignment = 128;

    Store(std::size_t its_size, Start start)
        : size(its_size), pages((size + Pages::page_size - 1) / Pages::page_size) {
        const std::size_t whole =
            (size + Pages::page_size - 1) / Pages::page_size * Pages::page_size;
        std::size_t room = whole + alignment;
        memory = start == Start::zeros ? std::calloc(room, 1) : std::malloc(room);
        if (memory == nullptr) run_out_of_memory();
        void* first = memory;
        bytes = {static_cast<std::byte*>(std::align(alignment, whole, first, room)), whole};
    }
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store() { std::free(memory); }

    std::size_t size;
    Pages pages;
    void* memory = nullptr;
    std::span<std::byte> bytes;
};

PagedBytes::PagedBytes(std::size_t size, Start start)
    : size_(size), store_(std::make_shared<Store>(size, start)), start_(start) {
    point_at_store();
}

void PagedBytes::point_at_store() {
    bytes_ = store_->bytes.data();
    touched_ = store_->pages.touched();
}

void PagedBytes::touch_bytes(std::size_t first, std::size_t end) {
    if (first == end) return;
    std::fill(touched_ + first / Pages::page_size, touched_ + (end - 1) / Pages::page_size + 1, 1);
}

bool PagedBytes::copied(Archive& io) {
    if (!io.in_memory()) return false;
    io(size_);
    if (size_ == 0) {
        *this = {};
        return true;
    }
    io.choice(start_, Start::anything);
    io.reuse(store_);
    if (!store_ || store_->size != size_) store_ = std::make_shared<Store>(size_, start_);
    point_at_store();
    store_->pages.archive(io, store_->bytes);
    return true;
}

}  // namespace wayfare::pathing::detail
