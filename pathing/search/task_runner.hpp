#pragma once

#include <functional>

namespace wayfare::pathing {

/// Lets the library use your game's job system. Your function must call `task` once with each
/// number from 0 to `count - 1`, in any order and on any threads, and return when all calls have
/// finished. No task throws.
using TaskRunner = std::function<void(int count, const std::function<void(int)>& task)>;

}  // namespace wayfare::pathing
