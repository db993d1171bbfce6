#include "engine/formats/ldtk/level.hpp"

#include <algorithm>
#include <map>

namespace wayfare::ldtk {

int IntGrid::at(Location pixel) const {
    const Point cell{floor_of((pixel.x - offset.x) / cell_size),
                     floor_of((pixel.y - offset.y) / cell_size)};
    return Rect{0, 0, size.x, size.y}.contains(cell) ? cells[cell.y * size.x + cell.x] : 0;
}

std::vector<Node> Level::layers() const {
    constexpr std::size_t most = 256;
    std::vector<Node> all;
    for (const Node layer : level["layerInstances"].list()) all.push_back(layer);
    if (all.size() > most) level.source().fail("the level is past the limit of 256 layers");
    std::ranges::reverse(all);
    return all;
}

Node Level::definition(const char* list, Node uid) const {
    for (const Node entry : project["defs"][list].list()) {
        if (uid && entry["uid"].json() == uid.json()) return entry;
    }
    return project["no such definition"];
}

IntGrid Level::int_grid(Node layer) const {
    const Source& source = layer.source();
    IntGrid grid{layer["__identifier"].text(),
                 cell_size_of(layer),
                 offset_of(layer),
                 {layer["__cWid"].whole(), layer["__cHei"].whole()}};
    source.check_map_size(grid.size.x, grid.size.y);
    const int area = grid.size.x * grid.size.y;
    for (const Node cell : layer["intGridCsv"].list()) grid.cells.push_back(cell.whole());
    if (!layer["intGridCsv"]) {
        // Before LDtk 0.8, only the cells with a value were listed, and values began at 0.
        grid.cells.resize(area);
        for (const Node cell : layer["intGrid"].list()) {
            const int place = cell["coordId"].whole();
            if (place >= 0 && place < area) grid.cells[place] = cell["v"].whole<short>() + 1;
        }
    }
    if (std::ssize(grid.cells) != area) {
        source.fail(fmt::format("layer {} has {} values, but its size is {} x {}",
                                in_quotes(grid.name), grid.cells.size(), grid.size.x, grid.size.y));
    }
    for (const int value : grid.cells) {
        if (value == 0 || grid.values.contains(value)) continue;
        grid.values[value] = {std::to_string(value), {128, 128, 128}};
        if (grid.values.size() > 1000) source.fail("a layer is past the limit of 1000 values");
    }
    const Node defined = definition("layers", layer["layerDefUid"]);
    std::map<int, std::string> groups;
    for (const Node group : defined["intGridValuesGroups"].list()) {
        groups[group["uid"].whole()] = group["identifier"].text().substr(0, longest_name);
    }
    int number = 0;
    for (const Node value : defined["intGridValues"].list()) {
        const auto used = grid.values.find(value["value"].whole(++number));
        if (used == grid.values.end()) continue;
        Value& known = used->second;
        known.named = !value["identifier"].text().empty();
        if (known.named) known.name = value["identifier"].text();
        known.group = groups[value["groupUid"].whole()];
        known.colour = parse_colour(value["color"].text()).value_or(known.colour);
    }
    return grid;
}

int cell_size_of(Node layer) {
    const int size = layer["__gridSize"].whole();
    if (size < 1) layer.source().fail("a layer has no \"__gridSize\"");
    return size;
}

Point offset_of(Node layer) {
    return {layer["__pxTotalOffsetX"].whole(), layer["__pxTotalOffsetY"].whole()};
}

Box box_of_entity(Node entity) {
    const Location size{entity["width"].number(), entity["height"].number()};
    const Location low{entity["px"].at(0).number() - entity["__pivot"].at(0).number() * size.x,
                       entity["px"].at(1).number() - entity["__pivot"].at(1).number() * size.y};
    return {low, {low.x + size.x, low.y + size.y}};
}

}  // namespace wayfare::ldtk
