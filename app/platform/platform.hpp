#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/gfx/window.hpp"

/// All that differs between a window on a desktop and a page in a browser. A build has either
/// desktop.cpp or browser.cpp, and no other file asks which.
namespace wayfare::platform {

struct Limits {
    int new_map_side;             ///< The largest that the window offers to make, in tiles.
    std::size_t debugger_memory;  ///< For the steps of one search, in bytes.
};
Limits limits();

/// How std::async is to start long work. With no threads it is deferred, and runs in get().
std::launch background();

/// The program's fonts and examples.
std::filesystem::path assets_folder();
/// The user's folder for Wayfare's settings, which this creates; nothing if there can be none.
std::optional<std::filesystem::path> settings_folder();

/// What shows the frames, if SDL does not.
std::optional<Display> display();

/// The keys of a shortcut: the `usual` ones, or others where those are not the program's to take.
std::string keys_for(const std::string& usual);

/// Puts text on the system's clipboard.
void copy_text(const std::string& text);

/// What a page has in place of the user's disk, and that a window lacks. The program works on
/// copies of the user's files. Whatever it saves in or under these two folders is downloaded.
class Page {
public:
    enum class Pick { files, folder };
    using UseFiles = std::function<void(const std::vector<std::filesystem::path>&)>;

    virtual ~Page() = default;

    /// Holds the copies. They outlast a reload, as far as there is room.
    virtual std::filesystem::path files_folder() const = 0;
    /// For files that are not needed once they are downloaded.
    virtual std::filesystem::path downloads_folder() const = 0;
    /// Shows the browser's picker. If the user chooses, it calls `use` between two frames.
    virtual void choose(Pick pick, UseFiles use) = 0;

    /// What follows the '#' in the page's address.
    virtual std::string fragment() const = 0;
    /// Returns the whole address.
    virtual std::string set_fragment(const std::string& text) = 0;
};

/// Null on a desktop.
Page* page();

/// The window, as a platform drives it. Places and distances are in SDL's units.
class Program {
public:
    virtual ~Program() = default;

    /// Runs one frame, or only lets time pass if it is idle. Returns whether it goes on.
    virtual bool step() = 0;

    // A page may be closed at any moment, so it asks for these early.
    virtual void keep_preferences() = 0;
    virtual void keep_work() = 0;

    // A page turns a finger into the mouse, apart from these gestures.
    virtual bool is_on_map(Spot spot) const = 0;
    /// Moves the map from under `from` to under `to`, and magnifies it there.
    virtual void pinch(Spot from, Spot to, double magnification) = 0;
    /// Moves what is in the panel or list under the mouse.
    virtual void scroll(float down) = 0;

    virtual void warn(const std::string& text) = 0;
};

/// Steps `program` until it ends: about 60 times a second, or unless `paced` as fast as can be. In
/// a browser this returns at once, and the steps come later.
void run(std::unique_ptr<Program> program, bool paced);

/// Whether SDL has an event. A desktop waits a moment for one.
bool wait_for_event();

}  // namespace wayfare::platform
