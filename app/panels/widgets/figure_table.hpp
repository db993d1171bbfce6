#pragma once

#include <span>

#include "app/panels/widgets/widgets.hpp"

/// Rows of figures that fill the panel's width. The first column is flush left, the rest right.
namespace wayfare::ui {

struct FigureColumn {
    const char* name;
    const char* tip;
    float ends_at;  ///< A share of the width.
};

void figure_headings(std::span<const FigureColumn> columns);

/// Returns whether it was clicked. A row may have fewer cells than there are columns.
bool figure_row(Words name, std::span<const FigureColumn> columns,
                std::span<const std::string> cells, Words tip, Rgb colour, bool chosen = false);

/// The height of a row.
float figure_row_height();

}  // namespace wayfare::ui
