#include "app/editor/address.hpp"

#include "app/editor/autosave.hpp"
#include "tests/app/editor/editing.hpp"

namespace wayfare {
namespace {

struct PageWithAddress : platform::Page {
    std::filesystem::path files_folder() const override { return {}; }
    std::filesystem::path downloads_folder() const override { return {}; }
    void choose(Pick /*pick*/, UseFiles /*use*/) override {}
    std::string fragment() const override { return kept; }
    std::string set_fragment(const std::string& text) override { return "page#" + (kept = text); }

    std::string kept;
};

TEST_F(Editing, ALinkShowsTheSameTilesOnAnotherScreenAndLeavesTheAddressAtAnEdit) {
    PageWithAddress page;
    make(command::Spawn{.count = 3});
    editor.selection().select({editor.simulation().id_of(1)});
    editor.view().lay_out({0, 0, 800, 400});
    editor.view().zoom_to(100, {100, 100});
    editor.playback().set_paused(true);
    editor.side_panel().show(Tab::debug);
    const std::string link = Address(editor, page).make_link();
    EXPECT_EQ(link, "page#" + page.kept);

    Editor other(1);
    ASSERT_TRUE(other.add_feature<Address>(other, page).follow_link());
    other.view().lay_out({0, 0, 400, 400});
    EXPECT_TRUE(other.document().scene() == document.scene());
    EXPECT_EQ(other.view().camera().centre, editor.view().camera().centre);
    EXPECT_DOUBLE_EQ(other.view().camera().zoom, 50);
    EXPECT_TRUE(other.playback().paused() && other.side_panel().shows(Tab::debug));
    EXPECT_EQ(other.selection().ids(), std::vector{other.simulation().id_of(1)});

    other.watch(1);
    EXPECT_NE(page.kept, "");
    other.edit(command::Paint{{{0, 0, 1, 1}}, "road"});
    other.watch(1);
    EXPECT_EQ(page.kept, "");
}

TEST_F(Editing, ABrokenLinkIsToldOfAndAnotherFragmentIsIgnored) {
    PageWithAddress page;
    page.kept = "top";
    EXPECT_FALSE(Address(editor, page).follow_link());
    EXPECT_EQ(editor.messages().dialog(), nullptr);
    page.kept = "scene=AAAA";
    EXPECT_FALSE(Address(editor, page).follow_link());
    ASSERT_NE(editor.messages().dialog(), nullptr);
    EXPECT_EQ(editor.messages().dialog()->title, "Could not open the link");
    EXPECT_EQ(document.name(), "field");
}

TEST_F(Editing, WorkThatIsKeptAtOnceIsOfferedBackBeforeOlderWork) {
    save_scene(folder / "0.wayfare", Scene{});
    last_write_time(folder / "0.wayfare",
                    last_write_time(folder / "0.wayfare") - std::chrono::hours(1));
    {
        Autosave autosave(editor, folder);
        autosave.postpone();
        make(command::Paint{{{0, 0, 1, 1}}, "road"});
        autosave.watch(60);
        make(command::Paint{{{1, 0, 1, 1}}, "wall"});
        autosave.save_now();
        EXPECT_TRUE(open_scene(folder / "1.wayfare").scene.world == editor.world());
    }
    EXPECT_EQ(Autosave(editor, folder).leftover().value().name, "field");
}

}  // namespace
}  // namespace wayfare
