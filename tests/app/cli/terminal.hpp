#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "app/cli/command_line.hpp"
#include "engine/formats/source.hpp"
#include "tests/engine/formats/folder.hpp"

namespace wayfare::cli {

/// Runs command lines in a folder of the test's own.
class Terminal : public InFolder {
protected:
    Terminal() { std::filesystem::current_path(folder); }
    ~Terminal() override { std::filesystem::current_path(previous_); }

    /// Writes map.csv from a map drawn with digits and '#', whose rows are split by '/'.
    void draw_map(std::string_view rows) const {
        std::string table;
        for (const char tile : rows)
            table += tile == '/' ? std::string("\n") : std::string{tile, ','};
        write("map.csv", table);
    }

    int run(std::string_view line) {
        const auto words = words_of(line);
        std::ostringstream out_stream;
        std::ostringstream err_stream;
        const int status =
            run_command_line({words.begin(), words.end()}, {out_stream, err_stream, screen},
                             [&](const WindowOptions& options) {
                                 window = options;
                                 return done;
                             });
        out = out_stream.str();
        err = err_stream.str();
        return status;
    }

    nlohmann::json answer(const std::string& line, int status = done) {
        EXPECT_EQ(run(line + " --json"), status) << line << '\n' << err;
        return nlohmann::json::parse(out);
    }

    double cost(const std::string& line) { return answer(line)["cost"].get<double>(); }

    /// The message for a line that must be refused.
    std::string complaint(const std::string& line) {
        EXPECT_EQ(run(line), refused) << line;
        EXPECT_EQ(out, "");
        return err;
    }

    Screen screen;
    std::string out;
    std::string err;
    std::optional<WindowOptions> window;

private:
    std::filesystem::path previous_ = std::filesystem::current_path();
};

}  // namespace wayfare::cli
