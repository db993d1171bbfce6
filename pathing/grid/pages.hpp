#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace wayfare::pathing::detail {

class Archive;

/// Lets checkpoints share the unchanged parts of a large array, which itself stays flat.
///
/// It remembers the copy of each page that the last checkpoint or rewind held, and which pages have
/// been *touched* since, by whoever wrote to them. A checkpoint copies only those, and a rewind
/// writes only those and the pages for which it has another copy.
class Pages {
public:
    static constexpr std::size_t page_size = 1024;

    /// For so many pages that have never been written.
    explicit Pages(std::size_t count = 0) : touched_(count) {}

    /// A byte for each page, to be set when it is touched.
    std::uint8_t* touched() { return touched_.data(); }
    void touch_all() { touched_.assign(touched_.size(), 1); }

    /// Only in memory. `bytes` are whole pages, and those that they have gained count as touched.
    void archive(Archive& io, std::span<std::byte> bytes);

private:
    struct Page;
    /// Null for a page that has never been written.
    using Copies = std::vector<std::shared_ptr<const Page>>;

    void copy_from(std::span<const std::byte> bytes);
    void write_back(const Copies& wanted, std::span<std::byte> bytes) const;

    std::shared_ptr<const Copies> copies_;
    std::vector<std::uint8_t> touched_;
};

/// What a PagedArray holds until it is written.
enum class Start : std::uint8_t { zeros, anything };

/// The part of a PagedArray that does not depend on its values' type.
class PagedBytes {
public:
    PagedBytes() = default;
    PagedBytes(std::size_t size, Start start);
    PagedBytes(PagedBytes&&) = default;
    PagedBytes& operator=(PagedBytes&&) = default;

    /// Like Archive::copied(). Loading gives it the size that it had.
    bool copied(Archive& io);

protected:
    void touch_bytes(std::size_t first, std::size_t end);

    std::byte* bytes_ = nullptr;
    std::uint8_t* touched_ = nullptr;
    std::size_t size_ = 0;

private:
    struct Store;

    void point_at_store();

    std::shared_ptr<Store> store_;
    Start start_ = Start::zeros;
};

/// Plain values with their Pages, aligned to two cache lines. The system supplies only the memory
/// that is written. Whoever writes a value must touch() it, on one thread at a time.
template <typename Value>
class PagedArray : public PagedBytes {
public:
    static_assert(std::is_trivially_copyable_v<Value> && Pages::page_size % sizeof(Value) == 0);

    PagedArray() = default;
    explicit PagedArray(std::size_t size, Start start = Start::zeros)
        : PagedBytes(size * sizeof(Value), start) {}

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_ / sizeof(Value); }
    Value* data() { return reinterpret_cast<Value*>(bytes_); }
    const Value* data() const { return reinterpret_cast<const Value*>(bytes_); }
    Value& operator[](std::size_t index) { return data()[index]; }
    const Value& operator[](std::size_t index) const { return data()[index]; }

    /// Returns the value, to be written.
    Value& touch(std::size_t index) {
        touched_[index / (Pages::page_size / sizeof(Value))] = 1;
        return data()[index];
    }
    /// Returns the values from `first` to before `end`.
    std::span<Value> touch(std::size_t first, std::size_t end) {
        touch_bytes(first * sizeof(Value), end * sizeof(Value));
        return {data() + first, end - first};
    }
};

}  // namespace wayfare::pathing::detail
