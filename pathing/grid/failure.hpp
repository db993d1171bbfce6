#pragma once

#include <exception>
#include <string>

namespace wayfare::pathing::detail {

// The only place where the library throws or catches. Built without exceptions, each of the first
// three writes its message to the standard error and aborts.

[[noreturn]] void refuse(const std::string& reason);  ///< std::invalid_argument
[[noreturn]] void refuse_range(const char* reason);   ///< std::out_of_range
[[noreturn]] void run_out_of_memory();                ///< std::bad_alloc

/// Calls `action` with `context`, and returns what it throws.
std::exception_ptr failure_of(void (*action)(const void*), const void* context);

/// Calls `action`, and returns what it throws.
template <typename Action>
std::exception_ptr failure_of(const Action& action) {
    return failure_of([](const void* own) { (*static_cast<const Action*>(own))(); }, &action);
}

}  // namespace wayfare::pathing::detail
