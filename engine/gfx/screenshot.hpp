#pragma once

#include <filesystem>

#include "engine/gfx/canvas.hpp"

namespace wayfare {

/// Writes a canvas as a PNG file. Throws FileError.
void save_screenshot(const std::filesystem::path& file, const Canvas& canvas);

}  // namespace wayfare
