#include "pathing/stage/stage.hpp"

#include <gmock/gmock.h>

#include "pathing/stage/envelope.hpp"
#include "tests/support/maps.hpp"

namespace wayfare::pathing {
namespace {

using testing::HasSubstr;

Pack random_pack(support::Dice& dice) {
    const auto grid = std::make_shared<Grid>(support::random_building(dice, 12));
    grid->set_sight(support::random_area(dice, grid->bounds()), Sight::blocked);
    grid->set_body_width(dice.roll(1, 2));
    grid->fill_tolls(support::random_area(dice, grid->bounds()), 1.25);
    grid->set_break_cost(support::random_area(dice, grid->bounds()), 9);
    grid->set_rubble(Cost{3});
    Pack pack{{.search = {.weight = 1.5}, .smoothing = Smoothing::line}, 500, {{"guard", 3, grid}}};
    const auto place = [&] { return support::random_place(dice, *grid); };
    pack.agents = {{.at = centre_of(place()),
                    .orders = {Order::go(place(), true), Order::wander(place())},
                    .tag = 7},
                   {.at = centre_of(place()), .orders = {Order::follow({0}, 2)}},
                   {.at = centre_of(place()), .orders = {Order::patrol({place(), place()}, 1)}},
                   {.orders = {Order::go_together(place(), {Formation::Shape::line, Point{1, -2}}),
                               Order::flee({{1}}, 4, {place()})}},
                   {.orders = {Order::go(support::random_goal(dice, *grid))},
                    .afterwards = Afterwards::roams}};
    pack.spawners = {{place(), support::random_goal(dice, *grid), 7}};
    pack.spawners[0].then = {Order::go(place()), Order::hold()};
    pack.spawners.push_back(
        {.size = {2, 3}, .total = 9, .sent = 4, .speed_spread = 0.25, .seed = 5});
    pack.towns = {place()};
    pack.congestion = 1;
    return pack;
}

TEST(Pack, KeepsEveryTileArrowLinkDoorAndOrder) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        support::Dice dice(seed);
        const Pack pack = random_pack(dice);
        const Pack read = read_pack(write_pack(pack)).pack.value();
        const Grid& before = *pack.kinds[0].grid;
        const Grid& after = *read.kinds.at(0).grid;
        ASSERT_TRUE(after.extent() == before.extent() && after.links() == before.links() &&
                    after.doors() == before.doors() && read.settings == pack.settings);
        before.extent().for_each_part(before.extent().all(), [&](Rect level) {
            for_each_tile(level, [&](Point tile) {
                ASSERT_TRUE(after.cost(tile) == before.cost(tile) &&
                            after.sight(tile) == before.sight(tile) &&
                            after.toll(tile) == before.toll(tile) &&
                            after.break_cost(tile) == before.break_cost(tile) &&
                            after.one_way(tile) == before.one_way(tile))
                    << seed;
            });
        });
        for (std::size_t i = 0; i < pack.agents.size(); ++i)
            EXPECT_TRUE(read.agents.at(i).orders == pack.agents[i].orders);
        EXPECT_TRUE(read.spawners.at(0).then == pack.spawners[0].then);
        const Spawner& limited = read.spawners.at(1);
        EXPECT_TRUE((limited.size == Point{2, 3} && limited.total == 9 && limited.sent == 4 &&
                     limited.speed_spread == 0.25 && limited.seed == 5));
        EXPECT_EQ(write_pack(read), write_pack(pack));
    }
}

TEST(Pack, ThatIsDamagedOrNewerOrSomethingElseIsRefusedWithItsCause) {
    support::Dice dice(1);
    std::string bytes = write_pack(random_pack(dice));
    EXPECT_THAT(read_pack("").error, HasSubstr("not a Wayfare pack"));
    EXPECT_THAT(read_pack(bytes.substr(0, bytes.size() - 1)).error, HasSubstr("truncated"));
    bytes[13] = '9';
    EXPECT_THAT(read_pack(bytes).error, HasSubstr("newer"));
}

TEST(Pack, WithAnyByteChangedIsRefusedOrRuns) {
    support::Dice dice(2);
    int ran = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string bytes = write_pack(random_pack(dice));
        bytes.resize(bytes.size() - 8);
        const int place = dice.roll(15, static_cast<int>(bytes.size()) - 1);
        bytes[place] = static_cast<char>(dice.roll(0, 255));

        const PackReading read = read_pack(detail::seal(bytes));
        ASSERT_NE(read.pack.has_value(), !read.error.empty());
        if (!read.pack) continue;
        Stage(*read.pack).advance(0.5);
        ++ran;
    }
    EXPECT_GT(ran, 100);
}

}  // namespace
}  // namespace wayfare::pathing
