#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"

namespace wayfare {

/// A world's costs: rows split by '/', tiles by spaces, and '#' for a wall.
inline std::string costs_of(const World& world) {
    std::ostringstream text;
    for (int y = 0; y < world.map.height(); ++y) {
        for (int x = 0; x < world.map.width(); ++x) {
            const Cost cost = cost_of(world.map.at({x, y}), world.palette);
            text << (x > 0 ? " " : y > 0 ? "/" : "");
            cost.is_wall() ? text << '#' : text << cost.value();
        }
    }
    return text.str();
}

inline std::string terrain_at(const World& world, Point tile) {
    return world.palette[world.map.at(tile).terrain].name;
}

/// The message of the `Error` that `action` throws.
template <typename Error = FileError>
std::string message_of(auto action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

/// Matches text that has all of `parts` in it.
auto says(const auto&... parts) {
    return testing::AllOf(testing::HasSubstr(parts)...);
}

/// A test with a folder of its own.
class InFolder : public testing::Test {
protected:
    InFolder() {
        std::string name = testing::TempDir() + "wayfare-XXXXXX";
        if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("no folder for the test");
        folder = name;
    }
    ~InFolder() override { std::filesystem::remove_all(folder); }

    std::string write(const std::string& name, std::string_view bytes) const {
        std::ofstream(folder / name, std::ios::binary) << bytes;
        return folder / name;
    }

    World open(const std::string& name, std::string_view bytes,
               const OpenOptions& options = {}) const {
        return open_scene(write(name, bytes), options).scene.world;
    }

    template <typename Error = FileError>
    std::string refusal_of(const std::string& name, std::string_view bytes,
                           const OpenOptions& options = {}) const {
        return message_of<Error>([&] { open(name, bytes, options); });
    }

    std::filesystem::path folder;
};

}  // namespace wayfare
