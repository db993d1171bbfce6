#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "engine/formats/native.hpp"

// A scene and a view of it, as the text after the '#' of a page's address. docs/browser.md gives
// its layout. Anybody can write one, so it is read as a stranger's file, and names no other.
namespace wayfare {

/// Firefox takes addresses of twice this length, and other browsers longer ones.
inline constexpr std::size_t max_link_letters = 500'000;
/// A click on a link must not hold up a tab for long, however well its scene was compressed.
inline constexpr SceneLimits link_limits{.tiles = 2048 * 2048, .agents = 50'000, .bytes = 32 << 20};

/// What the sender was looking at.
struct LinkedView {
    std::string name = "link";  ///< Of the scene.
    Location centre{};
    int level = 0;
    double columns = 1;  ///< How many tiles were in view, each way.
    double rows = 1;
    std::string tab{};  ///< Of the panel. Empty if that was hidden.
    bool paused = false;
    double speed = 1;
    bool show_costs = false;
    bool show_explored = true;
    std::vector<int> selected{};  ///< Indices into the scene's agents.

    friend bool operator==(const LinkedView&, const LinkedView&) = default;
};

struct SceneLink {
    Scene scene;
    LinkedView view;
};

/// Whether a fragment is meant as a link to a scene, even a broken one.
bool is_scene_link(std::string_view fragment);

/// Throws FileError if the scene is too large, so that every link that is made can be read.
std::string write_scene_link(const SceneLink& link);
/// Throws FileError.
SceneLink read_scene_link(std::string_view fragment);

/// The link that holds these bytes: a view's line, and then a `.wayfare` file.
std::string packed_link(std::string_view bytes);

}  // namespace wayfare
