#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/geometry.hpp"

// A world's links and doors, as people name them. Each kind's grid gets those that concern it.

namespace wayfare {

struct Link {
    std::string name;  ///< Unique among the links.
    Point from{};
    Point to{};
    double cost = 1;
    bool one_way = false;
    std::vector<std::string> closed_to{};  ///< Kinds of agent, by name.

    friend bool operator==(const Link&, const Link&) = default;
};

/// In ticks.
struct Timetable {
    static constexpr int longest = 10'000'000;

    int open_for = 120;
    int shut_for = 120;
    int offset = 0;  ///< How far it has got at tick 0.

    int period() const { return open_for + shut_for; }

    friend bool operator==(Timetable, Timetable) = default;
};

struct Door {
    std::string name;  ///< Unique among the doors.
    Rect rect{};       ///< As if on level 0.
    int level = 0;
    bool open = true;  ///< With a timetable, this says how each round begins.
    std::optional<Timetable> timetable{};
    /// The kinds that it shuts out, by name. Without it, all.
    std::optional<std::vector<std::string>> kinds{};

    Rect area() const { return on_level(rect, level); }

    /// The ticks since its timetable last opened it.
    int phase_at(std::int64_t tick) const {
        return static_cast<int>((tick + timetable->offset + (open ? 0 : timetable->open_for)) %
                                timetable->period());
    }
    bool is_open_at(std::int64_t tick) const {
        return timetable ? phase_at(tick) < timetable->open_for : open;
    }

    /// The door after a click. A timetable skips to its next change.
    Door toggled_at(std::int64_t tick) const {
        Door door = *this;
        if (!timetable) door.open = !open;
        if (timetable)
            door.skip((is_open_at(tick) ? timetable->open_for : timetable->period()) -
                      phase_at(tick));
        return door;
    }
    /// Moves any timetable on.
    void skip(std::int64_t ticks) {
        if (timetable)
            timetable->offset = static_cast<int>((timetable->offset + ticks) % timetable->period());
    }

    friend bool operator==(const Door&, const Door&) = default;
};

}  // namespace wayfare
