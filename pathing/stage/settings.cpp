#include "pathing/stage/settings.hpp"

#include <cstddef>

namespace wayfare::pathing {

NavigatorSettings navigator_settings(const Settings& settings) {
    NavigatorSettings taken{settings.search, settings.smoothing};
    taken.solid = settings.solid;
    taken.steer = settings.steer;
    if (settings.guide_memory) {
        taken.field_memory = static_cast<std::size_t>(*settings.guide_memory) << 20;
        taken.guides.landmark_memory = taken.field_memory;
    }
    return taken;
}

}  // namespace wayfare::pathing
