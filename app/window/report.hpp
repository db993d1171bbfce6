#pragma once

#include <filesystem>
#include <span>

#include "app/editor/editor.hpp"
#include "app/panels/widgets/widgets.hpp"

namespace wayfare {

/// Replaces `file` with JSON on what the window shows and where its controls are, so that another
/// program can drive it. The first hundred agents are listed.
void write_report(const std::filesystem::path& file, Editor& editor, int frame, bool idle,
                  std::span<const ui::NamedControl> controls);

}  // namespace wayfare
