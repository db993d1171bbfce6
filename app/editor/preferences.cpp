#include "app/editor/preferences.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/formats/disk.hpp"

namespace wayfare {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(WindowShape, width, height, maximised)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LevelChoice, walls, level, cost_property)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(NewMapChoice, generator, width, height, seed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Preferences, window, interface_size, show_costs,
                                                show_minimap, show_explored, recent, show_art,
                                                show_walls, levels, new_map)

std::string Preferences::key_for(const std::filesystem::path& file) {
    return std::filesystem::absolute(file).lexically_normal().string();
}

void Preferences::remember(const std::filesystem::path& file) {
    constexpr std::size_t most_recent = 8;
    const std::filesystem::path whole = key_for(file);
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    recent.resize(std::min(recent.size(), most_recent));
}

Preferences load_preferences(const std::filesystem::path& file) {
    try {
        auto preferences = nlohmann::json::parse(read_file(file)).get<Preferences>();
        preferences.interface_size = std::clamp(preferences.interface_size, 0.75, 2.0);
        return preferences;
    } catch (const std::exception&) {
        return {};
    }
}

void save_preferences(const std::filesystem::path& file, const Preferences& preferences) {
    save_file(
        file,
        nlohmann::json(preferences).dump(2, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace wayfare
