#pragma once

#include <future>
#include <memory>
#include <string>

#include "app/editor/editor.hpp"

namespace wayfare {

/// Has the open scene follow a new reading of its level, and says so. If the level has shrunk from
/// under some of the user's work, it asks first. Throws if the scene cannot take the level's size.
void reload(Editor& editor, OpenLevel fresh);

/// Reloads the open level when any of its files changes, so that its editor and Wayfare can be
/// used side by side. A level that is missing or broken is taken up again once it can be read.
class LevelWatcher : public Feature {
public:
    explicit LevelWatcher(Editor& editor) : editor_(editor) {}

    void watch(double seconds) override;
    void scene_opened() override { tried_.clear(); }

private:
    void finish_reading();

    Editor& editor_;
    double seconds_waited_ = 0;
    FileStamps last_seen_;
    FileStamps tried_;  // Those of the files when they were last read.
    // A reading that failed may have lacked a file that is not watched, so it is tried again.
    double seconds_to_retry_ = 0;
    double seconds_since_failure_ = 0;
    std::future<OpenLevel> reading_;
    std::shared_ptr<const World> reading_for_;  // The level's world when that began.
};

}  // namespace wayfare
