#include "pathing/grid/failure.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>
#include <stdexcept>

namespace wayfare::pathing::detail {
namespace {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

template <typename Error>
[[noreturn]] void fail_with(const Error& error) {
    throw error;
}

std::exception_ptr caught_from(void (*action)(const void*), const void* context) {
    try {
        action(context);
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

#else

[[noreturn]] void fail_with(const std::exception& error) {
    std::fprintf(stderr, "wayfare: %s\n", error.what());
    std::abort();
}

std::exception_ptr caught_from(void (*action)(const void*), const void* context) {
    action(context);
    return nullptr;
}

#endif

}  // namespace

void refuse(const std::string& reason) {
    fail_with(std::invalid_argument(reason));
}
void refuse_range(const char* reason) {
    fail_with(std::out_of_range(reason));
}
void run_out_of_memory() {
    fail_with(std::bad_alloc());
}
std::exception_ptr failure_of(void (*action)(const void*), const void* context) {
    return caught_from(action, context);
}

}  // namespace wayfare::pathing::detail
