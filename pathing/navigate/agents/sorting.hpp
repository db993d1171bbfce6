#pragma once

#include <algorithm>
#include <vector>

namespace wayfare::pathing::detail {

/// Sorts a list, and drops its repeats.
template <typename Value>
void sort_once_each(std::vector<Value>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace wayfare::pathing::detail
