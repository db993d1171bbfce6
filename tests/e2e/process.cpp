#include "tests/e2e/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

namespace wayfare::e2e {

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& environment) {
    std::vector<std::string> words{"env"};
    words.insert(words.end(), environment.begin(), environment.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    if (posix_spawnp(&id_, "env", nullptr, nullptr, arguments.data(), environ) != 0) {
        throw std::runtime_error("cannot start " + command.front());
    }
}

Process::~Process() {
    kill(SIGTERM);
}

void Process::reap(int flags) {
    int code = 0;
    if (status_ || waitpid(id_, &code, flags) != id_) return;
    status_ = WIFEXITED(code) ? WEXITSTATUS(code) : -1;
}

std::optional<int> Process::status() {
    reap(WNOHANG);
    return status_;
}

int Process::wait() {
    reap(0);
    return status_.value_or(-1);
}

void Process::kill(int signal) {
    if (status()) return;
    ::kill(id_, signal);
    wait();
}

}  // namespace wayfare::e2e
