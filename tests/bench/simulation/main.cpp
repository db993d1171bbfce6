// Runs crowds of agents. Each trial runs in a process of its own, so that its peak memory is its
// own.

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "tests/bench/simulation/trials.hpp"

int main(int argc, char** argv) {
    const std::vector<std::string_view> chosen(argv + 1, argv + argc);
    if (!std::filesystem::exists(WAYFARE_DATA_DIR)) {
        fmt::print(
            "The public maps are absent, so a generated countryside stands in for country1024.\n");
    }
    for (const wayfare::Table& table :
         {wayfare::crowd_trials(), wayfare::setting_off_trials(), wayfare::weight_trials(),
          wayfare::steering_trials(), wayfare::snapshot_trials()}) {
        bool headed = false;
        for (const auto& [name, run] : table.trials) {
            const auto is_named = [&name = name](std::string_view wish) {
                return wish.ends_with('*') ? name.starts_with(wish.substr(0, wish.size() - 1))
                                           : name == wish;
            };
            if (!chosen.empty() && std::ranges::none_of(chosen, is_named)) continue;
            if (!std::exchange(headed, true)) fmt::print("{}", table.heading);
            fmt::print("{:<19}", name);
            std::fflush(stdout);
            if (fork() == 0) {
                run();
                return 0;
            }
            int status = 0;
            if (wait(&status) < 0 || status != 0) return 1;
        }
    }
}
