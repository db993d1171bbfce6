#include "engine/formats/tiled/stack.hpp"

#include "engine/formats/tiled/art.hpp"
#include "engine/formats/tiled/rules.hpp"

namespace wayfare::tiled {

Stack::Stack(const Layout& layout, const Prices& prices)
    : deciding(layout.grid().area()),
      bridged_on(deciding.size()),
      looks(deciding.size()),
      painted(deciding.size()),
      layout_(layout),
      prices_(prices),
      outlines_(layout) {
    for (const UsedTile& tile : layout.tiles())
        price_of_.push_back(prices.of_tile(tile.unflipped()));
    for (const Zone& zone : prices.zones()) {
        price_of_.push_back({zone.cost});
        prices_walls |= zone.cost.is_wall();
    }
    // Objects are never hidden by a layer that fills the map: those below it lie on it.
    const std::vector<Layer>& layers = layout.map().layers;
    std::size_t ground = 0;
    for (std::size_t place = 0; place < layers.size(); ++place) {
        if (layout.fills_map(layers[place])) ground = place;
    }
    std::size_t next_objects = 0;
    for (std::size_t place = 0; place < layers.size(); ++place) {
        add_tiles(layers[place], static_cast<std::uint32_t>(place + 1));
        while (place >= ground && next_objects <= place) add_objects(layers[next_objects++]);
    }
}

void Stack::add_tiles(const Layer& layer, std::uint32_t number) {
    if (marks_edits(layer.properties)) return;
    const bool drawn = is_art(layer, layout_);
    const bool collides = !turns_collision_off(layer);
    const bool is_ground = layout_.fills_map(layer);
    const auto zone = prices_.zone_of(layer);
    const auto of_layer = static_cast<std::uint32_t>(zone ? layout_.tiles().size() + *zone : 0);
    layout_.for_each_cell(layer, [&](Point place, std::uint32_t used) {
        const std::size_t cell = layout_.cell_at(place);
        painted[cell] = true;
        if (drawn) looks[cell] = layout_.tiles()[used].unflipped();
        const Price& own = price_of_[used];
        const Price& below = price_of_[deciding[cell]];
        if (own.is_wall() && !collides) return;
        prices_walls |= own.wall || own.is_wall();
        if (own.bridges && !is_ground) bridged_on[cell] = number;
        if (below.wall == true && !own.bridges && !own.is_wall()) return;
        if (zone && !own.cost && !own.is_wall()) {
            deciding[cell] = of_layer;
        } else if (own.is_given() || (layer.visible && !below.is_given())) {
            deciding[cell] = used;
        }
    });
}

/// An area is drawn roughly, over whatever is there, so it opens no wall.
void Stack::add_objects(const Layer& layer) {
    for (const Object& object : layer.objects) {
        const auto zone = prices_.zone_of(object);
        if (!zone) continue;
        for (const Rect run : outlines_.cells_under(object, layer)) {
            outlines_.spend(run.width);
            for_each_tile(run, [&](Point place) {
                std::uint32_t& top = deciding[layout_.cell_at(place)];
                if (price_of_[top].is_wall()) return;
                top = static_cast<std::uint32_t>(layout_.tiles().size() + *zone);
            });
        }
    }
}

}  // namespace wayfare::tiled
