#pragma once

#include <gtest/gtest.h>

#include <thread>

#include "app/editor/editor.hpp"
#include "tests/engine/formats/folder.hpp"

namespace wayfare {

/// An editor on 16 x 8 tiles of grass.
class Editing : public InFolder {
protected:
    Editing() { editor.open({Scene{{.map = TileMap(16, 8)}}, 1}, {"field"}); }

    void run_frames(int count) {
        for (int frame = 0; frame < count; ++frame) editor.advance(1.0 / 60);
    }

    void finish_work() {
        while (editor.messages().dialog() != nullptr && editor.messages().dialog()->works) {
            editor.watch(0);
            std::this_thread::yield();
        }
    }

    /// An edit that is undone alone.
    void make(const Command& command) {
        editor.edit(command);
        document.finish_edit();
    }

    Editor editor{1};
    Document& document = editor.document();
};

}  // namespace wayfare
