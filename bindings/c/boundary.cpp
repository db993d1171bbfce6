#include "bindings/c/boundary.hpp"

#include <array>
#include <atomic>
#include <cstdio>
#include <new>

namespace wayfare::pathing::detail::c {
namespace {

// An array, since noting that memory has run out must take none.
thread_local std::array<char, 512> last_message{};

wayfare_status failed(wayfare_status status, const char* message) {
    std::snprintf(last_message.data(), last_message.size(), "%s", message);
    return status;
}

}  // namespace

wayfare_status status_of(void (*run)(const void*), const void* call) noexcept {
    try {
        last_message[0] = 0;
        run(call);
        return WAYFARE_OK;
    } catch (const StaleHandle& error) {
        return failed(WAYFARE_STALE_HANDLE, error.what());
    } catch (const std::logic_error& error) {
        return failed(WAYFARE_INVALID_ARGUMENT, error.what());
    } catch (const std::bad_alloc&) {
        return failed(WAYFARE_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& error) {
        return failed(WAYFARE_INTERNAL_ERROR, error.what());
    }
}

std::uint64_t fresh_handle() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

}  // namespace wayfare::pathing::detail::c

const char* wayfare_message() {
    return wayfare::pathing::detail::c::last_message.data();
}
const char* wayfare_version() {
    return WAYFARE_VERSION;
}
