#include "pathing/grid/archive.hpp"

#include <cstring>

namespace wayfare::pathing::detail {

std::uint64_t Archive::number(std::uint64_t bits, std::uint64_t most) {
    if (!loading_) {
        std::uint64_t left = bits;
        for (; left >= 128; left >>= 7) saved_ += static_cast<char>(left | 128);
        saved_ += static_cast<char>(left);
        return bits;
    }
    bits = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(1);
        bits |= std::uint64_t{byte & 127U} << shift;
        if (byte < 128) return bits <= most ? bits : fail();
    }
    return fail();
}

std::size_t Archive::count(std::size_t size) {
    size = pass(size);
    return !loading_ || size <= rest_.size() ? size : fail();
}

void Archive::version(Version origin, Version& version) {
    const Version since = pass(std::max(version, origin) - origin);
    if (loading_) version = origin + since;
}

void Archive::raw(std::span<std::byte> bytes) {
    if (bytes.empty()) return;
    if (!loading_) {
        saved_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    } else if (bytes.size() <= rest_.size()) {
        std::memcpy(bytes.data(), rest_.data(), bytes.size());
        rest_.remove_prefix(bytes.size());
    } else {
        fail();
    }
}

void Archive::sparse_block(std::span<std::int32_t> values) {
    static constexpr std::array<std::int32_t, 32> zeros{};
    const auto stretch = [&](std::size_t place) {
        const std::span later = values.subspan(place * zeros.size());
        return later.first(std::min(later.size(), zeros.size()));
    };
    const auto has_any = [&](std::size_t place) {
        return std::memcmp(stretch(place).data(), zeros.data(), stretch(place).size_bytes()) != 0;
    };
    sparse((values.size() + zeros.size() - 1) / zeros.size(), has_any,
           [&](std::size_t place) { block(stretch(place)); });
}

/// Objects are numbered from 1 as they are first met. While loading, it gives that one's slot.
std::pair<std::shared_ptr<void>*, bool> Archive::share(const void* object) {
    if (!loading_) {
        if (object == nullptr) return {nullptr, pass(false)};
        const auto [entry, is_new] = saved_objects_.try_emplace(object, saved_objects_.size() + 1);
        pass(entry->second);
        return {nullptr, is_new};
    }
    const std::size_t place = number(0, loaded_objects_.size() + 1);
    const bool is_new = place > loaded_objects_.size();
    if (is_new) loaded_objects_.emplace_back();
    return {place > 0 ? &loaded_objects_[place - 1] : nullptr, is_new};
}

std::uint64_t Archive::fail() {
    failed_ = true;
    rest_ = {};
    return 0;
}

void Archive::one(std::string& text) {
    text.resize(count(text.size()));
    raw(std::as_writable_bytes(std::span(text)));
}

void Archive::one(std::vector<bool>& bits) {
    bits.resize(number(bits.size(), 7 * rest_.size()));
    for (std::size_t first = 0; first < bits.size(); first += 7) {
        const std::size_t size = std::min<std::size_t>(7, bits.size() - first);
        unsigned seven = 0;
        for (std::size_t i = 0; i < size; ++i) seven |= (bits[first + i] ? 1U : 0U) << i;
        one(seven);
        for (std::size_t i = 0; loading_ && i < size; ++i) bits[first + i] = (seven >> i & 1) != 0;
    }
}

}  // namespace wayfare::pathing::detail
