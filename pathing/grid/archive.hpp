#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

#include "pathing/grid/change_log.hpp"
#include "pathing/grid/levels.hpp"
#include "pathing/grid/random.hpp"

namespace wayfare::pathing::detail {

/// Saves values as bytes, or loads them. A type lists its members once for both ways, in a member
/// or an overload called archive(), which changes nothing while saving.
///
/// The bytes may be forged, so every archive() must check what it loads: whatever it accepts has to
/// be harmless, though it may be wrong. After a fault only zeros are loaded, and the checks give
/// values that are in range where there are any, so that the user may look for a fault at the end.
///
/// The same archive() serves checkpoints, which stay in memory. There nothing is checked, and what
/// is large can be shared or copied whole: see kept(), copied(), reuse() and Pages.
class Archive {
public:
    /// Above any true cost or count, and low enough that a few dozen can be added.
    static constexpr std::int64_t most_amount = std::int64_t{1} << 57;

    /// What is made of the values that are saved.
    enum class Form : std::uint8_t { bytes, memory, digest };

    /// What has been saved in memory.
    struct Image {
        std::string bytes;
        std::vector<std::shared_ptr<const void>> kept;
        std::vector<std::weak_ptr<void>> reusable;
    };

    /// One that saves.
    Archive() = default;
    explicit Archive(Form form) : form_(form) {}
    /// One that loads.
    explicit Archive(std::string_view bytes) : loading_(true), rest_(bytes) {}
    /// One that loads from memory. Only whoever saved the image may reuse().
    Archive(const Image& image, bool may_reuse)
        : form_(Form::memory),
          loading_(true),
          may_reuse_(may_reuse),
          rest_(image.bytes),
          source_(&image) {}

    bool loading() const { return loading_; }
    bool in_memory() const { return form_ == Form::memory; }
    bool digests() const { return form_ == Form::digest; }
    /// Whether it is loading what may be forged.
    bool checks() const { return loading_ && form_ == Form::bytes; }
    std::string& saved() { return saved_.bytes; }
    Image take_image() { return std::move(saved_); }
    std::uint64_t digest() const { return digest_.value(); }
    /// What is left to load.
    std::string_view rest() const { return rest_; }
    bool failed() const { return failed_; }

    /// These bytes are the same on every machine.
    void operator()(auto&... values) { (one(values), ...); }

    /// Saves a value that has no place of its own, or loads one. Returns it either way.
    template <typename Value>
    Value pass(Value value) {
        one(value);
        return value;
    }

    /// Loading fails unless this holds. Returns whether there has been no fault so far.
    bool require(bool holds) {
        if (!holds && checks()) fail();
        return !failed_;
    }

    /// A number from `low` to `high`, both included.
    template <typename Number>
    void within(Number& value, std::type_identity_t<Number> low,
                std::type_identity_t<Number> high) {
        one(value);
        if (loading_ && !require(value >= low && value <= high)) value = low;
    }

    /// Costs, work or counts from 0 to most_amount.
    void amounts(auto&... values) { (within(values, 0, most_amount), ...); }
    /// The same, but they may be negative.
    void balances(auto&... values) { (within(values, -most_amount, most_amount), ...); }

    /// A place in a list of this size. Returns whether it may be used.
    template <typename Number>
    bool index(Number& value, std::size_t size) {
        one(value);
        if (loading_ && !require(std::cmp_greater_equal(value, 0) && std::cmp_less(value, size)))
            value = 0;
        return !failed_;
    }
    template <typename List>
    void indices(List& list, std::size_t size) {
        if (!copied(list)) each(list, [&](auto& value) { index(value, size); });
    }

    /// A tile of the map.
    void tile(Point& value, Extent map);
    void tiles(std::vector<Point>& list, Extent map);
    /// Tiles that may be off the map, but not so far that sums and squares overflow.
    void points(auto&... values) { (point(values), ...); }
    /// A block that is all zeros, or lies inside `bounds`.
    void area(Rect& value, Rect bounds);

    /// Loading refuses a value past `last`.
    template <typename Enum>
    void choice(Enum& value, Enum last) {
        const std::uint64_t bits =
            number(static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(last));
        if (loading_) value = static_cast<Enum>(bits);
    }

    /// Versions that a grid has had.
    template <typename Map>
        requires std::is_class_v<Map>
    void versions(const Map& grid, auto&... versions) {
        (version(grid.origin(), grid.version(), versions), ...);
    }
    /// Versions for a grid's own history, which count from its Grid::origin().
    void versions(Version origin, auto&... versions) {
        (version(origin, origin + most_amount / 256, versions), ...);
    }

    /// A list whose items each take at least a byte.
    template <typename List, typename Visit>
    void each(List& list, Visit visit) {
        const std::size_t size = count(list.size());
        if (loading_) list.clear();
        for (std::size_t i = 0; i < size && !failed_; ++i)
            visit(loading_ ? list.emplace_back() : list[i]);
    }

    /// An object that may have other owners, and is saved only for the first, by `visit`. All must
    /// name the same `scope`: whatever it was checked against. `make` gives a blank one, or null if
    /// the object must have been loaded already.
    template <typename Object, typename Make, typename Visit>
    void shared(std::shared_ptr<Object>& object, const void* scope, Make make, Visit visit) {
        using Plain = std::remove_const_t<Object>;
        const auto [slot, is_new] = share(object.get(), {&type_tag<Plain>, scope});
        if (loading_ && is_new) *slot = make();
        if (loading_) object = slot != nullptr ? std::static_pointer_cast<Plain>(*slot) : nullptr;
        if (is_new && require(object != nullptr)) visit(const_cast<Plain&>(*object));
    }

    /// Only in memory: shares an object that never changes.
    template <typename Object>
    void kept(std::shared_ptr<const Object>& object) {
        if (loading_) {
            object = std::static_pointer_cast<const Object>(source_->kept[next_kept_++]);
        } else {
            saved_.kept.push_back(object);
        }
    }

    /// In memory, copies a value whole and returns true. Otherwise the caller must archive it. It
    /// must hold no Version, and point to nothing that can change.
    template <typename Value>
    bool copied(Value& value) {
        if (!in_memory()) return false;
        auto copy = loading_ ? nullptr : std::make_shared<const Value>(value);
        kept(copy);
        if (loading_) value = *copy;
        return true;
    }
    template <typename Value>
        requires(std::is_trivially_copyable_v<Value> && !std::is_same_v<Value, bool>)
    bool copied(std::vector<Value>& values) {
        if (!in_memory()) return false;
        values.resize(count(values.size()));
        raw(std::as_writable_bytes(std::span(values)));
        return true;
    }

    /// Memory that is slow to get from the system. A rewind takes over the very same object, as the
    /// state that it replaces has left it, if that still has it.
    template <typename Object>
    void reuse(std::shared_ptr<Object>& object) {
        if (!in_memory()) return;
        if (!loading_) {
            saved_.reusable.emplace_back(object);
        } else if (auto former = may_reuse_ ? source_->reusable[next_reused_++].lock() : nullptr) {
            object = std::static_pointer_cast<Object>(std::move(former));
        }
    }

    // Many values at a stroke, as they lie in this machine's memory.

    template <typename Value>
    void block(std::span<Value> values) {
        static_assert(std::has_unique_object_representations_v<Value> ||
                      std::is_floating_point_v<Value>);
        raw(std::as_writable_bytes(values));
    }
    template <typename Value>
    void block(std::vector<Value>& values) {
        values.resize(count(values.size()));
        block(std::span(values));
    }
    /// It leaves out stretches of zeros, and must be loaded over zeros.
    void sparse_block(std::span<std::int32_t> values, std::int32_t low, std::int32_t high);
    /// Whole numbers from 0 to `most`.
    void whole_numbers(std::span<double> values, double most);

    /// Some numbers below `size`, by the gaps between them, each with what `visit` archives. While
    /// saving, `is_kept` picks them, among those from `least` to before `end`.
    template <typename IsKept, typename Visit>
    void sparse(std::size_t size, IsKept is_kept, Visit visit, std::size_t least = 0,
                std::size_t end = std::numeric_limits<std::size_t>::max()) {
        end = loading_ ? 0 : std::min(end, size);
        for (std::size_t first = 0; !failed_;) {
            std::size_t next = std::max(first, least);
            while (next < end && !is_kept(next)) ++next;
            if (next >= end) next = size;
            next = first + number(next - first, size - first);
            if (next == size || failed_) return;
            visit(next);
            first = next + 1;
        }
    }

private:
    /// Its address stands for the type.
    template <typename Object>
    static inline char type_tag = 0;

    using TypeAndScope = std::pair<const void*, const void*>;
    struct Loaded {
        std::shared_ptr<void> object;
        TypeAndScope use;
    };

    std::uint64_t number(std::uint64_t bits, std::uint64_t most);
    /// Seven bits to a byte, lowest first. The top bit says that more follow.
    std::uint64_t short_number(std::uint64_t bits, std::uint64_t most);
    std::size_t count(std::size_t size);
    void version(Version origin, Version latest, Version& version);
    void point(Point& value);
    void raw(std::span<std::byte> bytes);
    std::pair<std::shared_ptr<void>*, bool> share(const void* object, TypeAndScope use);
    std::uint64_t fail();

    void one(std::string& text);
    void one(std::vector<bool>& bits);

    template <typename Value>
    void one(std::optional<Value>& value) {
        const bool is_there = pass(value.has_value());
        if (loading_) value = is_there ? std::optional(Value{}) : std::nullopt;
        if (is_there) one(*value);
    }

    template <typename Value, std::size_t size>
    void one(std::array<Value, size>& values) {
        for (Value& value : values) one(value);
    }

    template <typename First, typename Second>
    void one(std::pair<First, Second>& pair) {
        (*this)(pair.first, pair.second);
    }

    template <typename Key, typename Value>
    void one(std::map<Key, Value>& map) {
        const auto entries = pass(std::vector<std::pair<Key, Value>>(map.begin(), map.end()));
        if (loading_) map = {entries.begin(), entries.end()};
    }

    template <typename Key, typename Value>
    void one(std::unordered_map<Key, Value>& map) {
        const auto sorted = pass(std::map<Key, Value>(map.begin(), map.end()));
        if (loading_) map = {sorted.begin(), sorted.end()};
    }

    template <typename Value>
    void one(Value& value) {
        if constexpr (requires { value.archive(*this); }) {
            value.archive(*this);
        } else if constexpr (requires { value.emplace_back(); }) {
            each(value, [&](auto& item) { one(item); });
        } else if constexpr (std::is_class_v<Value>) {
            archive(*this, value);
        } else if constexpr (std::is_floating_point_v<Value>) {
            using Bits = std::conditional_t<sizeof value == 8, std::uint64_t, std::uint32_t>;
            const Bits bits = pass(std::bit_cast<Bits>(value));
            if (loading_) value = std::bit_cast<Value>(bits);
        } else if constexpr (std::is_signed_v<Value>) {
            // The sign is the lowest bit, which keeps small numbers short.
            using Bits = std::make_unsigned_t<Value>;
            const auto twice = static_cast<Bits>(static_cast<Bits>(value) << 1);
            const Bits bits = pass(value < 0 ? static_cast<Bits>(~twice) : twice);
            if (loading_) value = static_cast<Value>((bits & 1) != 0 ? ~(bits >> 1) : bits >> 1);
        } else {
            static_assert(!std::is_enum_v<Value>, "use choice(), which checks the value");
            const std::uint64_t bits = number(value, std::numeric_limits<Value>::max());
            if (loading_) value = static_cast<Value>(bits);
        }
    }

    Form form_ = Form::bytes;
    bool loading_ = false;
    bool failed_ = false;
    bool may_reuse_ = false;
    Image saved_;
    Digest digest_;
    std::string_view rest_;
    const Image* source_ = nullptr;
    std::size_t next_kept_ = 0;
    std::size_t next_reused_ = 0;
    std::unordered_map<const void*, std::size_t> saved_objects_;
    std::deque<Loaded> loaded_objects_;
};

inline void archive(Archive& io, Point& tile) {
    io(tile.x, tile.y);
}
inline void archive(Archive& io, Location& place) {
    io(place.x, place.y);
}
inline void archive(Archive& io, Rect& area) {
    io(area.x, area.y, area.width, area.height);
}
inline void archive(Archive& io, Extent& map) {
    io(map.width, map.height, map.levels);
}

}  // namespace wayfare::pathing::detail
