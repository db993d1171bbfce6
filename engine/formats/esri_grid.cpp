#include "engine/formats/esri_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/formats/cell_values.hpp"
#include "engine/formats/table.hpp"

namespace wayfare {
namespace {

constexpr int usual_no_data = -9999;

bool is_esri_key(std::string_view word) {
    constexpr auto keys =
        std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter",
                                         "yllcenter", "cellsize", "dx", "dy", "nodata_value"});
    return word.size() < 16 && std::ranges::count(keys, lower_case(word)) > 0;
}

/// Walks a grid's words. Its rows may be broken over lines anywhere.
class EsriWords : public Lines {
public:
    /// Skips any title above the header.
    explicit EsriWords(const Source& source) : Lines(source) {
        constexpr int longest_title = 10;
        while (const auto text = next()) {
            const auto words = words_of(*text);
            if (words.size() == 2 && is_esri_key(words[0])) left_ = *text;
            if (!left_.empty() || line > longest_title) break;
        }
    }

    bool has_header() const { return !left_.empty(); }

    /// Empty at the end of the file.
    std::string_view next_word() {
        left_ = trimmed(left_);
        if (left_.empty()) left_ = trimmed(next().value_or(""));
        const auto end = std::ranges::find_if(left_, [](char c) { return c == ' ' || c == '\t'; });
        const std::string_view word(left_.begin(), end);
        left_.remove_prefix(word.size());
        return word;
    }

private:
    std::string_view left_;
};

/// The header's value for a cell without data.
struct NoData {
    std::optional<double> number = usual_no_data;
    std::string word{};  ///< In lower case.

    /// Programs write it with other digits or letters than the cells', as for a float's lowest.
    bool is_in(std::string_view cell) const {
        const std::optional<double> value = parse_number(cell);
        if (value) return number && std::abs(*value - *number) <= std::abs(*number) * 1e-6;
        const std::string lower = lower_case(cell);
        return lower == word || (lower.starts_with("-inf") && word.starts_with("-inf"));
    }
};

}  // namespace

bool is_esri_grid(const Source& source) {
    return EsriWords({source.file, source.bytes.substr(0, 1024)}).has_header();
}

OpenedScene read_esri_grid(const Source& source, const OpenOptions& options) {
    EsriWords words(source);
    if (!words.has_header()) source.fail("an ESRI grid starts with \"ncols\" and \"nrows\"");
    std::optional<int> width;
    std::optional<int> height;
    NoData no_data;
    std::string_view word = words.next_word();
    for (; is_esri_key(word); word = words.next_word()) {
        const std::string key = lower_case(word);
        const std::string_view value = words.next_word();
        if (key == "ncols") width = words.whole_number(value, key);
        if (key == "nrows") height = words.whole_number(value, key);
        if (key == "nodata_value") no_data = {parse_number(value), lower_case(value)};
    }
    if (!width || !height) words.fail("the header needs both \"ncols\" and \"nrows\"");
    source.check_map_size(*width, *height);
    const auto refuse_count = [&](std::string_view amount) {
        words.fail(fmt::format("the grid has {} values than the {} x {} that its header gives",
                               amount, *width, *height));
    };
    if (std::ssize(source.bytes) < 2 * *width * *height) refuse_count("fewer");

    CellValues values(options.values);
    TileMap map(*width, *height);
    for (int y = 0; y < *height; ++y) {
        report_row(options, y, *height);
        for (int x = 0; x < *width; ++x, word = words.next_word()) {
            if (word.empty()) refuse_count("fewer");
            const bool is_missing = no_data.is_in(word);
            map.set({x, y}, tile_costing(is_missing ? values.no_data(words)
                                                    : values.cost_in(word, words, x)));
        }
    }
    if (!word.empty()) refuse_count("more");
    OpenedScene opened{{world_from_costs(std::move(map))}};
    values.report(opened.notes);
    return opened;
}

std::string write_esri_grid(const World& world) {
    return fmt::format(
               "ncols {}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value {}\n",
               world.map.width(), world.map.height(), usual_no_data) +
           write_table(world, ' ', std::to_string(usual_no_data));
}

}  // namespace wayfare
