#pragma once

#include <algorithm>

#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// A budget that is spent in eighths of a unit of work, for steps lighter than an expansion.
class Effort {
public:
    static constexpr Work unit = 8;

    explicit Effort(Work budget) : allowed_(std::min(budget, unlimited / unit) * unit) {}

    bool left() const { return spent_ < allowed_; }
    void spend(Work eighths) { spent_ += eighths; }
    /// In whole units, rounded up.
    Work spent() const { return (spent_ + unit - 1) / unit; }

private:
    Work allowed_;
    Work spent_ = 0;
};

}  // namespace wayfare::pathing::detail
