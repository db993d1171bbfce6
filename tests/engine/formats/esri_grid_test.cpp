#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

using EsriGrid = InFolder;

TEST_F(EsriGrid, HasWallsWhereItHasNoDataHoweverItWasSaved) {
    for (const std::string_view text : {
             "ncols 3\nnrows 2\nxllcorner 0\ncellsize 9\nNODATA_value 255\n1 255 2.5\n4 5 6\n",
             "NROWS\t2\r\nNCOLS\t3\r\nXLLCENTER 0,5\r\n 1 -9999 2,5\r\n\r\n 4 5 6",
             "ncols 3\nnrows 2\nnodata_value -9999\n1 -9999.000\n2.5 4 5\n6\n",
             "Costs\nncols 3\nnrows 2\nNODATA_value nan\n1 nan 2.5 4 5 6\n",
             "ncols 3\nnrows 2\nNODATA_value -3.4028234663852886e+38\n1 -3.402823e+38 2.5 4 5 6",
             "ncols 3\nnrows 2\nNODATA_value -inf\n1 -Infinity 2.5 4 5 6\n",
             "ncols 3\nnrows 2\nNODATA_value *\n1 * 2.5 4 5 6\n",
             "ncols 3\nnrows 2\nNODATA_value 1.#QNAN\n1 -1.#IND00 2.5 4 5 6\n",
         }) {
        for (const char* name : {"a.asc", "A.ASC", "a.txt"}) {
            EXPECT_EQ(costs_of(open(name, text)), "1 # 2.5/4 5 6") << name << text;
        }
    }
}

TEST_F(EsriGrid, ReadsPenaltiesLikeATable) {
    const std::string_view text = "ncols 2\nnrows 1\n0 3\n";
    EXPECT_THAT(refusal_of<TableNeedsValues>("a.asc", text), says("line 3", "--values"));
    EXPECT_EQ(costs_of(open("a.asc", text, {.values = TableValues::penalty})), "1 4");
}

TEST_F(EsriGrid, NamesWhatIsWrong) {
    EXPECT_THAT(refusal_of("a.asc", "1 2\n"), says("starts with", "ncols"));
    EXPECT_THAT(refusal_of("a.asc", "ncols 2\n1 2\n"), says("nrows"));
    EXPECT_THAT(refusal_of("a.asc", "ncols 2\nnrows 2\n1 2 3"), says("fewer", "2 x 2"));
    EXPECT_THAT(refusal_of("a.asc", "ncols 1\nnrows 1\n1\n2"), says("line 4", "more"));
    EXPECT_THAT(refusal_of("a.asc", "ncols 9000\nnrows 1\n1"), says("limit of 8192"));
}

}  // namespace
}  // namespace wayfare
