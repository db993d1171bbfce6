#pragma once

#include <functional>
#include <memory>

#include "pathing/search/task_runner.hpp"

namespace wayfare::pathing::detail {

/// Threads that run numbered tasks. Which thread takes which task is left to chance, so tasks
/// must not touch what another writes.
class Workers {
public:
    /// `threads` counts the caller's own; 0 means one for each core. With `lent`, none is started.
    explicit Workers(int threads, TaskRunner lent = {});
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `task` with each number below `count`, and returns when all calls have.
    /// If any throws, one of the exceptions is thrown here.
    void run(int count, const std::function<void(int)>& task);

private:
    class Pool;
    std::unique_ptr<Pool> pool_;
};

}  // namespace wayfare::pathing::detail
