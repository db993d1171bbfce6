#pragma once

#include <optional>
#include <string>

#include "app/editor/address.hpp"
#include "app/editor/editor.hpp"
#include "app/overlays/marker_search.hpp"
#include "engine/gfx/frame_clock.hpp"

namespace wayfare {

/// What the open level has: its walls, its art and its objects.
void add_level_panel(Editor& editor);

/// The terrain and the brush, with the palette's editor.
void add_paint_panel(Editor& editor);

/// The buttons for rooms, doors, stairs and levels, with advice on an upper floor.
void add_building_panel(Editor& editor);

/// The overlay of tolls, and the card of their tool.
void add_toll_panel(Editor& editor);

/// Levels, links, arrows and doors, with their tools.
void add_passage_panel(Editor& editor);
/// Spawning, and what can be done with the selection.
void add_agent_panel(Editor& editor);

/// The weight and the other settings, the markers' search, and the guides' overlays.
void add_search_panel(Editor& editor, const MarkerSearch& markers);

/// `clock` is the window's.
void add_plot_panel(Editor& editor, const FrameClock& clock);

void add_undo_items(Editor& editor);

/// Selecting an area, with cut, copy, paste, flip and rotate.
void add_area_card(Editor& editor);

void add_resize_item(Editor& editor);
/// Why the open map cannot be resized here, or nothing if it can.
std::optional<std::string> resize_refusal(Editor& editor);

/// The View and Help menus, the hint, and the list of shortcuts.
void add_view_menus(Editor& editor);

/// Stepping through a search, and comparing several.
void add_debug_tab(Editor& editor, MarkerSearch& markers);

/// The pins' tool, and their network, route or range.
void add_pin_card(Editor& editor);

void add_examples_menu(Editor& editor);

/// "Copy a link".
void add_link_item(Editor& editor, Address& address);

/// "Why this route?" and "Why is there no route?", for the selected agent or the markers.
void add_route_panel(Editor& editor, const MarkerSearch& markers);

/// The view of sealed-off areas, with its card.
void add_sealed_card(Editor& editor);

void add_kind_panel(Editor& editor);

/// Congestion, tracks and the heat map.
void add_crowd_panel(Editor& editor);

/// "Where it chokes", with its overlay.
void add_choke_panel(Editor& editor);

/// Keeping a baseline, and comparing the edited level with it.
void add_experiment_panel(Editor& editor);

/// Spawners on the map, with their tool and card.
void add_spawner_panel(Editor& editor);

/// "What the weight costs".
void add_sweep_panel(Editor& editor);

void add_recording_panel(Editor& editor);

}  // namespace wayfare
