#pragma once

#include <future>

#include "app/editor/editor.hpp"

namespace wayfare {

/// Brings the open scene in line with a new reading of its level. The agents walk on, and
/// whatever the user has edited since the last save stays.
void reload(Editor& editor, OpenLevel fresh);

/// Reloads the open level when any of its files changes, so that its editor and Wayfare can be
/// used side by side.
class LevelWatcher : public Feature {
public:
    explicit LevelWatcher(Editor& editor) : editor_(editor) {}

    void watch(double seconds) override;

private:
    void finish_reading();

    Editor& editor_;
    double seconds_waited_ = 0;
    FileStamps last_seen_;
    FileStamps refused_;
    std::future<OpenLevel> reading_;
    std::shared_ptr<const World> reading_for_;  // The level's saved world when that began.
};

}  // namespace wayfare
