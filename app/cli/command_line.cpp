#include "app/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <new>

#include "app/cli/commands.hpp"
#include "app/cli/values.hpp"

namespace wayfare::cli {
namespace {

using Count = value::Whole<std::int64_t>;

/// One command's options, which fill in `arguments`.
class Offer {
public:
    Offer(CLI::App& command, Arguments& filled) : arguments(filled), command_(command) {}

    /// The last of an option's values counts, unless `target` is a list of points.
    template <typename Target, typename Value = value::Text>
    CLI::Option* option(const std::string& name, Target& target, const std::string& help,
                        const Value& value = {}) {
        const auto store = [name, &target, value](const CLI::results_t& texts) {
            for (const std::string& text : texts) {
                const auto parsed = value.parse(text);
                if (!parsed) {
                    throw CLI::ValidationError(fmt::format("{} needs {}, not {}", name,
                                                           value.expected(), in_quotes(text)));
                }
                if constexpr (std::is_same_v<Target, std::vector<Point>>) {
                    target.push_back(*parsed);
                } else {
                    target = *parsed;
                }
            }
            return true;
        };
        CLI::Option* const added = command_.add_option(name, CLI::callback_t(store), help);
        if (!name.starts_with('-')) return added;
        return added->type_name(value.placeholder)->take_all()->group(group_);
    }

    template <typename Enum>
    void choice(const std::string& name, std::optional<Enum>& target, const std::string& help) {
        option(name, target, help, value::Choice<Enum>{});
    }

    void flag(const std::string& name, bool& target, const std::string& help) {
        command_
            .add_flag_callback(
                name, [&target] { target = true; }, help)
            ->group(group_);
    }

    void begin_group(std::string name) { group_ = std::move(name); }

    Arguments& arguments;

private:
    CLI::App& command_;
    std::string group_ = "Options";
};

void offer_reading(Offer& offer) {
    offer.begin_group("Reading a map");
    offer.option("--costs", offer.arguments.open.costs,
                 "For a .map file: one \"letter cost\" a line, with 0 for a wall");
    offer.option("--values", offer.arguments.open.values,
                 "What a table's numbers are: costs (default), costs less 1, or 1 for a wall",
                 value::Choice<TableValues>{});
}

void offer_movement(Offer& offer) {
    command::Set& set = offer.arguments.overrides;
    offer.begin_group("Movement");
    offer.choice("--diagonals", set.diagonals, "Open side tiles needed: strict (default) is both");
    offer.choice("--diagonal-length", set.diagonal_length, "1.4 gives the textbooks' 10 and 14");
    offer.choice("--neighbours", set.neighbours, "16 adds knight's moves (default 8)");
}

void offer_search(Offer& offer) {
    command::Set& set = offer.arguments.overrides;
    offer.begin_group("Search");
    offer.choice("--algorithm", set.algorithm, "Default: auto for agents, otherwise astar");
    offer.choice("--heuristic", set.heuristic, "Default: octile");
    offer.option("--weight", set.weight, "0 is Dijkstra, 1 exact, and more is faster but rougher",
                 value::Real{});
    offer.choice("--weighting", set.weighting, "dynamic eases the weight towards the goal");
    offer.option("--guide-memory", set.guide_memory, "The cap on landmarks and on flow fields",
                 value::Whole<int>{.placeholder = "MIB"});
    offer_movement(offer);
}

void offer_settings(Offer& offer) {
    command::Set& set = offer.arguments.overrides;
    offer.begin_group("Agents");
    offer.option("--budget", set.budget, "Work for each tick, in about one expansion each",
                 Count{1});
    offer.choice("--smooth", set.smoothing, "The shape of their routes");
    offer.option("--crowds", set.crowds, "Whether they keep apart", value::Switch{});
    offer.option("--congestion", set.congestion, "The busiest tiles cost this share more (0 to 4)",
                 value::Real{});
    offer_search(offer);
}

void offer_kind(Offer& offer) {
    offer.option("--kind", offer.arguments.kind, "The kind of agent, such as walker, cart or boat",
                 value::Text{"NAME"});
}

void offer_running(Offer& offer) {
    offer.option("--script", offer.arguments.script, "Commands to apply, as JSON Lines");
    offer.option("--threads", offer.arguments.threads, "Default: one for each core",
                 value::Whole<int>{0, 256});
    offer_settings(offer);
    offer_reading(offer);
}

void offer_window(Offer& offer) {
    WindowOptions& window = offer.arguments.window;
    offer.option("FILE", offer.arguments.file, "The map to open; without it, a new countryside");
    offer.option("--frames", window.frames, "Quit after so many frames", value::Whole<int>{1});
    offer.option("--screenshot", window.screenshot, "Save the last frame", value::Text{"OUT.png"});
    offer.option("--film", window.film, "Save every fifth frame", value::Text{"FOLDER"});
    offer.option("--report", window.report, "Keep writing what the window shows, as JSON");
    offer_running(offer);
}

void offer_path(Offer& offer) {
    auto& path = offer.arguments.path;
    offer.option("MAP", offer.arguments.file, "A map in any format")->required();
    offer.option("--from", path.from, "The start; 0,0 is the top left", value::Pair{});
    auto* to =
        offer.option("--to", path.goals, "The goal; of several, the cheapest", value::Pair{});
    auto* via =
        offer.option("--via", path.via, "A stop on the way; repeat for more", value::Pair{});
    offer.flag("--best-order", path.best_order, "Call at the stops in the cheapest order");
    offer.flag("--nearest", path.nearest, "If the goal is out of reach, go as near as can be");
    offer.option("--within", path.within, "List the tiles in reach instead", value::Real{"COST"})
        ->excludes(to)
        ->excludes(via);
    offer.choice("--smooth", offer.arguments.overrides.smoothing, "Shape the route");
    offer.option("--slice", path.slice, "Search in slices of so much work", Count{1});
    offer.option("--max-expansions", path.max_expansions, "Give up after so many", Count{});
    offer.option("--save", offer.arguments.output, "Write the route as .csv or .json");
    offer_kind(offer);
    offer_search(offer);
    offer_reading(offer);
}

void offer_bench(Offer& offer) {
    offer.option("SCEN", offer.arguments.scenario, "A .scen file of version 1 or 2")->required();
    offer.option("--map", offer.arguments.file, "Default: the map that the scenario names");
    offer.option("--limit", offer.arguments.limit, "Run so many queries, evenly spaced",
                 value::Whole<int>{1});
    offer_kind(offer);
    offer_search(offer);
    offer_reading(offer);
}

void offer_simulate(Offer& offer) {
    auto& simulate = offer.arguments.simulate;
    offer.option("FILE", offer.arguments.file, "A map in any format")->required();
    offer.option("--ticks", simulate.ticks, "How long to run, at 60 a second", Count{})->required();
    offer.option("--agents", simulate.agents, "Spawn so many roaming agents",
                 value::Whole<int>{0, max_agents});
    offer.option("--seed", offer.arguments.seed, "Where those agents go (default 1)", Count{});
    offer_kind(offer);
    offer.flag("--list-agents", simulate.list_agents, "Show how each agent ended");
    offer.option("--record", simulate.record, "Write a script that replays this run");
    offer.option("--statistics", simulate.statistics, "Write a row of CSV for each tick");
    offer.option("--routes", simulate.routes, "Write the last routes as .csv or .json");
    offer.option("--save", offer.arguments.output, "Write the last state, such as to a .wayfare");
    offer_running(offer);
}

void offer_connect(Offer& offer) {
    offer.option("MAP", offer.arguments.file, "A map in any format")->required();
    offer.option("--at", offer.arguments.pins, "A point to join; repeat for more", value::Pair{});
    offer_kind(offer);
    offer_movement(offer);
    offer_reading(offer);
}

void offer_sweep(Offer& offer) {
    auto& sweep = offer.arguments.sweep;
    offer.option("MAP", offer.arguments.file, "A map in any format")->required();
    offer.option("--scen", offer.arguments.scenario, "Its trips; default: the agents', or random");
    offer.option("--limit", offer.arguments.limit, "How many trips (default 50)",
                 value::Whole<int>{1, 100'000});
    offer.option("--seed", offer.arguments.seed, "Which random trips (default 1)", Count{});
    offer.option("--weights", sweep.weights, "Default: from 1 to 5", value::Reals{});
    offer.option("--loss", sweep.loss_percent, "The mean excess cost to accept (default 2)",
                 value::Real{"PERCENT"});
    offer.flag("--csv", sweep.csv, "Print CSV in place of the table");
    offer_kind(offer);
    offer_search(offer);
    offer_reading(offer);
}

void offer_generate(Offer& offer) {
    auto& generate = offer.arguments.generate;
    offer.option("OUT", offer.arguments.output, "Its extension chooses the format")->required();
    offer.option("--kind", generate.landscape, "Default: countryside", value::Choice<Landscape>{});
    offer.option("--size", generate.size, "Default: 1024x1024", value::Pair{"WxH", "xX"});
    offer.option("--seed", offer.arguments.seed, "One seed always gives one map (default 1)",
                 Count{});
    offer_settings(offer);
}

void offer_convert(Offer& offer) {
    offer.option("IN", offer.arguments.file, "A map in any format")->required();
    offer.option("OUT", offer.arguments.output, "Its extension chooses the format")->required();
    offer_reading(offer);
    offer_settings(offer);
}

struct Subcommand {
    const char* name;
    const char* summary;
    const char* example;
    void (*offer)(Offer&);
    int (*run)(const Arguments&, const Console&);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"path", "Find a route and draw it", "map.csv --from 0,0 --to 40,25", offer_path, run_path},
    {"bench", "Time and check a scenario's queries", "arena.map.scen --algorithm jps", offer_bench,
     run_bench},
    {"simulate", "Run agents without a window", "land.wayfare --ticks 600 --agents 1000",
     offer_simulate, run_simulate},
    {"connect", "Find the cheapest network that joins points", "map.csv --at 0,0 --at 8,0 --at 4,8",
     offer_connect, run_connect},
    {"sweep", "Show what each weight saves and costs", "land.wayfare --loss 1", offer_sweep,
     run_sweep},
    {"generate", "Make a map", "land.wayfare --kind countryside --size 512x512 --seed 7",
     offer_generate, run_generate},
    {"convert", "Write a map in another format", "level.tmx level.wayfare", offer_convert,
     run_convert},
});

void declare(CLI::App& program, Arguments& arguments) {
    program.set_version_flag("--version", "wayfare " WAYFARE_VERSION);
    program.get_formatter()->column_width(32);
    program.require_subcommand(0, 1);
    for (const Subcommand& each : subcommands) {
        CLI::App& command = *program.add_subcommand(each.name, each.summary);
        command.footer(fmt::format("Example: wayfare {} {}", each.name, each.example));
        Offer offer(command, arguments);
        offer.flag("--json", arguments.json, "Print one JSON object in place of the text");
        each.offer(offer);
    }
    Offer offer(program, arguments);
    offer_window(offer);
    program.footer(fmt::format(
        "Maps: {}\nExit status: 0 done; 1 no route, or a wrong answer; 2 bad arguments or a bad "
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
