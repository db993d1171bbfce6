#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/editor/messages.hpp"
#include "app/editor/observer.hpp"
#include "app/editor/open_level.hpp"
#include "engine/sim/following.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/world/history.hpp"

namespace wayfare {

/// A scene that is ready to run. Making one takes a while on a large map, on any thread.
struct PreparedScene {
    /// Throws Refused.
    PreparedScene(Scene scene, int threads);

    Annotations annotations;
    std::unique_ptr<Simulation> simulation;
};

/// What a scene is called, and where it came from.
struct Provenance {
    std::string name;
    std::optional<std::filesystem::path> file{};  ///< Where Save writes without asking.
    std::optional<OpenLevel> level{};
    bool modified = false;  ///< Whether it is work that no file holds.
    FileStamp stamp{};      ///< Of `file`, when it was opened or last saved.
};

/// That of a scene whose reading from `file` began at a certain time.
Provenance provenance_of(const std::filesystem::path& file, const OpenedScene& opened,
                         std::filesystem::file_time_type began);

/// The open scene: all that a save keeps, with the history of the user's edits. Nothing else
/// changes the simulation or the annotations.
class Document {
public:
    /// Refusals are shown in `messages`.
    explicit Document(Messages& messages);
    /// Observers are told in the order that they were added, and must outlive the last change.
    void add_observer(Observer& observer) { observers_.push_back(&observer); }

    const Simulation& simulation() const { return *simulation_; }
    const Annotations& annotations() const { return annotations_; }
    /// The present state, with the annotations.
    Scene scene() const;
    const std::string& name() const { return provenance_.name; }
    const std::optional<std::filesystem::path>& file() const { return provenance_.file; }
    const std::optional<OpenLevel>& level() const { return provenance_.level; }

    /// Carries out the user's command, or shows why it is refused. Returns whether it was carried
    /// out. All edits until finish_edit() are undone as one, under the first one's name.
    bool edit(const Command& command);
    /// Several commands as one edit of their own, and then any that `more` makes from their
    /// outcome.
    /// If one is refused, all are taken back.
    bool edit(const std::string& name, const std::vector<Command>& commands,
              const std::function<std::vector<Command>()>& more = {});
    void annotate(const std::string& name, const std::function<void(Annotations&)>& change);
    void finish_edit() { history_.finish(); }

    /// Carries out a command that is not the user's work, such as a change to the level's file.
    void follow(const Command& command);
    /// Carries out a script's command. It modifies the scene, but is not undone.
    void play(const Command& command);
    void tick();

    std::optional<std::string> to_undo() const { return history_.to_undo(); }
    std::optional<std::string> to_redo() const { return history_.to_redo(); }
    void undo();
    void redo();
    void forget_history();

    /// Whether there is work that the file does not hold.
    bool modified() const { return history_.modified(); }
    /// Rises with every change but a tick.
    std::uint64_t revision() const { return revision_; }
    void mark_saved(const std::filesystem::path& file);
    /// Notes a change that no undo takes back.
    void mark_modified() { history_.mark_modified(); }
    /// Whether another program has written the file since it was opened or saved.
    bool file_has_changed() const;

    /// The level, as the formats take it.
    std::optional<BaseLevel> base_level() const { return provenance_.level; }
    /// Brings the scene in line with a new reading of its level, or stands it on its first. The
    /// agents walk on, and the user's edits stay. Returns how many of the level's changes those
    /// cover. Throws, and changes nothing, if the scene cannot take the level's size.
    std::size_t follow_level(OpenLevel fresh);
    /// Changes what the scene is taken to stand on, and none of its tiles. A level of another size
    /// is ignored.
    void set_level(std::optional<OpenLevel> level);
    /// Makes the scene one that stands on no level.
    void detach();
    /// While this is set, the level's changes on disk are left for later.
    void set_level_held(bool held) { level_held_ = held; }
    bool level_held() const { return level_held_; }

    /// Replaces the scene, and starts a new history. References to the old simulation end.
    void open(PreparedScene scene, Provenance provenance);
    /// Starts the open scene again from tick 0. Its agents have new numbers, so edits of them can
    /// no longer be undone.
    void restart(PreparedScene scene);

private:
    using Edit = std::variant<Command, Annotations>;
    using Edits = std::vector<Edit>;

    std::optional<Edits> carry_out(const Command& command, bool reversibly);
    Edits carry_out(const Edit& edit);
    void replace_simulation(PreparedScene scene);

    Messages& messages_;
    std::vector<Observer*> observers_;
    std::unique_ptr<Simulation> simulation_;
    Annotations annotations_;
    Provenance provenance_;
    History<Edit> history_;
    std::uint64_t revision_ = 0;
    std::vector<CoveredChange> covered_;
    bool level_held_ = false;
};

}  // namespace wayfare
