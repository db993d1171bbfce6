#pragma once

#include "app/editor/feature.hpp"

namespace wayfare {

/// Which tab shows beside the map, if any does.
class SidePanel {
public:
    Tab tab() const { return tab_; }
    bool is_open() const { return open_; }
    bool shows(Tab tab) const { return open_ && tab_ == tab; }

    void show(Tab tab) {
        tab_ = tab;
        open_ = true;
    }
    void hide() { open_ = false; }
    void toggle() { open_ = !open_; }

private:
    Tab tab_ = Tab::build;
    bool open_ = true;
};

}  // namespace wayfare
