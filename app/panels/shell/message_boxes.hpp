#pragma once

#include "app/editor/editor.hpp"

namespace wayfare {

/// Lays out the toasts, and the dialog that is showing.
void lay_out_messages(Editor& editor);

}  // namespace wayfare
