#include "engine/sim/statistics.hpp"

namespace wayfare {

std::int64_t Histogram::percentile(double share) const {
    std::int64_t seen = 0;
    for (const auto& [value, count] : counts_) {
        seen += count;
        if (static_cast<double>(seen) >= share * static_cast<double>(total_)) return value;
    }
    return 0;
}

}  // namespace wayfare
