#pragma once

#include <exception>
#include <functional>
#include <string>

namespace wayfare::pathing::detail {

// The only place where the library throws or catches. Built without exceptions, each of the first
// three writes its message to the standard error and aborts.

[[noreturn]] void refuse(const std::string& reason);  ///< std::invalid_argument
[[noreturn]] void refuse_range(const char* reason);   ///< std::out_of_range
[[noreturn]] void run_out_of_memory();                ///< std::bad_alloc

/// Calls `action`, and returns what it throws.
std::exception_ptr failure_of(const std::function<void()>& action);

}  // namespace wayfare::pathing::detail
