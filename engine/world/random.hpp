#pragma once

#include "pathing/grid/random.hpp"

namespace wayfare {

using pathing::Random;
using pathing::scramble;

}  // namespace wayfare
