#include <gtest/gtest.h>

#include <cstdlib>

#include "engine/formats/source.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

TEST(Numbers, AreRoundedAsTheCLibraryRoundsThem) {
    Random random(1);
    for (int round = 0; round < 2'000; ++round) {
        std::string text = std::to_string(random.next() >> random.next() % 64);
        text.insert(random.next() % (text.size() + 1), ".");
        EXPECT_EQ(parse_number(text), std::strtod(text.c_str(), nullptr)) << text;
    }
    EXPECT_EQ(parse_number("-2,5e2"), -250);
    EXPECT_EQ(parse_number("+7"), 7);
}

TEST(Numbers, AreAllOfTheirTextAndFinite) {
    for (const char* text :
         {"", ".", "-", "1.2.3", "1 ", " 1", "0x10", "inf", "nan", "1e", "1e999"})
        EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

}  // namespace
}  // namespace wayfare
