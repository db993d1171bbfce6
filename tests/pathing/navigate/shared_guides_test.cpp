// Kinds whose grids are alike have one set of guides between them.

#include "pathing/schedule/find_path.hpp"
#include "tests/pathing/navigate/frames.hpp"
#include "tests/pathing/navigate/patchwork.hpp"
#include "tests/support/reference.hpp"

namespace wayfare::pathing {
namespace {

TEST(AlikeKinds, ShareGuidesUntilAnEditTellsThemApart) {
    std::vector<Grid> grids(3, patchwork(96));
    grids[2].set_movement({.turn_cost = 1});
    Navigator navigator(grids[0]);
    const KindHandle second = navigator.add_kind(grids[1]);
    const KindHandle third = navigator.add_kind(grids[2]);
    const auto keepers = [&] {
        run_frames(navigator, 3, {0, unlimited});
        std::string kept;
        for (const KindHandle kind : {KindHandle{}, second, third}) {
            if (!navigator.has_kind(kind)) continue;
            EXPECT_TRUE(navigator.guides(kind).ready());
            kept += navigator.guides(kind).memory() > 0 ? "own " : "lent ";
        }
        return kept;
    };
    EXPECT_EQ(keepers(), "own lent lent ");
    for (Grid& grid : grids) {
        grid.fill({10, 10, 5, 5}, Cost::wall());
        navigator.add({});
    }
    EXPECT_EQ(keepers(), "own lent lent ");
    grids[0].set_toll({48, 48}, 3);
    EXPECT_EQ(keepers(), "own own lent ");
    navigator.remove_kind(second);
    EXPECT_EQ(keepers(), "own own ");
}

TEST(AlikeKinds, FindBestRoutesAndAreRestoredExactlyWhateverIsEdited) {
    int lent = 0;
    for (unsigned seed = 0; seed < support::rounds_of(16) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        support::Dice dice(seed);
        std::vector<Grid> grids(2, seed % 2 == 0 ? patchwork(72) : random_building(dice, 72));
        Navigator navigator(grids[0]);
        const KindHandle kind = navigator.add_kind(grids[1]);
        for (int count = 0; count < 20; ++count) {
            navigator.send(navigator.add({random_place(dice, grids[1]), 12, kind}),
                           random_place(dice, grids[1]));
        }
        run_frames(navigator, 1, {0, seed % 4 == 0 ? 20'000 : unlimited});
        for (int edit = 0; edit < 6; ++edit) {
            for (const AgentHandle agent : navigator.agents()) navigator.replan(agent);
            run_frames(navigator, 2, {0.1, 700});
            // The last two are made to one grid alone.
            for (int which = 0; which < 2; ++which) {
                support::Dice same(100 * seed + edit);
                if (edit < 4 || which == static_cast<int>(seed / 2 % 2))
                    random_alteration(same, grids[which]);
            }
            std::vector<Grid> copies(2, Grid(1, 1));
            Navigator restored(copies[0]);
            ASSERT_EQ(restored.restore(navigator.snapshot(), {&copies[0], &copies[1]}),
                      std::nullopt);

            for (int frames = 0; frames < 2; ++frames) {
                const Point from = random_place(dice, grids[1]);
                const Point to = random_place(dice, grids[1]);
                const double best = support::reference_cost(grids[1], from, to);
                const auto search = make_search(navigator.guides(kind), {Algorithm::blocks});
                if (best != support::no_route) {
                    EXPECT_NEAR(run_search(*search, from, to).cost, best, 1e-5 * (1 + best));
                }
                EXPECT_EQ(restored.advance({0.1, 700}), navigator.advance({0.1, 700}));
            }
            for (const AgentHandle agent : navigator.agents())
                EXPECT_EQ(restored.location(agent), navigator.location(agent));
            lent += navigator.guides(kind).memory() == 0 ? 1 : 0;
        }
    }
    EXPECT_GE(lent, 4 * static_cast<int>(support::rounds_of(16)));
}

}  // namespace
}  // namespace wayfare::pathing
