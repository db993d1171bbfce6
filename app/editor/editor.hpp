#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/editor/document.hpp"
#include "app/editor/feature.hpp"
#include "app/editor/messages.hpp"
#include "app/editor/playback.hpp"
#include "app/editor/preferences.hpp"
#include "app/editor/selection.hpp"
#include "app/editor/shortcuts.hpp"
#include "app/editor/side_panel.hpp"
#include "app/editor/toolbox.hpp"
#include "app/editor/view.hpp"
#include "engine/gfx/frame_clock.hpp"

namespace wayfare {

/// Holds the parts of the window together. Each piece of state belongs to one of them, or to a
/// feature.
class Editor {
public:
    /// `threads` is for the simulation: 0 for one a core.
    explicit Editor(int threads = 0, Preferences preferences = {});
    Editor(const Editor&) = delete;
    Editor& operator=(const Editor&) = delete;
    ~Editor();

    Document& document() { return document_; }
    Playback& playback() { return playback_; }
    Selection& selection() { return selection_; }
    View& view() { return view_; }
    SidePanel& side_panel() { return side_panel_; }
    Toolbox& toolbox() { return toolbox_; }
    Shortcuts& shortcuts() { return shortcuts_; }
    Messages& messages() { return messages_; }
    Preferences& preferences() { return preferences_; }

    // What nearly every feature asks of them.
    const Simulation& simulation() const { return document_.simulation(); }
    const World& world() const { return simulation().world(); }
    const Annotations& annotations() const { return document_.annotations(); }
    bool edit(const Command& command) { return document_.edit(command); }
    void toast(std::string text, Tone tone = Tone::plain) {
        messages_.toast(std::move(text), tone);
    }

    int threads() const { return threads_; }
    /// Opens a scene, shows all of it, and suits the brush to its size.
    void open(PreparedScene scene, Provenance provenance);
    /// Spawns the agents that the toolbox is set to all over the map, or over a level's floor.
    void spawn_all_over();
    /// Changes settings, and has the selected agents follow them before the others.
    void change_settings(const command::Set& set);

    template <typename Made, typename... Arguments>
    Made& add_feature(Arguments&&... arguments) {
        features_.push_back(std::make_unique<Made>(std::forward<Arguments>(arguments)...));
        document_.add_observer(*features_.back());
        return static_cast<Made&>(*features_.back());
    }
    const std::vector<std::unique_ptr<Feature>>& features() const { return features_; }

    /// Runs the ticks that are due after so many seconds, then updates the features.
    void advance(double seconds);
    /// It began with that call.
    const FrameClock& frame() const { return frame_; }
    /// Lets time pass in a window that is idle.
    void watch(double seconds);
    /// Whether anything may change on the screen with no input.
    bool is_busy() const;

    void quit() { quitting_ = true; }
    bool quitting() const { return quitting_; }

private:
    void tell_of_new_tool();

    int threads_;
    bool quitting_ = false;
    FrameClock frame_;
    Preferences preferences_;
    Messages messages_;
    Shortcuts shortcuts_;
    SidePanel side_panel_;
    Document document_{messages_};
    Playback playback_{document_};
    Selection selection_{document_};
    View view_{document_};
    Toolbox toolbox_{shortcuts_, [this] { tell_of_new_tool(); }};
    std::vector<std::unique_ptr<Feature>> features_;
};

}  // namespace wayfare
