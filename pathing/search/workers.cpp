#include "pathing/search/workers.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "pathing/grid/failure.hpp"
#include "pathing/search/processor.hpp"

namespace wayfare::pathing::detail {

/// Kept here, so that the many users of Workers need not read the standard headers for threads.
class Workers::Pool {
public:
    Pool(int threads, TaskRunner lent);
    ~Pool();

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

Workers::Workers(int threads, TaskRunner lent)
    : pool_(std::make_unique<Pool>(threads, std::move(lent))) {}

Workers::~Workers() = default;

void Workers::run(int count, const std::function<void(int)>& task) {
    pool_->run(count, task);
}

Workers::Pool::Pool(int threads, TaskRunner lent) : lent_(std::move(lent)) {
    if (lent_ || !can_start_threads) return;
    // No caller has more tasks than this at once.
    constexpr int most_threads = 16;
    if (threads <= 0) threads = static_cast<int>(std::thread::hardware_concurrency());
    for (int i = 1; i < std::min(threads, most_threads); ++i) {
        threads_.emplace_back([this] {
            std::unique_lock lock(mutex_);
            while (!closing_) {
                take_tasks(lock);
                tasks_waiting_.wait(lock, [this] { return closing_ || next_ < count_; });
            }
        });
    }
}

Workers::Pool::~Pool() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
    }
    tasks_waiting_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void Workers::Pool::run(int count, const std::function<void(int)>& task) {
    if (lent_ && count > 1) return run_on_lent_threads(count, task);
    std::unique_lock lock(mutex_);
    task_ = &task;
    next_ = 0;
    count_ = unfinished_ = count;
    if (count > 1) tasks_waiting_.notify_all();
    take_tasks(lock);
    finished_.wait(lock, [this] { return unfinished_ == 0; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::Pool::run_on_lent_threads(int count, const std::function<void(int)>& task) {
    lent_(count, [&](int number) {
        const std::exception_ptr failure = failure_of([&] { task(number); });
        const std::scoped_lock lock(mutex_);
        if (failure) failure_ = failure;
    });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Workers::Pool::take_tasks(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
        const int number = next_++;
        lock.unlock();
        const std::exception_ptr failure = failure_of([&] { (*task_)(number); });
        lock.lock();
        if (failure) failure_ = failure;
        if (--unfinished_ == 0) finished_.notify_one();
    }
}

}  // namespace wayfare::pathing::detail
