#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/window/run_window.hpp"
#include "engine/formats/files.hpp"
#include "engine/study/experiment/comparison.hpp"
#include "engine/study/sweep.hpp"
#include "engine/world/generate.hpp"

namespace wayfare::cli {

using File = std::filesystem::path;

/// All that a command line can say. Each command reads the options that it has.
struct Arguments {
    std::optional<File> file;  ///< The map.
    OpenOptions open;
    command::Set overrides;
    std::optional<std::string> kind;  ///< The kind of agent.
    std::optional<File> script;
    std::optional<File> scenario;
    std::optional<File> output;
    bool detach = false;     ///< Whether a `.wayfare` output stands on no level.
    bool collision = false;  ///< Whether walls are written into the game's own layer.
    std::optional<int> limit;
    std::uint64_t seed = 1;
    int threads = 0;
    bool json = false;

    struct {
        std::optional<Place> from;
        std::vector<Place> goals;
        std::vector<Place> via;
        bool best_order = false;
        bool nearest = false;
        bool why = false;
        std::optional<double> within;
        pathing::Work slice = pathing::unlimited;
        std::int64_t max_expansions = pathing::unlimited;
    } path;

    struct {
        std::optional<std::int64_t> ticks;
        int agents = 0;
        bool nearest = false;
        bool list_agents = false;
        std::optional<File> record;
        std::optional<File> statistics;
        std::optional<File> trace;
        std::optional<File> routes;
    } simulate;

    struct {
        std::optional<File> edited;  ///< With it, `file` is the baseline.
        ExperimentPlan plan;
        double tolerance_percent = usual_tolerance_percent;
        bool own_agents = false;
        std::optional<File> runs;
        std::optional<File> arrivals;
    } experiment;

    struct {
        std::optional<std::vector<double>> weights;
        double loss_percent = usual_loss_percent;
        bool csv = false;
    } sweep;

    struct {
        Landscape landscape = Landscape::countryside;
        Point size{1024, 1024};
    } generate;

    std::vector<Place> pins;  ///< The points to connect.
    WindowOptions window;     ///< The options that only the window has.
};

}  // namespace wayfare::cli
