#include "engine/formats/godot/gather.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "engine/formats/godot/canvas_item.hpp"
#include "engine/formats/godot/layers.hpp"
#include "engine/formats/godot/outlines.hpp"
#include "engine/formats/godot/scene_tree.hpp"
#include "engine/formats/godot/textures.hpp"
#include "engine/formats/levels/objects.hpp"

namespace wayfare::godot {
namespace {

/// What a node hands down to its children.
struct Lineage {
    CanvasItem item{};
    std::string path{};
    std::string instance{};  ///< The name of the nearest instanced scene.
    int depth = 0;
    bool moves = false;  ///< Whether it is a part of a character or of a loose object.
    /// A node whose processing is disabled takes its bodies out of the physics.
    bool processes = true;
    /// Where the first isometric layer among its children lies.
    std::optional<Affine> ground{};
    std::string holds{};  ///< The name of a node above that holds objects, such as "Doors".
    bool is_in_object = false;
};

std::string joined(const std::string& path, const std::string& name) {
    if (path.empty() || name.empty()) return path + name;
    return path.size() > 2 * longest_name ? path : path + '/' + name;
}

/// Whether a layer is the `ground` again, only moved up the screen.
bool is_raised(const Affine& layer, const Affine& ground) {
    return layer.across == ground.across && layer.down == ground.down &&
           layer.origin.x == ground.origin.x && layer.origin.y < ground.origin.y;
}

class Gatherer {
public:
    /// Nodes that follow the screen are passed over, unless `takes_screens`.
    Gatherer(Project& project, SceneTrees& trees, Sheets& sheets, bool takes_screens)
        : project_(project),
          trees_(trees),
          textures_(project, sheets),
          cells_(project, textures_, level),
          takes_screens_(takes_screens) {
        Lineage top;
        const SceneTree& tree = trees.of(project.scene());
        if (!tree.empty()) visit(tree, tree[0], top);
        std::ranges::stable_sort(level.drawn, {}, &Drawn::z_index);
    }

    void report(std::vector<std::string>& notes) const { cells_.report(notes); }

    Level level;
    bool has_tile_map = false;

private:
    void visit(const SceneTree& tree, const SceneNode& node, Lineage& parent) {
        constexpr int deepest = 200;
        if (parent.depth > deepest) project_.fail("the nodes are nested past the limit of 200");
        trees_.count_nodes(node.sections.size());
        if (follows_screen(node) && !takes_screens_) return;
        Lineage own = lineage_of(node, parent);
        if (own.item.is_degenerate()) return;

        const std::string sort = object_sort_of(node, own, parent);
        const std::size_t first_body = level.bodies.size();
        const std::size_t first = level.drawn.size();
        const auto visit_children = [&](bool behind) {
            for (const std::size_t child : node.children) {
                if (tree[child]["show_behind_parent"].flag(false) != behind) continue;
                visit(tree, tree[child], own);
            }
        };
        visit_children(true);
        for (const LayerNode& layer : layers_of(node)) add_layer(layer, own, parent);
        add_sprite(node, own);
        add_body(tree, node, own);
        add_region(node, own);
        add_marker(node, own, parent);
        visit_children(false);
        if (!sort.empty()) add_object(node, sort, own, first_body);
        order_from(first, own.item, parent.item);
    }

    Lineage lineage_of(const SceneNode& node, const Lineage& parent) {
        constexpr int disabled = 4;
        const int mode = node["process_mode"].whole();
        return {parent.item.child(node, project_),
                parent.depth == 0 ? "" : joined(parent.path, node.name),
                node.is_instance ? node.name : parent.instance,
                parent.depth + 1,
                parent.moves || node.type == "CharacterBody2D" || node.type == "RigidBody2D",
                mode == 0 ? parent.processes : mode != disabled};
    }

    /// Y Sort orders all that a node draws. Nested nodes that have it are sorted together, and one
    /// that lacks it is sorted as a whole.
    void order_from(std::size_t first, const CanvasItem& item, const CanvasItem& parent) {
        const std::span<Drawn> own = std::span(level.drawn).subspan(first);
        if (item.sorts_by_y && !parent.sorts_by_y) std::ranges::stable_sort(own, {}, &Drawn::y);
        if (item.sorts_by_y || !parent.sorts_by_y) return;
        for (Drawn& one : own) one.y = static_cast<float>(item.place.origin.y);
    }

    Named names_of(const SceneNode& node, const Lineage& own) {
        Named names{own.path.empty() ? node.name : own.path, node.groups()};
        for (const Section* section : node.sections) {
            section->for_each_under("metadata/", [&](std::string_view key, Value value) {
                const std::string text = value.text().substr(0, longest_name);
                if (key.starts_with('_') || text.empty()) return;
                names.metadata[lower_case(key.substr(0, longest_name))] = text;
            });
        }
        project_.count_parts(1 + names.groups.size() + names.metadata.size());
        return names;
    }

    void add_layer(const LayerNode& from, Lineage& own, Lineage& parent) {
        has_tile_map = true;
        trees_.count_nodes(from.node.sections.size());
        const bool is_node = from.prefix.empty();
        Layer layer{names_of(from.node, own)};
        layer.path = joined(layer.path, from.name());
        const TileSet* set = cells_.read(from, layer);
        if (set == nullptr) return;
        if (level.layers.size() >= 10'000)
            project_.fail("the scene is past the limit of 10,000 layers");

        CanvasItem item = own.item;
        if (!is_node) {
            item.style.tint = item.style.tint * tint_of(from["modulate"]);
            item.style.z_index = clamped_z_index(item.style.z_index + from["z_index"].whole());
            item.sorts_by_y = from["y_sort_enabled"].flag(false);
        }
        layer.renumbered = set->renumbers_cells();
        layer.own_pixels = item.place;
        layer.footing = layer.place = item.place * set->cells_to_pixels();
        if (set->is_isometric() && !from.node.is_instance) {
            if (!parent.ground) parent.ground = layer.place;
            if (is_raised(layer.place, *parent.ground)) layer.footing = *parent.ground;
        }
        layer.style = item.style;
        layer.style.tint = item.style.tint * tint_of(from.node["self_modulate"]);
        layer.enabled = from["enabled"].flag(true);
        layer.visible = layer.enabled && item.visible;
        layer.collides = layer.enabled && from["collision_enabled"].flag(true);
        layer.navigates = layer.enabled && from["navigation_enabled"].flag(true);
        level.layers.push_back(std::move(layer));

        const std::size_t first = level.drawn.size();
        const std::size_t index = level.layers.size() - 1;
        draw_cells(index, from["y_sort_origin"].whole());
        Lineage holder = own;
        holder.item = item;
        holder.path = level.layers[index].path;
        if (level.layers[index].enabled) add_scene_tiles(index, *set, holder);
        if (!is_node) order_from(first, item, own.item);
    }

    void draw_cells(std::size_t index, int y_sort_origin) {
        const Layer& layer = level.layers[index];
        if (!layer.visible) return;
        for (std::uint32_t number = 0; const auto& [at, used] : layer.cells) {
            const UsedTile& tile = level.tiles[used];
            const double y =
                layer.place({at.x + 0.5, at.y + 0.5}).y + y_sort_origin + tile.y_sort_origin;
            level.drawn.push_back({static_cast<std::uint32_t>(index), number++,
                                   static_cast<float>(y),
                                   clamped_z_index(layer.style.z_index + tile.z_index)});
        }
    }

    /// A scene that is painted as a tile becomes a child of the layer, at its cell's centre.
    void add_scene_tiles(std::size_t index, const TileSet& set, Lineage& holder) {
        const Affine layer_place = holder.item.place;
        // A copy, since those scenes may add layers.
        std::vector<Cell> placed = level.layers[index].cells;
        std::erase_if(placed, [&](const Cell& cell) { return !cells_.scene_of(cell.tile); });
        for (const auto& [at, used] : placed) {
            const SceneTree& tree = trees_.named(cells_.scene_of(used));
            if (tree.empty()) continue;
            holder.item.place =
                layer_place * Affine::shift(set.cells_to_pixels()({at.x + 0.5, at.y + 0.5}));
            holder.instance = tree[0].name;
            holder.ground.reset();
            visit(tree, tree[0], holder);
        }
    }

    void add_sprite(const SceneNode& node, const Lineage& own) {
        if ((node.type != "Sprite2D" && node.type != "AnimatedSprite2D") || !own.item.visible)
            return;
        Sprite sprite{textures_.picture_of(node), own.item.style};
        if (sprite.picture.area.empty()) return;
        sprite.picture.place = own.item.place * sprite.picture.place;
        sprite.style.tint = sprite.style.tint * tint_of(node["self_modulate"]);
        level.drawn.push_back({Drawn::no_layer, static_cast<std::uint32_t>(level.sprites.size()),
                               static_cast<float>(own.item.place.origin.y), sprite.style.z_index});
        level.sprites.push_back(sprite);
    }

    void add_body(const SceneTree& tree, const SceneNode& node, const Lineage& own) {
        const bool stays =
            node.type == "StaticBody2D" || node.type == "AnimatableBody2D" || node.type == "Area2D";
        if (!stays || own.moves || (!own.processes && node["disable_mode"].whole() == 0)) return;
        Body body{names_of(node, own), node.type};
        for (const std::size_t child : node.children) {
            std::optional<Outline> outline = collision_outline(tree[child], project_);
            if (!outline) continue;
            const CanvasItem item = own.item.child(tree[child], project_);
            outline->place = item.place;
            outline->layers = layer_bits(node["collision_layer"]);
            project_.count_parts(outline->points.size());
            if (!item.is_degenerate()) body.outlines.push_back(std::move(*outline));
        }
        if (!body.outlines.empty()) level.bodies.push_back(std::move(body));
    }

    void add_region(const SceneNode& node, const Lineage& own) {
        if (node.type != "NavigationRegion2D" || !node["enabled"].flag(true)) return;
        const Resource polygon = project_.resource(node["navigation_polygon"]);
        if (!polygon.fault.empty()) project_.leave_out("navigation polygon", polygon.fault);
        Region region{
            names_of(node, own),
            navigation_outlines(polygon, own.item.place, layer_bits(node["navigation_layers"])),
            is_unbaked(polygon), node["travel_cost"].number(1)};
        for (const Outline& outline : region.outlines) project_.count_parts(outline.points.size());
        if (!region.outlines.empty()) level.regions.push_back(std::move(region));
    }

    /// What sort of door, spawner or exit a node is, by its groups, its name or what holds it.
    /// Empty if it is none, or a part of one. Tells `own` what to hand down.
    static std::string object_sort_of(const SceneNode& node, Lineage& own, const Lineage& parent) {
        own.holds = parent.holds;
        own.is_in_object = parent.is_in_object;
        const bool may_be_one = node.is_instance || node.type == "Node2D" ||
                                node.type == "Area2D" || node.type.ends_with("Body2D") ||
                                node.type.ends_with("Sprite2D");
        if (parent.depth == 0 || own.moves || own.is_in_object || !may_be_one ||
            node.type == "Marker2D")
            return "";
        const std::string sort = sort_among(node, parent);
        if (use_suggested_by(sort) == ObjectUse::none) return "";
        const bool is_holder = node.type == "Node2D" && node.name.ends_with('s');
        if (is_holder) own.holds = sort;
        own.is_in_object = !is_holder;
        return is_holder ? "" : sort;
    }

    /// The first of a node's names that says what it is for, or else its own.
    static std::string sort_among(const SceneNode& node, const Lineage& parent) {
        std::vector<std::string> names = node.groups();
        names.insert(names.end(), {without_number(node.name), parent.holds});
        const auto telling = std::ranges::find_if(names, [](const std::string& name) {
            return use_suggested_by(name) != ObjectUse::none;
        });
        return telling != names.end() ? *telling : without_number(node.name);
    }

    /// It covers the bodies that it has brought, from `first_body` on.
    void add_object(const SceneNode& node, const std::string& sort, const Lineage& own,
                    std::size_t first_body) {
        Object object{node.name, sort, {}};
        for (const Body& body : std::span(level.bodies).subspan(first_body)) {
            for (const Outline& outline : body.outlines) {
                for (const Location point : outline.points)
                    object.corners.push_back(outline.place(point));
            }
        }
        if (object.corners.empty()) object.corners = {own.item.place.origin};
        level.objects.push_back(std::move(object));
    }

    /// A marker on a character, such as the muzzle of its gun, is no place in the level.
    void add_marker(const SceneNode& node, const Lineage& own, const Lineage& parent) {
        const bool is_character = node.type == "CharacterBody2D";
        if (parent.moves || (!is_character && node.type != "Marker2D")) return;
        const Location at = own.item.place.origin;
        level.objects.push_back({joined(node.is_instance ? "" : own.instance, node.name),
                                 sort_among(node, parent),
                                 {at}});
        if (!is_character) return;
        std::vector<std::string> names = node.groups();
        for (const Section* section : node.sections)
            names.push_back(section->attribute("name").text());
        const bool is_player = std::ranges::any_of(names, [](const std::string& name) {
            return has_word(name, {"player", "hero"});
        });
        level.characters.push_back({at, layer_bits(node["collision_mask"]), is_player});
    }

    Project& project_;
    SceneTrees& trees_;
    Textures textures_;
    CellReader cells_;
    bool takes_screens_;
};

void read_settings(const Project& project, Level& level) {
    constexpr int collision_layers = 32;
    for (int number = 1; number <= collision_layers; ++number) {
        const Value name =
            project.setting("layer_names", fmt::format("2d_physics/layer_{}", number));
        level.collision_layer_names.push_back(name.text().substr(0, longest_name));
    }
    const Value clear = project.setting("rendering", "environment/defaults/default_clear_color");
    if (clear) level.background = tint_of(clear).colour();
}

}  // namespace

Level gather_level(Project& project, Sheets& sheets, std::vector<std::string>& notes) {
    SceneTrees trees(project);
    bool has_tile_map = false;
    // Some games draw their whole world inside a viewport or a canvas layer.
    for (const bool takes_screens : {false, true}) {
        Gatherer gatherer(project, trees, sheets, takes_screens);
        has_tile_map = gatherer.has_tile_map;
        if (gatherer.level.layers.empty()) continue;
        gatherer.report(notes);
        read_settings(project, gatherer.level);
        return std::move(gatherer.level);
    }
    const std::string left_out = project.left_out();
    project.scene().source().fail(fmt::format(
        "{}{}{}",
        has_tile_map ? "the scene's tile maps have no tiles. If a script fills them, save the "
                       "result as a scene, and open that"
                     : "the scene has no TileMapLayer or TileMap. Open the scene that holds the "
                       "level's tiles",
        left_out.empty() ? "" : ". ", left_out));
}

}  // namespace wayfare::godot
