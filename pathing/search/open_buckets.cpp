#include "pathing/search/open_buckets.hpp"

#include <bit>

namespace wayfare::pathing::detail {

void OpenBuckets::reset(Distance first_key, Distance width) {
    shift_ = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(width) | 1)) - 1;
    current_ = first_key >> shift_;
    links_.assign(1, {});
    free_ = none;
    filled_.fill(0);
    heads_.fill(none);
    far_.clear();
}

void OpenBuckets::push_far(Distance key, PackedPoint tile) {
    far_.push(key, 0, tile);
}

void OpenBuckets::grow() {
    constexpr int batch = 64;
    for (int i = 0; i < batch; ++i) {
        links_.push_back({0, free_});
        free_ = static_cast<std::uint32_t>(links_.size() - 1);
    }
}

bool OpenBuckets::move_on() {
    const std::uint32_t place = current_place();
    std::uint32_t word = place / 64;
    filled_[word] &= ~(std::uint64_t{1} << place % 64);
    std::uint64_t bits = filled_[word] >> place % 64 << place % 64;
    for (std::size_t turns = 0; bits == 0 && turns < filled_.size(); ++turns) {
        word = (word + 1) % filled_.size();
        bits = filled_[word];
    }
    if (bits != 0) {
        current_ += (word * 64 + std::countr_zero(bits) - place) % ring_size;
    } else if (far_.empty()) {
        return false;
    } else {
        current_ = far_.top().key >> shift_;
    }
    while (!far_.empty() && (far_.top().key >> shift_) - current_ < ring_size) {
        const Distance key = far_.top().key;
        push(key, 0, far_.pop());
    }
    return true;
}

}  // namespace wayfare::pathing::detail
