#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/world/geometry.hpp"
#include "tests/e2e/process.hpp"

namespace wayfare::e2e {

/// A private X server and settings folder, with the real program under real mouse and key events.
///
/// Nothing here sleeps for a set time. Each action waits until the program's report shows that
/// later frames have run, and each wait throws if the program ends or takes far too long.
class Desktop : public testing::Test {
protected:
    using Report = nlohmann::json;

    explicit Desktop(const std::string& screen = "1100x800");
    ~Desktop() override;

    void start(const std::vector<std::string>& arguments);
    void crash();
    int exit_status();

    /// The latest report.
    Report report() const;
    Report wait_until(const std::string& what, const std::function<bool(const Report&)>& holds);
    void wait_for(const std::string& key, const Report& value);

    /// The pixel in the middle of a tile.
    Point tile(Point place) const;
    /// A pixel of a control, `along` its width from 0 to 1.
    Point control(const std::string& name, double along = 0.5);

    void drag(Point from, Point to, int button = 1);
    void click(Point pixel, int button = 1) { drag(pixel, pixel, button); }
    void press(const std::string& keys);
    void type(const std::string& text);
    /// Changes the keyboard, as to "de".
    void set_layout(const std::string& layout);

    const std::filesystem::path folder;

private:
    void xdotool(const std::vector<std::string>& arguments);
    /// The report's frame number, found without parsing the rest.
    int frame() const;

    std::optional<Process> server_;
    std::optional<Process> program_;
    std::string display_;
};

}  // namespace wayfare::e2e
