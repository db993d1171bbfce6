#include "pathing/guide/guide_view.hpp"

#include "pathing/guide/guide_state.hpp"

namespace wayfare::pathing::detail {

std::vector<LandmarkView> view_landmarks(const Guides& guides) {
    const TileLandmarks* const landmarks = guides.state().landmarks.get();
    if (landmarks == nullptr || guides.grid().reset_since(guides.state().made_at)) return {};
    std::vector<LandmarkView> views;
    unsigned usable = landmarks->usable();
    for (const std::vector<Point>& column : landmarks->plan().landmarks) {
        for (const Point tile : column) views.push_back({tile, (usable & 1U) != 0});
        usable >>= 1;
    }
    return views;
}

std::vector<SectorView> view_sectors(const Guides& guides, Rect visible) {
    const Sectors* const sectors = guides.state().sectors.get();
    if (sectors == nullptr || guides.grid().reset_since(guides.state().made_at)) return {};
    std::vector<SectorView> views;
    const Rect touched = sectors->touched_by(visible);
    for (int row = touched.y; row < touched.bottom(); ++row) {
        for (int column = touched.x; column < touched.right(); ++column) {
            const int sector = row * sectors->columns() + column;
            views.push_back({sectors->area_of(sector), sectors->waits(sector), {}});
            for (const Portal portal : (*sectors)[sector].portals()) {
                views.back().portals.push_back(portal.tile());
            }
        }
    }
    return views;
}

}  // namespace wayfare::pathing::detail
