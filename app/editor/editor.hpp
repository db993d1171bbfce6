#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/editor/feature.hpp"
#include "app/editor/open_level.hpp"
#include "app/editor/preferences.hpp"
#include "app/editor/tool.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/world/history.hpp"
#include "engine/world/shapes.hpp"

namespace wayfare {

struct Brush {
    std::string terrain = "wall";
    bool paints_cost = false;  ///< Whether it paints `cost` in place of `terrain`.
    double cost = 20;
    Nib nib = Nib::round;
    int size = 5;
};

/// What the spawn tool and button make.
struct SpawnChoice {
    int count = 100;
    KindId kind = 0;
    bool roam = true;
};

struct Shortcut {
    std::string keys;  ///< As "Ctrl+Shift+Z": the modifiers in that order, then SDL's key name.
    std::string does;
    std::function<void()> action;
    bool repeats = false;  ///< Whether holding the key does it again.
};

enum class Tone { plain, good, warning, bad };

struct Toast {
    std::string text;
    Tone tone;
    double seconds_left;
};

/// A box that keeps the rest of the window from being used until it is answered.
struct Dialog {
    std::string title;
    std::function<bool()> body;  ///< Lays out the widgets, and returns whether to close.
    float width = 28;            ///< In lines of text.
    bool escapable = true;       ///< Whether Escape closes it unanswered.
};

/// A scene that is ready to run. Making one takes a while on a large map, on any thread.
struct PreparedScene {
    /// Throws Refused.
    PreparedScene(Scene scene, int threads);

    Annotations annotations;
    std::unique_ptr<Simulation> simulation;
};

/// What the parts of the window share. Only commands issued here change the simulation.
class Editor {
public:
    explicit Editor(int simulation_threads = 0);

    const Simulation& simulation() const { return *simulation_; }
    const World& world() const { return simulation_->world(); }
    /// The present state, with the annotations.
    Scene scene() const;

    /// Carries out a command, or shows why it is refused. Returns whether it was carried out.
    bool issue(const Command& command);
    /// Issues a change of the world that can be undone, together with the other
    /// edits made before the mouse is next released.
    bool edit(const Command& command);
    /// Carries out a change that came from the file, and so is not the user's work.
    void follow(const Command& command) { apply(command); }
    void finish_edit() { history_.finish(); }
    /// Changes settings, and has the selected agents follow them before the others.
    bool change_settings(const command::Set& set);

    bool can_undo() const { return history_.can_undo(); }
    bool can_redo() const { return history_.can_redo(); }
    void undo();
    void redo();

    /// Whether there is work that the file does not hold.
    bool modified() const { return history_.modified() || changed_otherwise_; }
    void mark_modified() { changed_otherwise_ = true; }
    void mark_saved();

    /// Replaces the simulation with one at tick 0, and forgets the file and level, the undo
    /// history, the selection and any script. References to the old simulation end.
    void open(PreparedScene scene, std::string scene_name);
    /// The same for the scene that is open, as when its level changes size: the file and the view
    /// are kept.
    void restart(Scene scene);

    /// Issues each command when the simulation reaches its tick, in place of any earlier script.
    void play(Script script);
    bool playing() const { return !script_.empty(); }

    void tick();
    /// Pauses, and runs one tick.
    void step();
    /// Runs the ticks that are due after so many seconds, then updates the features.
    void advance(double seconds);

    void toast(std::string text, Tone tone = Tone::plain);

    template <typename Made, typename... Arguments>
    Made& add_feature(Arguments&&... arguments) {
        features_.push_back(std::make_unique<Made>(std::forward<Arguments>(arguments)...));
        return static_cast<Made&>(*features_.back());
    }
    /// Adds a tool, with its shortcut. The first one added is chosen.
    Tool& add_tool(std::unique_ptr<Tool> added);
    /// Throws std::logic_error if its keys are taken.
    void add_shortcut(Shortcut added);
    const std::vector<Shortcut>& shortcuts() const { return shortcuts_; }
    const std::vector<std::unique_ptr<Feature>>& features() const { return features_; }
    const std::vector<std::unique_ptr<Tool>>& tools() const { return tools_; }

    const int threads;
    std::string name;
    std::optional<std::filesystem::path> file;  ///< Where Save writes without asking.
    std::optional<OpenLevel> level;
    Annotations annotations;
    std::vector<AgentId> selection;  ///< In rising order.
    Preferences preferences;
    Brush brush;
    SpawnChoice spawning;
    bool send_nearest = false;  ///< Whether agents that are sent go as near as they can.
    Tool* tool = nullptr;
    Tab tab = Tab::build;

    Camera camera;
    Rect map_area;                    ///< The pixels that all panes share.
    int hint_height = 0;              ///< How many of them the hint covers, at the top.
    std::optional<Rect> wanted_view;  ///< Tiles for the camera to fit at the next frame.
    std::optional<Pointer> pointer;   ///< Set while the mouse is over the map.
    bool follows_selection = false;   ///< Whether the camera keeps to the first selected agent.
    bool show_marker_search = true;   ///< Whether the markers' route and tiles are drawn.

    bool paused = false;
    double speed = 1;          ///< Simulated seconds a second.
    double frame_seconds = 0;  ///< Since the last frame.
    double frame_ms = 0;       ///< How long the last frame was busy.
    bool quitting = false;

    std::deque<Toast> toasts;
    std::deque<Dialog> dialogs;  ///< The first is showing.

private:
    bool apply(const Command& command);
    void replace_simulation(PreparedScene scene);
    void run_due_ticks(double seconds);
    void keep_to_levels();
    void deselect_removed();

    std::unique_ptr<Simulation> simulation_;
    History<Command> history_;
    bool changed_otherwise_ = false;
    std::deque<TimedCommand> script_;
    double ticks_owed_ = 0;
    std::vector<std::unique_ptr<Feature>> features_;
    std::vector<std::unique_ptr<Tool>> tools_;
    std::vector<Shortcut> shortcuts_;
};

/// How agents roam on this world: between its towns, if it has some.
Roaming roaming_on(const World& world);

/// A Spawn of what the user has chosen, anywhere on the map or round a tile.
command::Spawn chosen_spawn(const Editor& editor, std::optional<Point> at = {});

}  // namespace wayfare
