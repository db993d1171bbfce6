#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace wayfare::pathing::detail {

/// Threads that run numbered tasks. Which thread takes which task is left to chance, so tasks
/// must not touch what another writes.
class Workers {
public:
    /// `threads` counts the caller's own; 0 means one for each core.
    explicit Workers(int threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Calls `task` with each number below `count`, and returns when all calls have.
    /// If any throws, one of the exceptions is thrown here.
    void run(int count, const std::function<void(int)>& task);

private:
    void take_tasks(std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable offered_;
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
