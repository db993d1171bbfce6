#pragma once

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace wayfare {

struct Shortcut {
    std::string keys;  ///< As "Ctrl+Shift+Z": the modifiers in that order, then SDL's key name.
    std::string does;  ///< Empty for one that the list of shortcuts leaves out.
    std::function<void()> action;
    bool repeats = false;  ///< Whether holding the key does it again.
    /// With it, the shortcut holds only at times. It then comes before one that always does.
    std::function<bool()> applies{};
};

class Shortcuts {
public:
    /// Throws std::logic_error if its keys are always taken.
    void add(Shortcut added) {
        const auto clashes = [&](const Shortcut& other) {
            return other.keys == added.keys && !other.applies && !added.applies;
        };
        if (std::ranges::any_of(all_, clashes))
            throw std::logic_error("two shortcuts have the keys " + added.keys);
        all_.push_back(std::move(added));
    }

    const std::vector<Shortcut>& all() const { return all_; }

    /// Null if the keys do nothing now.
    const Shortcut* find(const std::string& keys) const {
        const Shortcut* usual = nullptr;
        for (const Shortcut& shortcut : all_) {
            if (shortcut.keys != keys) continue;
            if (!shortcut.applies) usual = &shortcut;
            if (shortcut.applies && shortcut.applies()) return &shortcut;
        }
        return usual;
    }

private:
    std::vector<Shortcut> all_;
};

}  // namespace wayfare
