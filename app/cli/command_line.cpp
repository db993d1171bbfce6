#include "app/cli/command_line.hpp"

#include <fmt/ranges.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <new>

#include "app/cli/commands.hpp"
#include "app/cli/setting_options.hpp"
#include "app/cli/values.hpp"

namespace wayfare::cli {
namespace {

using Count = value::Whole<std::int64_t>;

/// Where a setting's option puts its value.
struct Override {
    command::Set* overrides;
    const Setting* setting;
};

auto storing_in(Override target) {
    return [target](auto value) {
        target.overrides->values[target.setting] = static_cast<double>(value);
        // --solid alone means tile by tile, even in a scene whose agents steer.
        if (target.setting->name == "solid")
            target.overrides->values.try_emplace(&setting_called("steer"), 0);
    };
}

template <typename Value>
auto storing_in(std::vector<Value>& list) {
    return [&list](const Value& value) { list.push_back(value); };
}

template <typename Target>
auto storing_in(Target& target) {
    return [&target](const auto& value) { target = value; };
}

/// One command's options, which fill in `arguments`.
class Options {
public:
    Options(CLI::App& command, Arguments& filled) : arguments(filled), command_(command) {}

    /// The last of an option's values counts, unless `target` is a list of them.
    template <typename Target, typename Value = value::Text>
    CLI::Option* add(const std::string& name, Target& target, const std::string& help,
                     const Value& value = {}) {
        const auto store = [name, keep = storing_in(target), value](const CLI::results_t& texts) {
            for (const std::string& text : texts) {
                const auto parsed = value.parse(text);
                if (!parsed) {
                    throw CLI::ValidationError(fmt::format("{} needs {}, not {}", name,
                                                           value.expected(), in_quotes(text)));
                }
                keep(*parsed);
            }
            return true;
        };
        CLI::Option* const added = command_.add_option(name, CLI::callback_t(store), help);
        if (!name.starts_with('-')) return added;
        return added->type_name(value.placeholder)->take_all()->group(group_);
    }

    template <typename Target>
    void flag(const std::string& name, Target& target, const std::string& help) {
        command_
            .add_flag_callback(
                name, [keep = storing_in(target)] { keep(true); }, help)
            ->group(group_);
    }

    /// A switch that is off by default needs no value. The ranges are checked with the scene's.
    void add(const Setting& setting) {
        const Override target{&arguments.overrides, &setting};
        const std::string name = option_name(setting);
        const std::string help = option_help(setting);
        if (setting.type == Setting::Type::choice) {
            add(name, target, help, value::Choice<int>{setting.choices});
        } else if (setting.type == Setting::Type::whole) {
            add(name, target, help, Count{std::llround(setting.range.least)});
        } else if (setting.type == Setting::Type::real) {
            add(name, target, help, value::Real{});
        } else if (setting.get({}) == 0) {
            flag(name, target, help);
        } else {
            add(name, target, help, value::Switch{});
        }
    }

    /// Begins a group, with an option for each setting about `topic`.
    void add_settings(std::string group, Setting::Topic topic) {
        begin_group(std::move(group));
        for (const Setting& setting : all_settings()) {
            if (setting.topic == topic) add(setting);
        }
    }

    void begin_group(std::string name) { group_ = std::move(name); }

    Arguments& arguments;

private:
    CLI::App& command_;
    std::string group_ = "Options";
};

void add_reading_options(Options& options) {
    options.begin_group("Reading a map");
    options.add("--costs", options.arguments.open.costs,
                "For a .map file: one \"letter cost\" a line, with 0 for a wall");
    options.add("--values", options.arguments.open.values,
                "What a table's numbers are: costs (default), costs less 1, or 1 for a wall",
                value::Choice<TableValues>{pathing::Names<TableValues>::all});
    options.add("--walls", options.arguments.open.walls,
                "A level's walls: layer:NAME, property:NAME, class:NAME, shapes, value:NAME, "
                "empty, none or auto (default); repeat for more",
                value::Text{"RULE"});
    options.add("--cost-property", options.arguments.open.cost_property,
                "The property that holds a level's costs, or none; auto (default) finds it",
                value::Text{"NAME"});
    options.add("--level", options.arguments.open.level,
                "Which level of an LDtk project: its name, or its number from 0",
                value::Text{"NAME"});
    options.add("--project", options.arguments.open.project,
                "The Tiled project with the map's classes (default: the nearest)");
    options.add("--level-file", options.arguments.open.level_file,
                "The level that a .wayfare file stands on, if it has moved");
}

void add_detach_option(Options& options) {
    options.flag("--detach", options.arguments.detach,
                 "Save a .wayfare file that does not follow the game's level");
}

void add_movement_options(Options& options) {
    options.add_settings("Movement", Setting::Topic::movement);
}

void add_search_options(Options& options) {
    options.add_settings("Search", Setting::Topic::search);
    add_movement_options(options);
}

void add_settings_options(Options& options) {
    options.add_settings("Agents", Setting::Topic::agents);
    add_search_options(options);
}

void add_kind_options(Options& options) {
    options.add("--kind", options.arguments.kind, "The kind of agent, such as walker, cart or boat",
                value::Text{"NAME"});
}

void add_script_option(Options& options) {
    options.add("--script", options.arguments.script, "Commands to apply, as JSON Lines");
}

void add_running_options(Options& options) {
    options.add("--threads", options.arguments.threads, "Default: one for each core",
                value::Whole<int>{0, 256});
    add_settings_options(options);
    add_reading_options(options);
}

void add_window_options(Options& options) {
    WindowOptions& window = options.arguments.window;
    options.add("FILE", options.arguments.file, "The map to open; without it, a new countryside");
    options.add("--frames", window.frames, "Quit after so many frames", value::Whole<int>{1});
    options.add("--screenshot", window.screenshot, "Save the last frame", value::Text{"OUT.png"});
    options.add("--film", window.film, "Save every fifth frame", value::Text{"FOLDER"});
    options.add("--report", window.report, "Keep writing what the window shows, as JSON");
    add_script_option(options);
    add_running_options(options);
}

void add_path_options(Options& options) {
    auto& path = options.arguments.path;
    options
        .add("MAP", options.arguments.file,
             "A map in any format, or a .3dmap, where a place is X,Y,Z")
        ->required();
    options.add("--from", path.from, "The start; 0,0 is the top left", value::Somewhere{});
    auto* to =
        options.add("--to", path.goals, "The goal; of several, the cheapest", value::Somewhere{});
    auto* via =
        options.add("--via", path.via, "A stop on the way; repeat for more", value::Somewhere{});
    options.flag("--best-order", path.best_order, "Call at the stops in the cheapest order");
    options.flag("--nearest", path.nearest, "If the goal is out of reach, go as near as can be");
    options.flag("--why", path.why, "With no route, list the fewest tiles that would have to open");
    options.add("--within", path.within, "List the tiles in reach instead", value::Real{"COST"})
        ->excludes(to)
        ->excludes(via);
    options.add(setting_called("smoothing"));
    options.add("--slice", path.slice, "Search in slices of so much work", Count{1});
    options.add("--max-expansions", path.max_expansions, "Give up after so many", Count{});
    options.add("--save", options.arguments.output, "Write the route as .csv or .json");
    add_kind_options(options);
    add_search_options(options);
    add_reading_options(options);
}

void add_bench_options(Options& options) {
    options.add("SCEN", options.arguments.scenario, "A .scen file of version 1 or 2, or a .3dscen")
        ->required();
    options.add("--map", options.arguments.file, "Default: the map that the scenario names");
    options.add("--limit", options.arguments.limit, "Run so many queries, evenly spaced",
                value::Whole<int>{1});
    add_kind_options(options);
    add_search_options(options);
    add_reading_options(options);
}

void add_simulate_options(Options& options) {
    auto& simulate = options.arguments.simulate;
    options.add("FILE", options.arguments.file, "A map in any format")->required();
    options.add("--ticks", simulate.ticks,
                "How long to run, at 60 a second; needed unless there is a --scen", Count{});
    options.add("--scen", options.arguments.scenario,
                "A multi-agent scenario, with an agent a row");
    options.add("--agents", simulate.agents,
                "Spawn so many roaming agents, or take so many rows of --scen",
                value::Whole<int>{0, max_agents});
    options.add("--seed", options.arguments.seed, "Where those agents go (default 1)", Count{});
    add_kind_options(options);
    options.flag("--nearest", simulate.nearest,
                 "Agents go as near as can be to a goal out of reach");
    options.flag("--list-agents", simulate.list_agents, "Show how each agent ended");
    options.add("--record", simulate.record, "Write a script that replays this run");
    options.add("--statistics", simulate.statistics, "Write a row of CSV for each tick");
    options.add("--trace", simulate.trace, "Write each agent's place after each tick, as CSV");
    options.add("--routes", simulate.routes, "Write the last routes as .csv or .json");
    options.add("--save", options.arguments.output, "Write the last state, such as to a .wayfare");
    add_detach_option(options);
    add_script_option(options);
    add_running_options(options);
}

void add_experiment_options(Options& options) {
    auto& experiment = options.arguments.experiment;
    options
        .add("BASELINE", options.arguments.file,
             "The level before the edit, or a scene that holds its own baseline")
        ->required();
    options.add("EDITED", experiment.edited, "The level after the edit");
    options.add("--seconds", experiment.plan.seconds,
                "The length of each run (default 120, or 600 if the level can empty)",
                value::Whole<int>{1, ExperimentPlan::longest});
    options.add("--seeds", experiment.plan.seeds, "How often to run each level (default 5)",
                value::Whole<int>{ExperimentPlan::fewest_seeds, ExperimentPlan::most_seeds});
    options.add("--tolerance", experiment.tolerance_percent,
                "A smaller change does not count (default 2)", value::Real{"PERCENT"});
    options.flag("--own-agents", experiment.own_agents,
                 "Start the edited level with its own agents, not with the baseline's");
    options.add("--runs", experiment.runs, "Write a row of CSV for each run");
    options.add("--arrivals", experiment.arrivals, "Write the arrivals by each second, as CSV");
    add_running_options(options);
}

void add_connect_options(Options& options) {
    options.add("MAP", options.arguments.file, "A map in any format")->required();
    options.add("--at", options.arguments.pins, "A point to join; repeat for more",
                value::Somewhere{});
    add_kind_options(options);
    add_movement_options(options);
    add_reading_options(options);
}

void add_sweep_options(Options& options) {
    auto& sweep = options.arguments.sweep;
    options.add("MAP", options.arguments.file, "A map in any format")->required();
    options.add("--scen", options.arguments.scenario, "Its trips; default: the agents', or random");
    options.add("--limit", options.arguments.limit, "How many trips (default 50)",
                value::Whole<int>{1, 100'000});
    options.add("--seed", options.arguments.seed, "Which random trips (default 1)", Count{});
    options.add("--weights", sweep.weights, "Default: from 1 to 5", value::Reals{});
    options.add("--loss", sweep.loss_percent, "The mean excess cost to accept (default 2)",
                value::Real{"PERCENT"});
    options.flag("--csv", sweep.csv, "Print CSV in place of the table");
    add_kind_options(options);
    add_search_options(options);
    add_reading_options(options);
}

void add_generate_options(Options& options) {
    auto& generate = options.arguments.generate;
    options.add("OUT", options.arguments.output, "Its extension chooses the format")->required();
    options.add("--kind", generate.landscape, "Default: countryside",
                value::Choice<Landscape>{pathing::Names<Landscape>::all});
    options.add("--size", generate.size, "Default: 1024x1024", value::Pair{"WxH", "xX"});
    options.add("--seed", options.arguments.seed, "One seed always gives one map (default 1)",
                Count{});
    add_settings_options(options);
}

void add_convert_options(Options& options) {
    options.add("IN", options.arguments.file, "A map in any format")->required();
    options.add("OUT", options.arguments.output, "Its extension chooses the format")->required();
    add_detach_option(options);
    add_reading_options(options);
    add_settings_options(options);
}

void add_write_back_options(Options& options) {
    options.add("SCENE", options.arguments.file, "A .wayfare file that stands on a Tiled level")
        ->required();
    options.flag("--collision", options.arguments.collision,
                 "Also write walls into the game's own collision layer");
    add_reading_options(options);
}

struct Subcommand {
    const char* name;
    const char* summary;
    const char* example;
    void (*add_options)(Options&);
    int (*run)(const Arguments&, const Console&);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"path", "Find a route and draw it", "map.csv --from 0,0 --to 40,25", add_path_options,
     run_path},
    {"bench", "Time and check a scenario's queries", "arena.map.scen --algorithm jps",
     add_bench_options, run_bench},
    {"simulate", "Run agents without a window", "land.wayfare --ticks 600 --agents 1000",
     add_simulate_options, run_simulate},
    {"experiment", "Tell whether an edit made a level better or worse",
     "before.wayfare after.wayfare --runs runs.csv", add_experiment_options, run_experiment},
    {"connect", "Find the cheapest network that joins points", "map.csv --at 0,0 --at 8,0 --at 4,8",
     add_connect_options, run_connect},
    {"sweep", "Show what each weight saves and costs", "land.wayfare --loss 1", add_sweep_options,
     run_sweep},
    {"generate", "Make a map", "land.wayfare --kind countryside --size 512x512 --seed 7",
     add_generate_options, run_generate},
    {"convert", "Write a map in another format", "level.tmx level.wayfare", add_convert_options,
     run_convert},
    {"write-back", "Write a scene's tiles into its Tiled level", "town.wayfare --collision",
     add_write_back_options, run_write_back},
});

void declare(CLI::App& program, Arguments& arguments) {
    program.set_version_flag("--version", "wayfare " WAYFARE_VERSION);
    program.get_formatter()->column_width(32);
    program.require_subcommand(0, 1);
    for (const Subcommand& each : subcommands) {
        CLI::App& command = *program.add_subcommand(each.name, each.summary);
        command.footer(fmt::format("Example: wayfare {} {}", each.name, each.example));
        Options options(command, arguments);
        options.flag("--json", arguments.json, "Print one JSON object in place of the text");
        each.add_options(options);
    }
    Options options(program, arguments);
    add_window_options(options);
    program.footer(
        fmt::format("Maps: {}\nExit status: 0 done; 1 no route, a wrong answer or a worse level; 2 "
                    "bad arguments or a bad "
                    "file.\nFor a command's options: wayfare path --help",
                    fmt::join(map_extensions(), " ")));
}

WindowOptions window_options(const Arguments& arguments) {
    WindowOptions options = arguments.window;
    options.file = arguments.file;
    options.open = arguments.open;
    options.script = arguments.script;
    options.overrides = arguments.overrides;
    options.threads = arguments.threads;
    return options;
}

}  // namespace

int run_command_line(std::vector<std::string> words, const Console& console,
                     const std::function<int(const WindowOptions&)>& open_window) {
    Arguments arguments;
    CLI::App program(
        "Wayfare: a real-time pathfinding simulator for weighted, changing tile maps.\n"
        "Without a subcommand, it opens the window. The subcommands are listed below its options.",
        "wayfare");
    program.allow_windows_style_options(false);  // A path may begin with a slash there too.
    declare(program, arguments);
    const auto refuse = [&](std::string_view cause) {
        console.show_progress("", 1);
        console.err << "wayfare: " << cause << '\n';
        return refused;
    };
    try {
        std::ranges::reverse(words);  // CLI11 takes them from the back.
        program.parse(words);
        for (const Subcommand& each : subcommands) {
            if (!program.got_subcommand(each.name)) continue;
            const int status = each.run(arguments, console);
            return console.out.flush() ? status : refuse("the output cannot be written");
        }
        return open_window(window_options(arguments));
    } catch (const CLI::Success& help) {
        return program.exit(help, console.out, console.err);
    } catch (const CLI::ParseError& error) {
        const auto chosen = program.get_subcommands();
        return refuse(fmt::format("{}\nFor help: wayfare {}--help", error.what(),
                                  chosen.empty() ? "" : chosen[0]->get_name() + " "));
    } catch (const std::bad_alloc&) {
        return refuse("there is not enough memory. Try a smaller map or fewer agents");
    } catch (const std::exception& error) {
        return refuse(error.what());
    }
}

}  // namespace wayfare::cli
