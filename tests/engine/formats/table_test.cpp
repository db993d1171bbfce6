#include "engine/sim/kind.hpp"
#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

using Table = InFolder;

TEST_F(Table, GivesOneResultHoweverItWasSaved) {
    for (const std::string_view text : {
             "1,2.5,inf\n4,5,6\n",
             "1,2.5,inf\r\n4,5,6",
             "1,2.5,x\r4,5,6\r",
             "\uFEFF1;2,5;INF\n4;5;6\n",
             "1\t2,5\t#\n4\t5\t6\n",
             "  1   2.5 Inf \n4\t5 6\n",
             "1 2,5 x\n4 5 6\n",
             "1, 2.5, inf\n4, 5, 6\n",
             "\"1\",\"2,5\",\"inf\"\n\"4\",\"5\",\"6\"\n",
             "1.0e+00 2.5e+00 inf\n4 5 6\n",
             "\n1,2.5,inf,\n\n4,5,6,\n,,,\n",
             ",1,2.5,inf\n,4,5,6\n",
             "My map,,\n\n1,2.5,inf\n4,5,6\n",
             "Level 3, 2024\n1,2.5,inf\n4,5,6\n",
             "Level 3 x 2\n1,2.5,inf\n4,5,6\n",
             "sep=;\nx;y;z\n1;2.5;inf\n4;5;6\n",
             "# costs\n1 2.5 inf\n4 5 6\n",
         }) {
        EXPECT_EQ(costs_of(open("a.CSV", text)), "1 2.5 #/4 5 6") << text;
    }
}

TEST_F(Table, CanBeOneColumnOrOneTile) {
    EXPECT_EQ(costs_of(open("a.csv", "Costs\n2\n#\n3.5\n")), "2/#/3.5");
    EXPECT_EQ(costs_of(open("a.csv", "7")), "7");
}

TEST_F(Table, ReadsPenaltiesAndOccupancy) {
    EXPECT_EQ(costs_of(open("a.csv", "0,0.2,inf", {.values = TableValues::penalty})), "1 1.2 #");
    EXPECT_EQ(costs_of(open("a.csv", "0,1,x", {.values = TableValues::occupancy})), "1 # #");
}

TEST_F(Table, AsksHowToReadNumbersThatDoNotFit) {
    EXPECT_THAT(refusal_of<TableNeedsValues>("a.csv", "1,1\n1,0\n"),
                says("a.csv, line 2", "column 2", "--values occupancy", "--values penalty"));
    EXPECT_THAT(refusal_of<TableNeedsValues>("a.csv", "0,2", {.values = TableValues::occupancy}),
                says("column 2", "--values cost"));
}

TEST_F(Table, NamesThePlaceOfAFault) {
    EXPECT_THAT(refusal_of("a.csv", "1,1,1\n\n1,1\n"), says("line 3", "2 values", "has 3"));
    EXPECT_THAT(refusal_of("a.csv", "1,1\n1,-1\n"), says("line 2", "column 2", "negative", "inf"));
    EXPECT_THAT(refusal_of("a.csv", "1,601"), says("column 2", "0.01 to 600"));
    EXPECT_THAT(refusal_of("a.csv", "1,1,1\n1,,1\n"), says("line 2", "column 2"));
    EXPECT_THAT(refusal_of("a.csv", "1,1\n1,one\n"), says("line 2", "\"one\""));
    EXPECT_THAT(refusal_of("a.csv", "only words\n"), says("no row of numbers"));
    EXPECT_THAT(refusal_of("a.csv", std::string_view("\xFF\xFE"
                                                     "1\0",
                                                     4)),
                says("UTF-8"));
}

TEST_F(Table, DoesNotTakeAFirstRowWithASlipForATitle) {
    EXPECT_THAT(refusal_of("a.csv", "1,l,1\n1,1,1\n"), says("line 1", "column 2"));
    EXPECT_THAT(refusal_of("a.csv", "1,l\n1,1\n"), says("line 1", "column 2"));
    EXPECT_THAT(refusal_of("a.csv", "wall,wall,wall\n1,wall,1\n"), says("line 2", "\"wall\""));
}

TEST_F(Table, ReportsTitlesAndRounding) {
    const OpenedScene opened = open_scene(write("a.csv", "Title\n1.234,2.5,0.999"));
    EXPECT_EQ(costs_of(opened.scene.world), "1.23 2.5 1");
    EXPECT_THAT(opened.notes,
                testing::ElementsAre(says("Line 1", "Title"), says("2 costs", "1.234 to 1.23")));
}

TEST_F(Table, KeepsRowsWithNoDataAsWallsAndSaysSo) {
    for (const std::string_view text :
         {"1,2\n,\n3,4\n", "1\t2\n\t\n3\t4\n", "1;2\r\n\"\";\"\"\r\n3;4", "1 2\nnan NaN\n3 4\n"}) {
        const OpenedScene opened = open_scene(write("a.csv", text));
        EXPECT_EQ(costs_of(opened.scene.world), "1 2/# #/3 4") << text;
        EXPECT_THAT(opened.notes, testing::ElementsAre(says("2 in all", "line 2"))) << text;
    }
    EXPECT_EQ(costs_of(open("a.csv", "nan,nan\n1,NA\n#N/A,nan\n")), "# #/1 #/# #");
}

TEST_F(Table, NamesTheEmptyRowsThatItSkipsAroundTheNumbers) {
    const OpenedScene opened = open_scene(write("a.csv", ",,\n1,1,5\n,,\n"));
    EXPECT_EQ(costs_of(opened.scene.world), "1 1 5");
    EXPECT_THAT(opened.notes, testing::ElementsAre(says("line 1", "above"), says("line 3")));
}

TEST_F(Table, SkipsTheNumbersThatPandasGivesColumnsAndRows) {
    const OpenOptions penalty{.values = TableValues::penalty};
    const OpenedScene opened = open_scene(write("a.csv", "0,1,2\n4,4,4\n"), penalty);
    EXPECT_EQ(costs_of(opened.scene.world), "5 5 5");
    EXPECT_THAT(opened.notes, testing::ElementsAre(says("Line 1", "header")));
    EXPECT_EQ(costs_of(open("a.csv", ",0,1\n0,4,5\n1,,\n2,6,7\n")), "4 5/# #/6 7");
    EXPECT_EQ(costs_of(open("a.csv", "0,1\n0,0\n", {.values = TableValues::occupancy})), "1 #/1 1");
}

TEST_F(Table, RefusesMoreRowsOrColumnsThanAMapHas) {
    std::string column;
    std::string row;
    for (int i = 0; i < 8193; ++i) {
        column += "1\n";
        row += "1,";
    }
    EXPECT_THAT(refusal_of("a.csv", column), says("limit of 8192"));
    EXPECT_THAT(refusal_of("a.csv", row), says("limit of 8192"));
}

TEST_F(Table, SkipsTheNamesThatRAndPandasGiveRows) {
    for (const std::string_view text : {
             "\"\",\"V1\",\"V2\"\n\"1\",2.5,Inf\n\"2\",NA,3\n",
             "\"\";\"V1\";\"V2\"\n\"4\";2,5;Inf\n\"7\";NA;3\n",
             "\"V1\" \"V2\"\n\"1\" 2.5 Inf\n\"2\" NA 3\n",
             ",west,east\n0,2.5,inf\n1,nan,3\n",
             ",west,east\nnorth,2.5,inf\nsouth,nan,3\n",
             ",1,2\n1,2.5,inf\n2,nan,3\n",
             ",west,east\n,(km),(km)\n7,2.5,inf\n2,nan,3\n",
             "id,west,east\n1.0,2.5,inf\n2.0,nan,3\n",
             "id,west,east\n1,2.5,inf\n2,nan,3\n",
         }) {
        EXPECT_EQ(costs_of(open("a.csv", text)), "2.5 #/# 3") << text;
    }
    EXPECT_EQ(costs_of(open("a.csv", "\"V1\",\"V2\"\n1,5\n2,6\n")), "1 5/2 6");
}

TEST_F(Table, BlamesTheFirstRowIfThatIsTheOddOne) {
    EXPECT_THAT(refusal_of("a.csv", ",2,3\n4,5,6\n1,1,1\n"), says("line 1:", "column 1 is empty"));
    EXPECT_THAT(refusal_of("a.csv", "1,2,\n4,5,6\n1,1,1\n"), says("line 1:", "2 values", "has 3"));
    EXPECT_THAT(refusal_of("a.csv", "1,2\n4,5,6\n1,1\n"), says("line 2:", "3 values", "has 2"));
    EXPECT_THAT(refusal_of("a.csv", "1,2,3\n,5,6\n"), says("line 2:", "column 1 is empty"));
}

TEST_F(Table, CanHaveOneDigitATile) {
    const OpenedScene opened = open_scene(write("a.txt", "125\n341\n"));
    EXPECT_EQ(costs_of(opened.scene.world), "1 2 5/3 4 1");
    EXPECT_THAT(opened.notes, testing::ElementsAre(says("Each digit", "comma")));
    EXPECT_EQ(costs_of(open("a.csv", "Maze\r\n#2#\r\n141\r\n")), "# 2 #/1 4 1");
    EXPECT_EQ(costs_of(open("a.txt", "10\n01", {.values = TableValues::occupancy})), "# 1/1 #");
    EXPECT_THAT(refusal_of<TableNeedsValues>("a.txt", "010\n110\n"), says("--values occupancy"));
}

TEST_F(Table, OfOneColumnIsNotTakenForDigits) {
    EXPECT_EQ(costs_of(open("a.txt", "125,\n341,\n")), "125/341");
    EXPECT_EQ(costs_of(open("a.txt", "10\n25\n")), "10/25");
    save_scene(folder / "b.txt", {open("a.csv", "125\n341\n")});
    EXPECT_EQ(costs_of(open_scene(folder / "b.txt").scene.world), "125/341");
}

TEST_F(Table, ReadsTrueAndFalseAsOccupancy) {
    const std::string_view text = "True,False\nFALSE,true\n";
    EXPECT_EQ(costs_of(open("a.csv", text, {.values = TableValues::occupancy})), "# 1/1 #");
    EXPECT_EQ(costs_of(open("a.csv", "0,1\nTrue,False", {.values = TableValues::occupancy})),
              "# 1");
    EXPECT_THAT(refusal_of<TableNeedsValues>("a.csv", text), says("line 1", "--values occupancy"));
}

TEST_F(Table, CostsItsNumbersToEveryKindThatWalks) {
    const World world = open("a.csv", "1,2.5,5,7,8.9,9");
    Kind cart = standard_kinds().at(1);
    cart.width = 1;
    const pathing::Grid grid = make_grid(world, {}, cart);
    for (int x = 0; x < world.map.width(); ++x) {
        EXPECT_EQ(grid.cost({x, 0}), cost_of(world.map.at({x, 0}), world.palette)) << x;
        EXPECT_EQ(terrain_at(world, {x, 0}), "land");
    }
}

TEST_F(Table, OfUniformCostIsGrassWithACheaperRoad) {
    const World world = open("a.csv", "1,1,#");
    EXPECT_EQ(terrain_at(world, {0, 0}), "grass");
    EXPECT_EQ(world.palette[*find_terrain(world.palette, "road")].cost, Cost{0.5});
}

}  // namespace
}  // namespace wayfare
