#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/study/sweep.hpp"

namespace wayfare::ui {

/// What a sweep's charts point out.
struct SweepMarks {
    double current_weight;
    std::optional<double> advised_weight;
    double loss;
};

/// Charts excess cost and the share on roads against work, with a point for each of one or
/// more rows. Returns the weight of a point that was clicked.
std::optional<double> sweep_charts(std::span<const SweepRow> rows, const SweepMarks& marks);

/// A row's figures in words.
std::string describe(const SweepRow& row);

}  // namespace wayfare::ui
