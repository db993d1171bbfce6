#include "pathing/guide/guide_view.hpp"

#include "pathing/guide/blocks/block_guide.hpp"
#include "pathing/guide/sectors/sector_guide.hpp"

namespace wayfare::pathing {

std::vector<LandmarkView> view_landmarks(const Guides& guides) {
    const auto guide = detail::find_guide<detail::BlockGuide>(&guides);
    if (!guide) return {};
    std::vector<LandmarkView> views;
    std::uint32_t usable = guide->landmarks().usable();
    for (const auto& column : guide->landmarks().columns()) {
        for (const Point tile : column.tiles) views.push_back({tile, (usable & 1U) != 0});
        usable >>= 1;
    }
    return views;
}

std::vector<SectorView> view_sectors(const Guides& guides, Rect visible) {
    const auto guide = detail::find_guide<detail::SectorGuide>(&guides);
    if (!guide) return {};
    const detail::Sectors& sectors = guide->sectors();
    std::vector<SectorView> views;
    sectors.layout().for_each(visible, [&](int sector) {
        views.push_back({sectors.layout().area_of(sector), sectors.waits(sector), {}});
        for (const detail::Portal portal : sectors[sector].portals()) {
            views.back().portals.push_back(portal.tile());
        }
    });
    return views;
}

std::vector<BlockView> view_blocks(const Guides& guides, Rect visible) {
    const auto guide = detail::find_guide<detail::BlockGuide>(&guides);
    if (!guide) return {};
    const detail::Blocks& blocks = guide->blocks();
    std::vector<BlockView> views;
    blocks.layout().for_each(visible, [&](int block) {
        views.push_back({blocks.layout().area_of(block), !blocks[block].complete()});
    });
    return views;
}

}  // namespace wayfare::pathing
