#pragma once

#include "pathing/guide/guide_state.hpp"
#include "pathing/guide/sectors/portal_landmarks.hpp"

namespace wayfare::pathing::detail {

/// The sectors, and the landmarks of their portals.
class SectorGuide final : public Guide {
public:
    static constexpr GuideKind kind = GuideKind::sectors;

    SectorGuide(const Grid& grid, GuideOptions /*options*/)
        : sectors_(grid),
          landmarks_(grid, sectors_, sectors_.thrifty() ? 8 : LandmarkTable::most_columns) {}

    Work advance_pressing(Work budget, Workers& workers) override {
        const Work spent = sectors_.advance(budget, workers);
        // The first landmarks make every long trip many times cheaper.
        return spent + (landmarks_.built() ? 0 : advance_rest(budget - spent, workers));
    }
    Work advance_rest(Work budget, Workers& workers) override {
        // The graph of portals means nothing until every sector agrees with its neighbours.
        return sectors_.ready() ? landmarks_.advance(budget, workers) : 0;
    }
    bool ready() const override { return sectors_.ready() && landmarks_.ready(); }
    double progress() const override {
        return (4 * sectors_.progress() + landmarks_.progress()) / 5;
    }
    std::size_t memory() const override { return sectors_.memory() + landmarks_.table().memory(); }
    void archive(Archive& io, const Guide* former, Workers& workers) override {
        sectors_.archive(
            io, former != nullptr ? &static_cast<const SectorGuide*>(former)->sectors_ : nullptr,
            workers);
        landmarks_.archive(io);
    }

    const Sectors& sectors() const { return sectors_; }
    const PortalLandmarks& landmarks() const { return landmarks_; }

private:
    Sectors sectors_;
    PortalLandmarks landmarks_;
};

/// The sectors' guide if every sector has been built, and otherwise null. `guides` may be null.
inline std::shared_ptr<const SectorGuide> built_sectors(const Guides* guides) {
    auto guide = find_guide<SectorGuide>(guides);
    return guide && guide->sectors().built() ? guide : nullptr;
}

}  // namespace wayfare::pathing::detail
