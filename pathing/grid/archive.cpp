#include "pathing/grid/archive.hpp"

#include <cstring>

namespace wayfare::pathing::detail {

std::uint64_t Archive::number(std::uint64_t bits, std::uint64_t most) {
    if (form_ == Form::bytes) return short_number(bits, most);
    // In memory, a small number is one byte. Any other follows that byte's highest value, whole.
    constexpr unsigned char is_large = 255;
    if (digests()) {
        digest_.add(bits);
    } else if (loading_) {
        bits = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(1);
        if (bits != is_large) return bits;
        std::memcpy(&bits, rest_.data(), sizeof bits);
        rest_.remove_prefix(sizeof bits);
    } else {
        saved() += static_cast<char>(std::min<std::uint64_t>(bits, is_large));
        if (bits >= is_large) saved().append(reinterpret_cast<const char*>(&bits), sizeof bits);
    }
    return bits;
}

std::uint64_t Archive::short_number(std::uint64_t bits, std::uint64_t most) {
    if (!loading_) {
        std::uint64_t left = bits;
        for (; left >= 128; left >>= 7) saved() += static_cast<char>(left | 128);
        saved() += static_cast<char>(left);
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
    return !checks() || size <= rest_.size() ? size : fail();
}

void Archive::version(Version origin, Version latest, Version& version) {
    const Version since = number(std::max(version, origin) - origin, latest - origin);
    if (loading_) version = origin + since;
}

void Archive::tile(Point& value, Extent map) {
    one(value);
    if (loading_ && !require(map.contains(value))) value = {};
}

void Archive::tiles(std::vector<Point>& list, Extent map) {
    if (!copied(list)) each(list, [&](Point& value) { tile(value, map); });
}

void Archive::point(Point& value) {
    constexpr int farthest = 1 << 20;
    within(value.x, -farthest, farthest);
    within(value.y, -farthest, farthest);
}

void Archive::area(Rect& value, Rect bounds) {
    one(value);
    if (loading_ && !require(intersection(value, bounds) == value)) value = {};
}

void Archive::whole_numbers(std::span<double> values, double most) {
    block(values);
    const auto is_whole = [most](double value) {
        return value >= 0 && value <= most &&
               value == static_cast<double>(static_cast<std::int64_t>(value));
    };
    if (checks() && !require(std::ranges::all_of(values, is_whole))) std::ranges::fill(values, 0);
}

void Archive::raw(std::span<std::byte> bytes) {
    if (bytes.empty()) return;
    if (digests()) {
        for (const std::byte byte : bytes) digest_.add(byte);
    } else if (!loading_) {
        saved().append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    } else if (bytes.size() <= rest_.size()) {
        std::memcpy(bytes.data(), rest_.data(), bytes.size());
        rest_.remove_prefix(bytes.size());
    } else {
        fail();
    }
}

void Archive::sparse_block(std::span<std::int32_t> values, std::int32_t low, std::int32_t high) {
    static constexpr std::array<std::int32_t, 32> zeros{};
    const auto stretch = [&](std::size_t place) {
        const std::span later = values.subspan(place * zeros.size());
        return later.first(std::min(later.size(), zeros.size()));
    };
    const auto has_any = [&](std::size_t place) {
        return std::memcmp(stretch(place).data(), zeros.data(), stretch(place).size_bytes()) != 0;
    };
    sparse((values.size() + zeros.size() - 1) / zeros.size(), has_any, [&](std::size_t place) {
        block(stretch(place));
        if (!loading_) return;
        int strays = 0;
        for (const std::int32_t value : stretch(place))
            strays += value < low || value > high ? 1 : 0;
        require(strays == 0);
    });
}

/// Objects are numbered from 1 as they are first met. While loading, it gives that one's slot.
std::pair<std::shared_ptr<void>*, bool> Archive::share(const void* object, TypeAndScope use) {
    if (!loading_) {
        if (object == nullptr) return {nullptr, pass(false)};
        const auto [entry, is_new] = saved_objects_.try_emplace(object, saved_objects_.size() + 1);
        pass(entry->second);
        return {nullptr, is_new};
    }
    const std::size_t place = number(0, loaded_objects_.size() + 1);
    const bool is_new = place > loaded_objects_.size();
    if (is_new) loaded_objects_.push_back({nullptr, use});
    if (place == 0 || !require(loaded_objects_[place - 1].use == use)) return {nullptr, false};
    return {&loaded_objects_[place - 1].object, is_new};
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
    if (copied(bits)) return;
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
