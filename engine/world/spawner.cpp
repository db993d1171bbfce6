#include "engine/world/spawner.hpp"

namespace wayfare {

std::vector<Point> Spawner::exits() const {
    std::vector<Point> all{to};
    all.insert(all.end(), other_exits.begin(), other_exits.end());
    return all;
}

void Spawner::set_exits(const std::vector<Point>& all) {
    to = all.front();
    other_exits.assign(all.begin() + 1, all.end());
}

}  // namespace wayfare
