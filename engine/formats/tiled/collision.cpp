#include "engine/formats/tiled/collision.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/formats/levels/sheets.hpp"
#include "engine/formats/levels/wall_rules.hpp"
#include "engine/formats/tiled/layout.hpp"
#include "engine/formats/tiled/rules.hpp"
#include "engine/formats/tiled/splice.hpp"
#include "engine/formats/tiled/tiled.hpp"
#include "engine/formats/tiled/walls.hpp"

namespace wayfare::tiled {
namespace {

template <typename Key>
Key commonest(const std::map<Key, std::int64_t>& counts) {
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })
        ->first;
}

/// Covers a set of tiles with few blocks: runs along the rows, joined where they lie one on
/// another.
std::vector<Rect> blocks_of(Rect bounds, const auto& is_in) {
    std::vector<Rect> blocks;
    std::map<std::pair<int, int>, std::size_t> latest;  // By a block's left and right.
    for (int y = 0; y < bounds.height; ++y) {
        for (int x = 0; x < bounds.width; ++x) {
            const int left = x;
            while (x < bounds.width && is_in(Point{x, y})) ++x;
            if (x == left) continue;
            const auto [above, is_first] = latest.try_emplace({left, x});
            if (!is_first && blocks[above->second].bottom() == y) {
                ++blocks[above->second].height;
            } else {
                above->second = blocks.size();
                blocks.push_back({left, y, x - left, 1});
            }
        }
    }
    return blocks;
}

/// The layer that a level's wall rules name, and how walls are drawn on it.
class CollisionLayer {
public:
    CollisionLayer(const Source& source, const OpenOptions& options)
        : read_(read_level(source, options).level),
          map_(parse_map(source, options)),
          sheets_(map_.files, images_),
          layout_(source, map_, sheets_) {
        for (const WallOption& option : read_->wall_options) {
            if (option.used) consider(WallRule::from_text(option.rule));
        }
    }

    std::optional<std::string> name() const {
        return layer_ != nullptr ? std::optional(layer_->name) : std::nullopt;
    }

    CollisionSplice splice_for(const World& world) const {
        if (layer_ == nullptr) {
            layout_.source().fail(
                "its wall rules name no layer that walls could be added to. Choose one with "
                "--walls "
                "layer:NAME, and give it at least one wall in Tiled");
        }
        check_same_size(layout_.source(), read_->unedited, world);
        CollisionSplice splice{static_cast<std::size_t>(layer_ - map_.layers.data())};
        if (layer_->objects.empty()) {
            change_tiles(world, splice);
        } else {
            change_objects(world, splice);
        }
        return splice;
    }

private:
    static bool is_wall(const World& world, Point tile) {
        return cost_of(world.map.at(tile), world.palette).is_wall();
    }

    bool blocks(const WallRule& rule, const Layer& layer, std::uint32_t used) const {
        if (rule.kind == WallRule::Kind::empty) return used == 0;
        const UsedTile& tile = layout_.tiles()[used];
        return used != 0 && takes_on(layer, rule, tile) &&
               (rule.kind != WallRule::Kind::layer ||
                tile.unflipped() != open_marker_in(layer, layout_, sheets_));
    }

    /// Whether an object is a wall, and a plain rectangle of its class would be one too.
    bool is_model(const WallRule& rule, const Layer& layer, const Object& object) const {
        return takes_on(layer, rule, object, layout_) &&
               takes(rule, {.class_name = object.class_name, .size = {1, 1}}, layout_);
    }

    /// How many of a layer's walls a new one could be modelled on.
    std::int64_t walls_on(const Layer& layer, const WallRule& rule) const {
        if (!is_for(rule, layer) || rule.kind == WallRule::Kind::shapes) return 0;
        if (!layer.objects.empty()) {
            return std::ranges::count_if(
                layer.objects, [&](const Object& object) { return is_model(rule, layer, object); });
        }
        if (rule.kind == WallRule::Kind::empty)
            return !rule.layer.empty() && !layout_.counts_in(layer).empty() ? 1 : 0;
        std::int64_t count = 0;
        for (const auto& [used, cells] : layout_.counts_in(layer))
            count += blocks(rule, layer, used) ? cells : 0;
        return count;
    }

    /// A rule says which layer it is if it names one, or if its walls all lie on one. Of several, a
    /// whole layer of walls is best, then one of tiles, and then the one with most walls.
    void consider(const WallRule& rule) {
        std::vector<std::pair<const Layer*, std::int64_t>> found;
        for (const Layer& layer : map_.layers) {
            if (const std::int64_t walls = walls_on(layer, rule)) found.emplace_back(&layer, walls);
        }
        if (rule.layer.empty() && found.size() > 1) return;
        for (const auto& [layer, walls] : found) {
            const Rank rank{rule.kind == WallRule::Kind::layer, layer->objects.empty(), walls};
            if (rank <= rank_) continue;
            rank_ = rank;
            layer_ = layer;
            rule_ = rule;
        }
    }

    /// A new wall is the layer's commonest wall tile. An opened one is whatever else is commonest,
    /// which on a layer of nothing but walls is no tile.
    void change_tiles(const World& world, CollisionSplice& splice) const {
        std::map<std::uint32_t, std::int64_t> counts = layout_.counts_in(*layer_);
        std::int64_t empty = 0;
        for (const PictureBlock& chunk : layer_->chunks) empty += chunk.area.area();
        for (const auto& entry : counts) empty -= entry.second;
        counts[0] = empty;
        std::map<std::uint32_t, std::int64_t> walls;
        std::map<std::uint32_t, std::int64_t> others;
        for (const auto& entry : counts)
            (blocks(rule_, *layer_, entry.first) ? walls : others).insert(entry);
        const std::uint32_t wall_id = layout_.tiles()[commonest(walls)].id;
        const std::uint32_t open_id = layout_.tiles()[commonest(others)].id;
        // The id for a cell that must change.
        const auto new_id = [&](Point tile, std::uint32_t used) -> std::optional<std::uint32_t> {
            const bool wall = is_wall(world, tile);
            if (wall == is_wall(read_->unedited, tile) || wall == walls.contains(used))
                return std::nullopt;
            return wall ? wall_id : open_id;
        };

        const Point shift = layout_.shift_of(*layer_);
        std::vector<bool> has_cell(layout_.grid().area());
        for (std::size_t place = 0; place < layer_->chunks.size(); ++place) {
            const PictureBlock& old = layer_->chunks[place];
            std::vector<std::uint32_t> ids;
            bool changed = false;
            for_each_tile(old.area, [&](Point cell) {
                const std::uint32_t used = old.cells[ids.size()];
                std::uint32_t& id = ids.emplace_back(layout_.tiles()[used].id);
                const Point tile = cell + shift;
                if (!layout_.grid().contains(tile)) return;
                has_cell[layout_.cell_at(tile)] = true;
                const std::optional<std::uint32_t> fresh = new_id(tile, used);
                id = fresh.value_or(id);
                changed |= fresh.has_value();
            });
            if (changed) splice.changed_chunks[place] = std::move(ids);
        }
        if (!map_.infinite) return;
        add_chunks(splice, [&](Point tile) {
            return has_cell[layout_.cell_at(tile)] ? std::nullopt : new_id(tile, 0);
        });
    }

    /// An infinite map's layer has chunks only where it has tiles. New ones line up with the old.
    void add_chunks(CollisionSplice& splice, const auto& id_to_add) const {
        const Rect model = layer_->chunks.front().area;
        const Point shift = layout_.shift_of(*layer_);
        const auto start = [](int at, int first, int side) {
            return at - ((at - first) % side + side) % side;
        };
        std::map<Point, PictureBlock> added;
        for_each_tile(layout_.grid(), [&](Point tile) {
            const Point cell = tile - shift;
            const std::optional<std::uint32_t> id = id_to_add(tile);
            if (!id || !layout_.bounds().contains(cell)) return;
            const Point corner{start(cell.x, model.x, model.width),
                               start(cell.y, model.y, model.height)};
            const Rect area =
                intersection({corner.x, corner.y, model.width, model.height}, layout_.bounds());
            PictureBlock& chunk = added[corner];
            chunk.area = area;
            chunk.cells.resize(area.area());
            chunk.cells[(cell.y - area.y) * area.width + cell.x - area.x] = *id;
        });
        for (auto& entry : added) splice.new_chunks.push_back(std::move(entry.second));
    }

    /// The tiles of a rectangle that lies exactly on the grid, and has nothing of its own to lose.
    std::optional<Rect> plain_block_of(const Object& object, const std::string& class_name) const {
        if (object.form != Object::Form::rectangle || object.tile != 0 || object.rotation != 0 ||
            !object.name.empty() || !object.properties.empty() || object.class_name != class_name)
            return std::nullopt;
        const Affine place = Affine::shift(layout_.offset_of(*layer_)) * layout_.place_of(object);
        const Location low = place({0, 0});
        const Location high = place(object.size);
        for (const double edge : {low.x, low.y, high.x, high.y}) {
            if (!(std::abs(edge - std::round(edge)) < 1e-6 && std::abs(edge) < 1e6))
                return std::nullopt;
        }
        const auto whole = [](double edge) { return static_cast<int>(std::lround(edge)); };
        const Rect block{whole(low.x), whole(low.y), whole(high.x - low.x), whole(high.y - low.y)};
        return intersection(block, layout_.grid()) == block ? std::optional(block) : std::nullopt;
    }

    /// New walls become rectangles. A plain rectangle that the user has opened a way through gives
    /// way to others that cover the rest of it.
    void change_objects(const World& world, CollisionSplice& splice) const {
        std::map<std::string, std::int64_t> classes;
        for (const Object& object : layer_->objects) {
            if (is_model(rule_, *layer_, object)) ++classes[object.class_name];
        }
        const std::string class_name = commonest(classes);
        std::vector<bool> is_bare(layout_.grid().area());
        for (std::size_t place = 0; place < layer_->objects.size(); ++place) {
            const Rect block = plain_block_of(layer_->objects[place], class_name).value_or(Rect{});
            bool is_opened = false;
            for_each_tile(block, [&](Point tile) {
                is_opened |= !is_wall(world, tile) && is_wall(read_->unedited, tile);
            });
            if (!is_opened) continue;
            splice.old_objects.insert(place);
            for_each_tile(block, [&](Point tile) { is_bare[layout_.cell_at(tile)] = true; });
        }
        const auto needs_cover = [&](Point tile) {
            return is_wall(world, tile) &&
                   (is_bare[layout_.cell_at(tile)] || !is_wall(read_->unedited, tile));
        };
        const Affine to_pixels =
            (Affine::shift(layout_.offset_of(*layer_)) * layout_.place_of({})).inverse();
        const auto pixel_of = [&](Point corner) {
            const Location at = to_pixels(centre_of(corner));
            return Location{std::round(at.x * 1000) / 1000 + 0.0,
                            std::round(at.y * 1000) / 1000 + 0.0};  // The sums turn -0 into 0.
        };
        for (const Rect block : blocks_of(layout_.grid(), needs_cover)) {
            const Location low = pixel_of({block.x, block.y});
            const Location high = pixel_of({block.right(), block.bottom()});
            splice.new_objects.push_back(
                {.class_name = class_name, .at = low, .size = {high.x - low.x, high.y - low.y}});
        }
    }

    using Rank = std::tuple<bool, bool, std::int64_t>;

    std::shared_ptr<const GameLevel> read_;
    Map map_;
    std::vector<Image> images_;
    Sheets sheets_;
    Layout layout_;
    const Layer* layer_ = nullptr;
    WallRule rule_;
    Rank rank_{};
};

}  // namespace

std::optional<std::string> collision_layer_of(const Source& level, const OpenOptions& options) {
    return CollisionLayer(level, options).name();
}

std::string with_collision(const Source& level, const World& world, const OpenOptions& options) {
    const CollisionSplice splice = CollisionLayer(level, options).splice_for(world);
    return is_xml(level) ? splice_xml(level, splice) : splice_json(level, splice);
}

}  // namespace wayfare::tiled
