#pragma once

#include <gtest/gtest.h>

#include "pathing/guide/landmark_table.hpp"

namespace wayfare::pathing {

inline void expect_same_table(const detail::LandmarkTable& table,
                              const detail::LandmarkTable& other) {
    ASSERT_EQ(table.rows(), other.rows());
    ASSERT_EQ(table.columns(), other.columns());
    for (std::size_t row = 0; row < table.rows(); ++row) {
        ASSERT_TRUE(std::equal(table.row(row), table.row(row) + table.columns(), other.row(row)))
            << "row " << row;
    }
}

}  // namespace wayfare::pathing
