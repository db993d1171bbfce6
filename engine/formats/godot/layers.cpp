#include "engine/formats/godot/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

namespace wayfare::godot {

std::string LayerNode::name() const {
    if (prefix.empty()) return {};
    const std::string own = (*this)["name"].text().substr(0, longest_name);
    return own.empty() ? "Layer" + prefix.substr(6, prefix.size() - 7) : own;
}

std::vector<LayerNode> layers_of(const SceneNode& node) {
    if (node.type == "TileMapLayer") return {{node}};
    if (node.type != "TileMap") return {};
    // A project that was converted keeps its old tiles until Godot 4 saves each scene.
    const Value format = node["format"];
    if (const Value old = node["tile_data"]; old || format.whole(2) < 2) {
        (old ? old : format)
            .place()
            .fail("this TileMap is from Godot 3. Open the scene in Godot 4, and save it again");
    }
    std::set<std::int64_t> numbers;
    for (const Section* section : node.sections) {
        section->for_each_under("layer_", [&](std::string_view rest, Value) {
            const auto number = parse_whole_number(rest.substr(0, rest.find('/')));
            if (number && rest.ends_with("/tile_data")) numbers.insert(*number);
        });
    }
    std::vector<LayerNode> layers;
    layers.reserve(numbers.size());
    for (const std::int64_t number : numbers) {
        layers.push_back({node, fmt::format("layer_{}/", number)});
    }
    return layers;
}

const TileSet& CellReader::tile_set(Value reference) {
    const Resource resource = project_.resource(reference);
    if (resource.properties == nullptr) {
        reference.place().fail("the tile set " + resource.fault);
    }
    return sets_
        .try_emplace(resource.properties, reference, *resource.properties, project_, textures_)
        .first->second;
}

std::uint32_t CellReader::index_of(const TileSet& set, TileId id) {
    const auto [entry, is_new] = indexes_.try_emplace({&set, id});
    if (!is_new) return entry->second;
    if (indexes_.size() > 200'000) {
        project_.fail("the scene is past the limit of 200,000 different tiles");
    }
    std::optional<UsedTile> tile = set.tile(id);
    if (!tile) return 0;
    tile->look = looks_.try_emplace({&set, id.source, tile->name}, looks_.size() + 1).first->second;
    level_.tiles.push_back(std::move(*tile));
    scenes_.push_back(set.scene_of(id));
    return entry->second = static_cast<std::uint32_t>(level_.tiles.size() - 1);
}

const TileSet* CellReader::read(const LayerNode& from, Layer& layer) {
    const std::vector<StoredCell> stored =
        cells_in(from[from.prefix.empty() ? "tile_map_data" : "tile_data"]);
    if (stored.empty()) return nullptr;
    cells_ += std::ssize(stored);
    if (cells_ > 10'000'000) project_.fail("the layers are past the limit of 10,000,000 cells");
    const Value reference = from.node["tile_set"];
    const TileSet* set = reference ? &tile_set(reference) : nullptr;
    for (const StoredCell& cell : stored) {
        const std::uint32_t tile = set != nullptr ? index_of(*set, cell.tile) : 0;
        if (tile != 0) {
            layer.cells.push_back({set->cell_of(cell.at), tile});
            ++layer.counts[tile];
        } else if (stale_cells_++ == 0) {
            first_stale_layer_ = layer.path;
        }
    }
    for (const auto& entry : layer.counts) {
        project_.count_parts(1 + level_.tiles[entry.first].collision.size());
    }
    std::ranges::stable_sort(layer.cells, {},
                             [](const Cell& cell) { return std::pair(cell.at.y, cell.at.x); });
    return layer.cells.empty() ? nullptr : set;
}

void CellReader::report(std::vector<std::string>& notes) const {
    if (stale_cells_ == 0) return;
    notes.push_back(fmt::format(
        "As in the game, a cell is empty if its tile is not in the tile set: {}, the first on {}.",
        counted(stale_cells_, "cell"), in_quotes(first_stale_layer_, longest_name)));
}

}  // namespace wayfare::godot
