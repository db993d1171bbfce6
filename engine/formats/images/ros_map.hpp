#pragma once

#include "engine/formats/source.hpp"

namespace wayfare {

/// Reads a ROS map's `.yaml` and the image that it names, as nav2's map server does.
OpenedScene read_ros_map(const Source& source, const OpenOptions& options);

}  // namespace wayfare
