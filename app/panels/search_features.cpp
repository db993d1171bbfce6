#include "app/panels/features.hpp"

namespace wayfare {

void add_search_features(Editor& /*editor*/) {}

}  // namespace wayfare
