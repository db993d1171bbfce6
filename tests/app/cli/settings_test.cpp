#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "app/cli/setting_options.hpp"
#include "engine/formats/script.hpp"
#include "engine/sim/packing.hpp"
#include "engine/sim/reversal.hpp"
#include "pathing/stage/stage.hpp"
#include "tests/app/cli/terminal.hpp"

namespace wayfare::cli {
namespace {

/// Each test holds every row of the table of settings to one promise.
class EverySetting : public Terminal, public testing::WithParamInterface<const Setting*> {
protected:
    EverySetting() {
        draw_map("111/111");
        // A value that is not the default, and that the other defaults allow.
        for (value = setting.range.least;; ++value) {
            setting.put(wanted, value);
            if (wanted != Settings{} && !refusal(wanted)) break;
            if (value >= setting.range.most) throw std::logic_error("it has no second value");
        }
    }

    std::string as_json() const {
        if (setting.type == Setting::Type::on_off) return value != 0 ? "true" : "false";
        if (setting.choices.empty()) return fmt::format("{}", value);
        return fmt::format("\"{}\"", setting.choices[static_cast<int>(value)]);
    }

    std::string as_option() const {
        std::string text = as_json();
        std::erase(text, '"');
        return option_name(setting) + (text == "true" ? "" : text == "false" ? " off" : " " + text);
    }

    void write_script(const std::string& json) const {
        write("set.jsonl", fmt::format(R"({{"tick":0,"do":"set","{}":{}}})", setting.name, json));
    }

    Settings saved_after(const std::string& options) {
        EXPECT_EQ(run("simulate map.csv --ticks 2 --save out.wayfare " + options), done) << err;
        return open_scene("out.wayfare").scene.settings;
    }

    const Setting& setting = *GetParam();
    double value = 0;
    Settings wanted;
};

TEST_P(EverySetting, HasAMemberANameAndALabelOfItsOwn) {
    EXPECT_EQ(setting.get(wanted), value);
    EXPECT_EQ(change_between({}, wanted).values.size(), 1);
    EXPECT_EQ(&setting_called(setting.name), &setting);
    EXPECT_EQ(std::ranges::count(all_settings(), setting.label, &Setting::label), 1);
    EXPECT_TRUE(setting.help.ends_with('.'));
}

TEST_P(EverySetting, IsSetByAScriptAndSaved) {
    write_script(as_json());
    EXPECT_TRUE(saved_after("--script set.jsonl") == wanted);
}

TEST_P(EverySetting, IsSetByAnOptionAndRecorded) {
    EXPECT_TRUE(saved_after("--record run.jsonl " + as_option()) == wanted);
    EXPECT_TRUE(saved_after("--script run.jsonl") == wanted);
    run("simulate --help");
    EXPECT_THAT(out, says(option_name(setting), std::string(setting.help.substr(0, 20))));
}

TEST_P(EverySetting, IsUndone) {
    Simulation simulation(open_scene("map.csv").scene, 1);
    const auto reversal = apply_reversibly(simulation, change_between({}, wanted));
    EXPECT_TRUE(simulation.settings() == wanted);
    for (const Command& command : reversal) simulation.apply(command);
    EXPECT_TRUE(simulation.settings() == Settings{});
}

TEST_P(EverySetting, ReachesAStageLiveOrThroughAPack) {
    Scene scene = open_scene("map.csv").scene;
    pathing::Stage live(pack_of(scene));
    live.set_settings(wanted);
    EXPECT_TRUE(live.settings() == wanted);
    scene.settings = wanted;
    const auto read = pathing::read_pack(pathing::write_pack(pack_of(scene)));
    EXPECT_TRUE(pathing::Stage(read.pack.value()).settings() == wanted);
}

TEST_P(EverySetting, IsRefusedOutsideItsRange) {
    for (const double outside : {setting.range.least - 1, setting.range.most + 1, 4294967296e3}) {
        EXPECT_THAT(setting.refusal(outside).value_or(""), says(setting.in_words()));
        write_script(fmt::format("{}", setting.choices.empty() ? outside : -7));
        EXPECT_THAT(complaint("simulate map.csv --ticks 2 --script set.jsonl"), says("line 1"));
    }
    EXPECT_FALSE(setting.refusal(setting.range.least) || setting.refusal(setting.range.most));
}

std::vector<const Setting*> rows_of_settings() {
    std::vector<const Setting*> rows;
    for (const Setting& setting : all_settings()) rows.push_back(&setting);
    return rows;
}

INSTANTIATE_TEST_SUITE_P(Table, EverySetting, testing::ValuesIn(rows_of_settings()),
                         [](const auto& row) { return std::string(row.param->name); });

}  // namespace
}  // namespace wayfare::cli
