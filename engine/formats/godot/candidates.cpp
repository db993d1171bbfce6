#include "engine/formats/godot/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "engine/formats/godot/outside.hpp"
#include "engine/formats/godot/walls.hpp"

namespace wayfare::godot {
namespace {

using RuleKind = WallRule::Kind;

bool is_decoration(std::string_view layer) {
    return evidence_in_name(layer) == Evidence::none &&
           (is_scenery(layer) || has_word(layer, {"decor", "decoration", "deco", "decal", "detail",
                                                  "shadow", "highlight", "cursor", "fog", "roof"}));
}

/// The rule that takes the tiles with this custom data, unless that would make no sense.
std::optional<WallCandidate> candidate_for_data(const std::string& name, const std::string& value) {
    const bool is_number = parse_number(value).has_value();
    if (is_number && has_word(name, {"cost", "weight"})) return std::nullopt;
    // A number past 1 may say which sort of obstacle this is, and then 0 may be one too.
    if (is_number && !truth_of(value) && blocks_by(name, "true") == true) {
        return WallCandidate{{RuleKind::property, name}, Evidence::hint};
    }
    for (const WallCandidate& usual : candidates_among({{name, value}})) {
        if (usual.evidence == Evidence::plain || value == "true") return usual;
    }
    if (value == "false" || value.find_first_of("([{@") != std::string::npos) return std::nullopt;
    return WallCandidate{{RuleKind::property, name, "", value},
                         std::min(evidence_in_name(value), Evidence::hint)};
}

class SceneSurvey {
public:
    SceneSurvey(const Layout& layout, const Rules& rules)
        : layout_(layout), level_(layout.level()), rules_(rules) {}

    std::vector<WallCandidate> candidates() {
        consider_shapes();
        consider_data();
        for (const Layer& layer : level_.layers) consider_layer(layer);
        consider_navigation();
        consider_bodies();
        consider_sources();
        if (!is_filled_) add({{RuleKind::empty}});
        return std::move(found_);
    }

private:
    /// Some custom data, and the layers whose tiles have it.
    struct DataUse {
        WallCandidate candidate;
        std::set<const Layer*> on{};
    };

    void add(WallCandidate candidate) {
        constexpr std::size_t most = 300;
        if (found_.size() >= most && candidate.evidence == Evidence::none) return;
        if (!listed_.insert(lower_case(candidate.rule.text())).second) return;
        if (candidate.label == candidate.rule.label())
            candidate.label = rules_.label_of(candidate.rule);
        found_.push_back(std::move(candidate));
    }

    void add_for_tiles(WallCandidate candidate) {
        tiles_are_marked_ |= candidate.evidence == Evidence::plain;
        add(std::move(candidate));
    }

    void consider_shapes() {
        if (const WallRule rule{RuleKind::shapes}; rules_.applies(rule)) {
            add_for_tiles({rule, Evidence::plain});
        }
        std::set<std::uint32_t> sets_of_layers;
        std::uint32_t all = 0;
        const auto note = [&](const std::vector<Outline>& outlines) {
            for (const Outline& outline : outlines) {
                sets_of_layers.insert(outline.layers);
                all |= outline.layers;
            }
        };
        for (const Layer& layer : level_.layers) {
            if (!layer.collides) continue;
            for (const auto& entry : layer.counts) note(level_.tiles[entry.first].collision);
        }
        for (const Body& body : level_.bodies) {
            if (body.type == static_body) note(body.outlines);
        }
        const bool offers_choice = sets_of_layers.size() > 1 || found_.empty();
        for (int bit = 0; bit < 32 && offers_choice; ++bit) {
            if ((all >> bit & 1) == 0) continue;
            add({{RuleKind::shapes, rules_.name_of_collision_layer(bit)}});
        }
        add_if_it_applies({RuleKind::shapes, one_way_name});
    }

    void add_if_it_applies(const WallRule& rule, Evidence evidence = Evidence::none) {
        if (rules_.applies(rule)) add({rule, evidence});
    }

    void consider_data() {
        std::map<std::string, DataUse> uses;
        std::set<std::string> ever_true;
        for (const Layer& layer : level_.layers) {
            if (!layer.enabled) continue;
            for (const auto& entry : layer.counts) {
                for (const auto& [name, value] : level_.tiles[entry.first].data) {
                    layout_.spend(100);
                    if (truth_of(value).value_or(true)) ever_true.insert(name);
                    const std::optional<WallCandidate> one = candidate_for_data(name, value);
                    if (!one) continue;
                    DataUse& use = uses.try_emplace(one->rule.text(), DataUse{*one}).first->second;
                    use.candidate.evidence = std::min(use.candidate.evidence, one->evidence);
                    use.on.insert(&layer);
                }
            }
        }
        for (auto& [text, use] : uses) {
            const WallRule rule = use.candidate.rule;
            // Every tile starts with `walkable` false, so that says nothing if none has it true.
            const bool by_default = rule.value == "false";
            if (by_default && !ever_true.contains(rule.name))
                use.candidate.evidence = Evidence::none;
            const Evidence evidence = use.candidate.evidence;
            const bool by_layer = by_default && std::ranges::any_of(use.on, [](const Layer* layer) {
                                      return is_decoration(layer->path);
                                  });
            add_for_tiles({rule, by_layer ? Evidence::none : evidence});
            if (evidence != Evidence::plain || use.on.size() < 2) continue;
            for (const Layer* layer : use.on) {
                const bool counts = by_layer && !is_decoration(layer->path);
                add_for_tiles({{rule.kind, rule.name, layer->path, rule.value},
                               counts ? evidence : Evidence::none});
            }
        }
    }

    /// Whether a layer is the only one, with a tile or two scattered over it, as in a game that
    /// gives its used cells to AStarGrid2D. Or whether it lies over another, and nearly all its
    /// tiles come from images with names such as "obstacles". Images of blocks are left out,
    /// since isometric floors are made of those.
    bool is_of_obstacles(const Layer& layer) const {
        if (is_floor(layer.path) || is_decoration(layer.path)) return false;
        if (level_.layers.size() == 1)
            return layer.counts.size() <= 2 && is_scattered(layer, layout_);
        if (&layer == level_.layers.data()) return false;
        std::int64_t named = 0;
        for (const auto& [used, count] : layer.counts) {
            const std::string& name = level_.tiles[used].name;
            layout_.spend(100);
            if (evidence_in_name(name) == Evidence::none) continue;
            named += has_word(name, {"block", "floor", "ground"}) ? 0 : count;
        }
        return 5 * named >= 4 * std::ssize(layer.cells);
    }

    void consider_layer(const Layer& layer) {
        WallCandidate candidate{{.layer = layer.path}, evidence_in_name(layer.path)};
        if (is_of_obstacles(layer))
            candidate.evidence = std::max(candidate.evidence, Evidence::hint);
        for (const std::string& group : layer.groups) {
            candidate.evidence = std::max(candidate.evidence, evidence_in_name(group));
        }
        for (const auto& [name, value] : layer.metadata) {
            const std::optional<bool> blocks = blocks_by(name, value);
            if (blocks) candidate.evidence = *blocks ? Evidence::plain : Evidence::none;
        }
        // If a layer's tiles have shapes, those say best what blocks and what does not.
        const bool has_shapes = std::ranges::any_of(layer.counts, [&](const auto& entry) {
            return !level_.tiles[entry.first].collision.empty();
        });
        if (has_shapes || !layer.collides) candidate.evidence = Evidence::none;
        candidate.hidden = !layer.visible;
        candidate.different_tiles = std::ssize(layer.counts);
        candidate.share_of_map =
            static_cast<double>(layer.cells.size()) / static_cast<double>(layout_.grid().area());
        const bool fills_map = candidate.share_of_map == 1;
        is_filled_ |= fills_map && layer.enabled;
        add_for_tiles(std::move(candidate));
        if (is_floor(layer.path) && level_.layers.size() > 1 && !fills_map) {
            add({{RuleKind::empty, "", layer.path}});
        }
    }

    /// Navigation polygons count if nothing else marks the tiles, and they cover a fair part of
    /// the level. Beside collision, they often mark only where the monsters go.
    void consider_navigation() {
        const WallRule rule{RuleKind::empty, navigation_name};
        for (const Region& region : level_.regions) {
            if (rules_.walks_on(rule, region.outlines[0])) continue;
            add({{rule.kind, rule.name, region.path}});
        }
        if (!rules_.applies(rule)) return;
        if (tiles_are_marked_) return add({rule});
        Walls walls(layout_, rules_);
        walls.add(rule);
        std::int64_t open = 0;
        for_each_tile(layout_.grid(), [&](Point tile) { open += walls.at(tile) ? 0 : 1; });
        std::int64_t painted = 0;
        for (const Layer& layer : level_.layers)
            painted = std::max<std::int64_t>(painted, std::ssize(layer.cells));
        const bool counts = open * 20 >= painted && open < layout_.grid().area();
        add({rule, counts ? Evidence::plain : Evidence::none});
    }

    void consider_bodies() {
        add_if_it_applies({RuleKind::of_class, static_body}, Evidence::plain);
        for (const Body& body : level_.bodies) {
            if (body.type != static_body) add({{RuleKind::of_class, body.type}});
            for (const std::string& group : body.groups) add({{RuleKind::of_class, group}});
        }
    }

    /// A game with no marks often tells its tiles apart by their source or their place in it.
    void consider_sources() {
        constexpr std::size_t most = 24;
        if (tiles_are_marked_) return;
        std::map<int, std::map<std::string, std::string>> sources;
        for (const UsedTile& tile : std::span(level_.tiles).subspan(1)) {
            sources[tile.source][fmt::format("{}:{}:{}", tile.source, tile.in_atlas.x,
                                             tile.in_atlas.y)] = tile.name;
        }
        for (const auto& [number, tiles] : sources) {
            if (sources.size() > 1 && tiles.size() > 1)
                add({{RuleKind::tile, std::to_string(number)}});
            if (tiles.size() > most) continue;
            for (const auto& [id, name] : tiles) {
                add({{RuleKind::tile, id}, Evidence::none, "the tile " + in_quotes(name)});
            }
        }
    }

    const Layout& layout_;
    const Level& level_;
    const Rules& rules_;
    std::vector<WallCandidate> found_;
    std::set<std::string> listed_;
    bool tiles_are_marked_ = false;
    bool is_filled_ = false;  // Whether one layer leaves no cell empty.
};

}  // namespace

std::vector<WallCandidate> wall_candidates(const Layout& layout, const Rules& rules) {
    return SceneSurvey(layout, rules).candidates();
}

}  // namespace wayfare::godot
