#pragma once

#include <cmath>

#include "pathing/search/options.hpp"

namespace wayfare::pathing::detail {

/// Adds up steps that take less than a whole unit of work, against a budget.
class WorkMeter {
public:
    explicit WorkMeter(Work budget = unlimited) : budget_(static_cast<double>(budget)) {}

    bool left() const { return spent_ < budget_; }
    void spend(double work) { spent_ += work; }
    /// Rounded up.
    Work spent() const { return static_cast<Work>(std::ceil(spent_)); }

    void archive(auto& io) {
        io.within(budget_, 0, static_cast<double>(unlimited));
        io.within(spent_, 0, 0x1p40);
    }

private:
    double budget_;
    double spent_ = 0;
};

}  // namespace wayfare::pathing::detail
