#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "engine/formats/routes.hpp"
#include "engine/world/generate.hpp"
#include "engine/world/standard_terrain.hpp"
#include "tests/engine/formats/tiled_maps.hpp"

namespace wayfare {
namespace {

namespace fs = std::filesystem;

class Saving : public InFolder {
protected:
    World reopened(const std::string& name, const World& world) const {
        save_scene(folder / name, {world});
        return open_scene(folder / name).scene.world;
    }

    /// Makes writing stop after a few bytes, as on a full disk. The signal's default is to kill.
    static void fill_the_disk(void (*on_signal)(int)) {
        std::signal(SIGXFSZ, on_signal);
        const rlimit no_core{0, 0};
        const rlimit few_bytes{1000, 1000};
        ::setrlimit(RLIMIT_CORE, &no_core);
        ::setrlimit(RLIMIT_FSIZE, &few_bytes);
    }

    std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder), {}); }

    const std::string large = std::string(5000, 'x');
};

TEST_F(Saving, EachFormatKeepsWhatItCanHold) {
    World world = generate(Landscape::countryside, 60, 50, 1);
    world.towns.clear();
    EXPECT_TRUE(reopened("a.png", world) == world);

    world.map.set({1, 1}, {2, Cost{3.33}});
    world.palette.push_back({"<ice> & \"snow\"", {1, 2, 3}, Cost{0.5}, false, Pattern::waves});
    for (const char* name : {"a.wayfare", "a.tmx", "a.tmj", "a.json"}) {
        EXPECT_TRUE(reopened(name, world) == world) << name;
    }
    for (const char* name : {"a.csv", "a.tsv", "a.txt", "a.asc"}) {
        EXPECT_EQ(costs_of(reopened(name, world)), costs_of(world)) << name;
    }
    const World small = open("b.csv", "1,5.5\ninf,40");
    EXPECT_EQ(costs_of(reopened("a.map", small)), "1 1/# 1");
    EXPECT_EQ(costs_of(reopened("a.pgm", small)), "1 5.5/# 10");
}

TEST_F(Saving, WallsAndOnlyWallsComeBackAsWallsFromEveryFormat) {
    World world{.map = TileMap(200, 1)};
    world.palette.push_back({"lava", {250, 90, 0}, Cost{1}, true});
    world.palette.push_back({"tar", {0, 0, 0}});
    world.palette.push_back({"fog", {205, 205, 205}});
    world.palette[standard::water].wall = false;
    world.palette[standard::forest].wall = true;
    for (TerrainId id = 0; id < 11; ++id) world.map.set({id, 0}, {id});
    for (const int own_costs : {0, 150}) {
        for (int x = 0; x < own_costs; ++x) world.map.set({20 + x, 0}, {0, Cost{1 + x / 20.0}});
        for (const char* name : {"a.png", "a.pgm", "a.map", "a.csv", "a.asc", "a.tmx", "a.tmj"}) {
            EXPECT_EQ(walls_of(reopened(name, world)), walls_of(world)) << name << own_costs;
        }
    }
}

TEST_F(Saving, WritesThroughALinkToAFileThatIsNotThereYet) {
    fs::create_symlink("target", folder / "link");
    save_file(folder / "link", "new");
    EXPECT_EQ(read_file(folder / "target"), "new");
    fs::create_symlink("circle", folder / "circle");
    EXPECT_THAT(message_of([&] { save_file(folder / "circle", ""); }), says("symbolic links"));
}

TEST_F(Saving, SaysWhatAFormatCannotHold) {
    for (const std::string_view extension : map_extensions()) {
        const auto file = folder / ("a" + std::string(extension));
        if (extension.starts_with(".y") || extension.starts_with(".ldtk") || extension == ".tscn") {
            EXPECT_THAT(message_of([&] { save_scene(file, {}); }), says("not written"));
        } else {
            EXPECT_EQ(save_scene(file, {}).empty(), extension == ".wayfare") << extension;
        }
    }
    EXPECT_THAT(message_of([&] { save_scene(folder / "a.doc", {}); }), says("a.doc", ".wayfare"));
}

TEST_F(Saving, OnAFullDiskLeavesTheOldFileAndNoOther) {
    const std::string file = write("a", "old");
    EXPECT_EXIT(
        {
            fill_the_disk(SIG_IGN);
            std::cerr << message_of([&] { save_file(file, large); });
            std::_Exit(0);
        },
        testing::ExitedWithCode(0), "cannot be saved.*unchanged");
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(file_count(), 1);
}

TEST_F(Saving, ThatIsKilledMidwayLeavesTheOldFile) {
    const std::string file = write("a", "old");
    EXPECT_EXIT(
        {
            fill_the_disk(SIG_DFL);
            save_file(file, large);
        },
        testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(read_file(file), "old");
}

TEST_F(Saving, InAReadOnlyFolderLeavesTheOldFile) {
    const std::string file = write("a", "old");
    fs::permissions(file, fs::perms::all);
    fs::permissions(folder, static_cast<fs::perms>(0555));
    EXPECT_EXIT(
        {
            // Permissions do not bind root.
            if (::geteuid() == 0 && ::seteuid(65534) != 0) std::_Exit(1);
            std::cerr << message_of([&] { save_file(file, large); });
            std::_Exit(0);
        },
        testing::ExitedWithCode(0), "Permission denied.*elsewhere");
    fs::permissions(folder, fs::perms::owner_all);
    EXPECT_EQ(read_file(file), "old");
}

TEST_F(Saving, KeepsLinksAndPermissions) {
    const std::string file = write("карта 地図", "old");
    const auto permissions = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, permissions);
    fs::create_symlink(file, folder / "link");
    save_file(folder / "link", "new");
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), permissions);
    EXPECT_EQ(file_count(), 2);
}

TEST_F(Saving, RoutesGoToCsvOrJson) {
    const std::vector<ExportedRoute> routes{{3, 1.5, {{0, 0}, {1, 0.25}}}, {4, 0, {{2, 2}}}};
    save_routes(folder / "a.csv", routes);
    EXPECT_EQ(read_file(folder / "a.csv"),
              "route,cost,step,x,y\n3,1.5,0,0,0\n3,1.5,1,1,0.25\n4,0,0,2,2\n");
    save_routes(folder / "a.json", routes);
    EXPECT_EQ(read_file(folder / "a.json"), R"({"routes": [
  {"route": 3, "cost": 1.5, "path": [[0,0],[1,0.25]]},
  {"route": 4, "cost": 0, "path": [[2,2]]}
]}
)");
}

using Opening = InFolder;

TEST_F(Opening, NamesAFileThatIsMissingEmptyOrTooLarge) {
    const auto file = folder / "a.csv";
    EXPECT_THAT(message_of([&] { open_scene(file); }), says("a.csv", "No such file"));
    EXPECT_THAT(refusal_of("a.csv", ""), says("a.csv", "empty"));
    fs::resize_file(file, max_file_bytes + 1);
    EXPECT_THAT(message_of([&] { open_scene(file); }), says("limit of 1 GiB"));
}

TEST_F(Opening, ReportsProgressUpToTheEnd) {
    save_scene(folder / "a.csv", {{.map = TileMap(1, 128)}});
    std::vector<double> shares;
    open_scene(folder / "a.csv", {.progress = [&](double share) { shares.push_back(share); }});
    EXPECT_THAT(shares, testing::ElementsAre(0, 0.5, 1));
}

}  // namespace
}  // namespace wayfare
