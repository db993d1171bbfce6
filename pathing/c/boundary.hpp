#pragma once

// What every function of the C interface does at its edge: it turns handles into objects, checks
// pointers and numbers, and turns exceptions into a status.

#include <wayfare/wayfare.h>

#include <algorithm>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>

#include "pathing/grid/grid.hpp"
#include "pathing/schedule/names.hpp"

namespace wayfare::pathing::detail::c {

class StaleHandle : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

wayfare_status status_of(const std::function<void()>& call) noexcept;

/// Runs a call, and turns what it throws into a status and a message.
template <typename Call>
wayfare_status guarded(const Call& call) noexcept {
    return status_of(std::cref(call));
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

Handles<Grid>& grids();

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
Enum enum_of(std::int32_t number, const char* noun) {
    if (number < 0 || number >= std::ssize(Names<Enum>::all))
        throw std::invalid_argument(std::to_string(number) + " is no " + noun);
    return static_cast<Enum>(number);
}

/// Refuses a place so far off the map that it would count to another level.
Point point_of(const wayfare_place& place);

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

/// Fills in as many members as the caller's version of the options has.
template <typename Options>
void give_options(Options* options, std::size_t size, Options values) {
    if (size < sizeof values.size || size > 4096)
        throw std::invalid_argument("the size must be that of the options");
    values.size = static_cast<std::uint32_t>(size);
    std::memset(&needed(options), 0, size);
    std::memcpy(options, &values, std::min(size, sizeof values));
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
    std::transform(items.begin(), items.begin() + std::min(items.size(), capacity), room.begin(),
                   convert);
}

}  // namespace wayfare::pathing::detail::c
