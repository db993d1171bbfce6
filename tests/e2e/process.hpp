#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace wayfare::e2e {

/// A child process, which is ended when this is destroyed.
class Process {
public:
    /// `environment` holds NAME=value settings, on top of the inherited ones.
    explicit Process(const std::vector<std::string>& command,
                     const std::vector<std::string>& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Its exit status once it has ended; -1 if a signal ended it.
    std::optional<int> status();
    int wait();
    void kill(int signal);

private:
    void reap(int flags);

    pid_t id_ = 0;
    std::optional<int> status_;
};

}  // namespace wayfare::e2e
