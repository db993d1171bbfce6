#pragma once

// What every function of the C interface does at its edge: it turns handles into objects, checks
// pointers and numbers, and turns exceptions into a status.

#include <wayfare/wayfare.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "pathing/schedule/names.hpp"

namespace wayfare::pathing::detail::c {

class StaleHandle : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

wayfare_status status_of(void (*run)(const void*), const void* call) noexcept;

/// Runs a call, and turns what it throws into a status and a message.
template <typename Call>
wayfare_status guarded(const Call& call) noexcept {
    return status_of([](const void* own) { (*static_cast<const Call*>(own))(); }, &call);
}

/// It is never one that was given before, for any sort of object.
std::uint64_t fresh_handle();

/// The objects of one sort that have handles. One that is in use outlives its handle.
template <typename Object>
class Handles {
public:
    explicit Handles(const char* noun) : noun_(noun) {}

    std::uint64_t add(std::shared_ptr<Object> object) {
        const std::scoped_lock lock(mutex_);
        return objects_.emplace(fresh_handle(), std::move(object)).first->first;
    }

    std::shared_ptr<Object> operator[](std::uint64_t handle) {
        const std::scoped_lock lock(mutex_);
        const auto found = objects_.find(handle);
        if (found == objects_.end())
            throw StaleHandle(std::string("that is no ") + noun_ + ", or it has been destroyed");
        return found->second;
    }

    void remove(std::uint64_t handle) {
        const std::shared_ptr<Object> last_use = (*this)[handle];
        const std::scoped_lock lock(mutex_);
        objects_.erase(handle);
    }

private:
    const char* noun_;
    std::mutex mutex_;
    std::unordered_map<std::uint64_t, std::shared_ptr<Object>> objects_;
};

template <typename Value>
Value& needed(Value* pointer) {
    if (pointer == nullptr) throw std::invalid_argument("a pointer is null");
    return *pointer;
}

template <typename Value>
std::span<Value> needed(Value* first, std::size_t count) {
    return count == 0 ? std::span<Value>() : std::span(&needed(first), count);
}

template <typename Enum>
Enum enum_of(std::int32_t number, Enum last, const char* noun) {
    if (number < 0 || number > static_cast<int>(last))
        throw std::invalid_argument(std::to_string(number) + " is no " + noun);
    return static_cast<Enum>(number);
}

template <typename Enum>
Enum enum_of(std::int32_t number, const char* noun) {
    return enum_of(number, static_cast<Enum>(Names<Enum>::all.size() - 1), noun);
}

/// An enumeration's value or a truth, as C has it.
constexpr std::int32_t number_of(auto value) {
    return static_cast<std::int32_t>(value);
}

template <typename Item, typename Convert>
auto take_list(const Item* first, std::size_t count, Convert convert) {
    std::vector<decltype(convert(*first))> items;
    for (const Item& item : needed(first, count)) items.push_back(convert(item));
    return items;
}

/// The caller's options, with the defaults for any members that its version of them lacks.
template <typename Options>
Options completed(const Options* given, Options defaults) {
    if (given == nullptr) return defaults;
    if (given->size < sizeof given->size)
        throw std::invalid_argument(
            "the options have no size: fill them in with their _defaults function");
    std::memcpy(&defaults, given, std::min<std::size_t>(given->size, sizeof defaults));
    return defaults;
}

/// Writes one of an array of structs, with as many members as the caller's version of them has.
template <typename Item>
void give_sized(Item* items, std::size_t size, const Item& item, std::size_t index = 0) {
    if (size < sizeof(std::uint32_t) || size > 4096)
        throw std::invalid_argument("the size must be that of the struct");
    char* const place = reinterpret_cast<char*>(&needed(items)) + index * size;
    std::memset(place, 0, size);
    std::memcpy(place, &item, std::min(size, sizeof item));
}

template <typename Options>
void give_options(Options* options, std::size_t size, Options values) {
    values.size = static_cast<std::uint32_t>(size);
    give_sized(options, size, values);
}

template <typename Options>
wayfare_status give_defaults(Options* options, std::size_t size, Options defaults) {
    return guarded([&] { give_options(options, size, defaults); });
}

template <typename Item, typename Items, typename Convert>
void give_list(const Items& items, Convert convert, Item* out, std::size_t capacity,
               std::size_t* count) {
    const std::span<Item> room = needed(out, capacity);
    needed(count) = items.size();
    for (std::size_t i = 0; i < std::min(items.size(), capacity); ++i) room[i] = convert(items[i]);
}

}  // namespace wayfare::pathing::detail::c
