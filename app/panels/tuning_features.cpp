#include "app/panels/features.hpp"

namespace wayfare {

void add_tuning_features(Editor& /*editor*/) {}

}  // namespace wayfare
