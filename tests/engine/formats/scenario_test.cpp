#include "engine/formats/scenario.hpp"

#include <sys/stat.h>

#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

class ScenarioFile : public InFolder {
protected:
    /// A wall goes up across a map of 3 x 2, and then a gap opens in it.
    std::string changing(const std::string& more = "") const {
        write("a.patch",
              "type patch\npatches 2\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n"
              "patch 1\nheight 1\nwidth 1\nmap\n.\n");
        return write("a.scen",
                     "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch a.patch\n"
                     "commands\nQ 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n"
                     "P 0 1 1 1\nQ 0 0 0 2 0 4\nQ 0 0 1 2 1 2\n" +
                         more);
    }

    static std::string fault_in(const std::string& file) {
        return message_of([&] { open_scenario(file); });
    }
};

TEST_F(ScenarioFile, FindsItsMapBesideItAndKnowsTripsWithNoRoute) {
    const Scenario scenario =
        open_scenario(write("a.scen",
                            "version 1.0\r\n\r\n"
                            "0\told\\maps/my land.map\t4\t3\t0\t1\t3\t2\t3.41\n"
                            "0 old\\maps/my land.map 4 3 0 0 1 1 0\n"
                            "0 old\\maps/my land.map 4 3 1 1 1 1 0"));
    EXPECT_EQ(scenario.map, folder / "my land.map");
    ASSERT_EQ(scenario.trips.size(), 3);
    EXPECT_TRUE(scenario.trips[0].from == (Point{0, 1}) && scenario.trips[0].to == (Point{3, 2}));
    EXPECT_EQ(scenario.trips[0].best, 3.41);
    EXPECT_EQ(scenario.trips[1].best, std::nullopt);
    EXPECT_EQ(scenario.trips[2].best, 0);
}

TEST_F(ScenarioFile, LaysPatchesBetweenTrips) {
    const Scenario scenario = open_scenario(changing());
    pathing::Grid grid(scenario.width, scenario.height);
    ASSERT_EQ(scenario.trips.size(), 4);
    for (const ScenarioTrip& trip : scenario.trips) {
        apply_edits(scenario, trip, grid);
        EXPECT_EQ(grid.connected(trip.from, trip.to), trip.best.has_value()) << trip.line;
    }
}

TEST_F(ScenarioFile, KeepsTheEditsOfTripsThatItDrops) {
    Scenario scenario = open_scenario(changing());
    keep_evenly_spaced(scenario, 2);
    ASSERT_EQ(scenario.trips.size(), 2);
    EXPECT_EQ(scenario.trips[1].best, 4);
    EXPECT_EQ(scenario.trips[1].edits.size(), 2);
}

TEST_F(ScenarioFile, TakesTheOctileCostFromAmongSeveral) {
    const std::string header = "version 2\nheight 3\nwidth 3\n";
    const std::string query = "\ncommands\nQ 0 0 0 2 1 2.236 2.414 3";
    const auto file = write("a.scen", header + "cost 3 anyangle octile manhattan" + query);
    EXPECT_EQ(open_scenario(file).trips.at(0).best, 2.414);
    EXPECT_THAT(fault_in(write("a.scen", header + "cost 1 octile" + query)), says("1 cost"));
    EXPECT_THAT(fault_in(write("a.scen", header + "cost 3 a b c" + query)), says("octile"));
}

TEST_F(ScenarioFile, DoesNotWaitOnAPipe) {
    ASSERT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(fault_in(write("a.scen", "version 2\npatch pipe\n")), says("a pipe"));
    EXPECT_THAT(fault_in(write("a.scen", "version 1\n0 pipe 4 3 0 0 1 0 1")), says("a pipe"));
}

TEST_F(ScenarioFile, NamesTheLineOfAFault) {
    EXPECT_THAT(fault_in(write("a.scen", "version 3\n")), says("line 1", "version 3"));
    EXPECT_THAT(fault_in(write("a.scen", "version 1\n")), says("no queries"));
    EXPECT_THAT(fault_in(write("a.scen", "version 1\n0 a.map 4 3 0 0 4 0 1")),
                says("line 2", "4,0 lies outside"));
    EXPECT_THAT(fault_in(write("a.scen", "version 1\n0 a.map 4 3 0 0")),
                says("line 2", "9 fields"));
    EXPECT_THAT(fault_in(changing("P 0 2 0 0")), says("line 13", "no patch 2"));
    EXPECT_THAT(fault_in(changing("P 0 0 0 1")), says("line 13", "past the edge"));
}

}  // namespace
}  // namespace wayfare
