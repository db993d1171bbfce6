#include "engine/formats/dropped_files.hpp"

#include <gmock/gmock.h>

#include "tests/engine/formats/folder.hpp"

namespace wayfare {
namespace {

using DroppedFiles = InFolder;

TEST_F(DroppedFiles, MapsAreOfferedWithoutWhatTheyNameOrWhatIsHidden) {
    using testing::ElementsAre;
    const std::vector<std::string> known{".wayfare", ".tmx", ".png"};
    for (const char* inner : {"maps", "art", ".cache"}) create_directory(folder / inner);
    for (const char* name : {"maps/a.TMX", "maps/a.tsx", "z.wayfare", "art/a.png", ".cache/b.tmx"})
        write(name, "");
    EXPECT_THAT(files_to_offer({folder}, known),
                ElementsAre(folder / "z.wayfare", folder / "maps/a.TMX"));
    EXPECT_THAT(files_to_offer({folder / "art/a.png", folder / "maps/a.TMX"}, known),
                ElementsAre(folder / "maps/a.TMX"));
    EXPECT_THAT(files_to_offer({folder / "art"}, known), ElementsAre(folder / "art/a.png"));
    EXPECT_THAT(files_to_offer({folder / "art"}, {".tmx"}), ElementsAre());
    // The reader says best what is wrong with it.
    EXPECT_THAT(files_to_offer({folder / "maps/a.tsx"}, known), ElementsAre(folder / "maps/a.tsx"));
}

}  // namespace
}  // namespace wayfare
