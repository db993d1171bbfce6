#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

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
    void run_on_lent_threads(int count, const std::function<void(int)>& task);
    void take_tasks(std::unique_lock<std::mutex>& lock);

    TaskRunner lent_;
    std::mutex mutex_;
    std::condition_variable tasks_waiting_;
    std::condition_variable finished_;
    const std::function<void(int)>* task_ = nullptr;
    int count_ = 0;
    int next_ = 0;
    int unfinished_ = 0;
    bool closing_ = false;
    std::exception_ptr failure_;
    std::vector<std::thread> threads_;
};

}  // namespace wayfare::pathing::detail
