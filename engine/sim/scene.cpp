#include "engine/sim/scene.hpp"

namespace wayfare {

bool Baseline::operator==(const Baseline& other) const {
    return corner == other.corner && (scene == other.scene || *scene == *other.scene);
}

}  // namespace wayfare
