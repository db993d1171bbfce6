#pragma once

#include <optional>

#include "pathing/navigate/move/steer/body_index.hpp"
#include "pathing/navigate/move/tile/surroundings.hpp"

namespace wayfare::pathing::detail {

/// Finds room for a body that is put down among others.
class Placing {
public:
    Placing(const SteeringCrowd& crowd, const BodyIndex& index) : crowd_(crowd), index_(index) {}

    /// Whether a body of a kind would overlap nobody there, but for `slack`.
    bool is_free(std::uint16_t kind, Vec position, double slack = 0) const;
    /// The nearest tile on whose centre it would.
    std::optional<Point> nearest_free(std::uint16_t kind, Point tile);
    /// The same, of so many tiles round `to` that are not reached by way of `from`.
    std::optional<Point> landing(std::uint16_t kind, Point from, Point to,
                                 std::size_t most_tiles) const;
    /// Call it whenever a body has moved or gone.
    void forget() { last_asked_.reset(); }

private:
    const SteeringCrowd& crowd_;
    const BodyIndex& index_;
    // A crowd is put down round one tile, and need not look again at what is taken.
    std::optional<Surroundings> last_asked_;
    std::uint16_t last_kind_ = 0;
    std::size_t taken_ = 0;
};

}  // namespace wayfare::pathing::detail
