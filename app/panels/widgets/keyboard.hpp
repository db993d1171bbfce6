#pragma once

namespace wayfare::ui {

// Working the widgets by keyboard. Tab takes the keys from the map to each part of the window in
// turn. There the arrows move a cursor, and Enter or Space uses the control under it.

/// Lets Tab reach the ImGui window that is being laid out, in the order of these calls.
void offer_to_keyboard();
/// Takes the keys to the next part, or with -1 the one before.
void move_keyboard(int by);
void return_keyboard_to_map();
/// Whether the keys are the widgets': Tab took them there, or a menu or dialog is open.
bool has_keyboard();

void press_enter();
/// Whether Enter was pressed in a dialog, and is not meant for a control under the cursor.
bool enter_answers();
/// Whether Escape is meant for a list, a menu or a control that is in use.
bool escape_is_taken();

/// Frames the last widget, if the cursor is on it.
void draw_cursor();

/// Begins ImGui's frame, with the keys where they belong.
void begin_frame_with_keyboard();
void end_keyboard_frame();

}  // namespace wayfare::ui
