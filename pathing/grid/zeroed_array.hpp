#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "pathing/grid/failure.hpp"

namespace wayfare::pathing::detail {

/// Plain values that start as all zero bits. The system supplies only the pages that are written,
/// so the part for an empty level takes next to no memory, in a copy too.
template <typename Value>
class ZeroedArray {
public:
    ZeroedArray() = default;
    explicit ZeroedArray(std::size_t size) { resize(size, size); }
    ZeroedArray(const ZeroedArray& other) : ZeroedArray(other.size_) { copy_from(other); }
    ZeroedArray(ZeroedArray&& other) noexcept { swap(other); }
    ~ZeroedArray() { std::free(values_); }

    ZeroedArray& operator=(ZeroedArray other) noexcept {
        swap(other);
        return *this;
    }

    /// If it must move, it makes room for `capacity` values. Those that it drops must be zero.
    void resize(std::size_t size, std::size_t capacity) {
        if (size > capacity_) {
            ZeroedArray old = std::move(*this);
            values_ = static_cast<Value*>(std::calloc(capacity, sizeof(Value)));
            if (values_ == nullptr) {
                swap(old);
                run_out_of_memory();
            }
            capacity_ = capacity;
            copy_from(old);
        }
        size_ = size;
    }

    bool empty() const { return size_ == 0; }
    std::size_t size() const { return size_; }
    Value* data() { return values_; }
    const Value* data() const { return values_; }
    Value& operator[](std::size_t index) { return values_[index]; }
    const Value& operator[](std::size_t index) const { return values_[index]; }

    /// Like assigning, but touches no page for a value that is there already.
    void set(std::size_t index, Value value) {
        if ((*this)[index] != value) (*this)[index] = value;
    }

private:
    void swap(ZeroedArray& other) noexcept {
        std::swap(values_, other.values_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    void copy_from(const ZeroedArray& other) {
        constexpr std::size_t stretch = 512;
        static constexpr Value zeros[stretch]{};
        for (std::size_t first = 0; first < other.size_; first += stretch) {
            const std::size_t count = std::min(stretch, other.size_ - first);
            if (std::memcmp(&other[first], zeros, count * sizeof(Value)) != 0)
                std::copy_n(&other[first], count, data() + first);
        }
    }

    Value* values_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace wayfare::pathing::detail
