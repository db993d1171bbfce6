#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/formats/tiled/json_text.hpp"
#include "engine/formats/tiled/map.hpp"
#include "engine/formats/tiled/splice.hpp"

namespace wayfare::tiled {
namespace {

bool holds_edits(std::string_view layer) {
    const auto listed = parts_of(member_of(layer, "properties"));
    return std::ranges::any_of(listed, [](std::string_view property) {
        return member_of(property, "name") == fmt::format("\"{}\"", edits_key) &&
               member_of(property, "value") == fmt::format("\"{}\"", edits_value);
    });
}

class JsonSplicer {
public:
    JsonSplicer(const Source& level, const Splice& splice)
        : patch_(level.bytes), root_(json_root_of(level)), splice_(splice) {}

    std::string spliced() {
        const std::string_view layers = member_of(root_, "layers");
        const std::vector<bool> dropped = find_edits(layers);
        change_list(patch_, layers, dropped, splice_.has_layer ? new_layer() : "");
        change_tilesets();
        return patch_.patched();
    }

private:
    /// Says which of some layers are edits, and takes out those in groups among them.
    std::vector<bool> find_edits(std::string_view layers) {
        std::vector<bool> found;
        for (const std::string_view layer : parts_of(layers)) {
            const auto id = parse_whole_number(member_of(layer, "id")).value_or(0) % (1 << 30);
            highest_id_ = std::max(highest_id_, id);
            const std::string_view inner = member_of(layer, "layers");
            found.push_back(!inner.starts_with('[') && holds_edits(layer));
            if (found.back()) edits_id_ = id;
            if (inner.starts_with('[')) change_list(patch_, inner, find_edits(inner), "");
        }
        return found;
    }

    void change_tilesets() {
        const std::string added = splice_.tileset == nullptr
                                      ? ""
                                      : std::string(trimmed(json_line(splice_.tileset->as_json())));
        const std::string_view tilesets = member_of(root_, "tilesets");
        if (tilesets.starts_with('[')) {
            std::vector<bool> dropped(parts_of(tilesets).size());
            for (const std::size_t place : splice_.old_tilesets) dropped.at(place) = true;
            change_list(patch_, tilesets, dropped, added);
        } else if (!added.empty()) {
            patch_.replace(root_.substr(root_.size() - 1, 0), ",\n\"tilesets\": [" + added + ']');
        }
    }

    std::int64_t layer_id() {
        if (edits_id_ != 0) return edits_id_;
        const std::string_view next = member_of(root_, "nextlayerid");
        const std::int64_t id =
            std::max(highest_id_ + 1, parse_whole_number(next).value_or(0) % (1 << 30));
        if (!next.empty()) patch_.replace(next, std::to_string(id + 1));
        return id;
    }

    std::string new_layer() {
        std::vector<std::string> chunks;
        for (const auto& [area, cells] : splice_.chunks) {
            if (!splice_.in_chunks) break;
            chunks.push_back(json_chunk(area, '[' + rows_of(cells, area.width) + ']'));
        }
        const std::string tiles =
            splice_.in_chunks
                ? fmt::format(R"("chunks": [{}])", fmt::join(chunks, ", "))
                : fmt::format(R"("data": [{}])", rows_of(splice_.chunks[0].cells, splice_.size.x));
        return fmt::format(
            R"({{"type": "tilelayer", "id": {}, "name": "{}", "visible": true, "opacity": {},
"properties": {},
"x": 0, "y": 0, "width": {}, "height": {}, {}}})",
            layer_id(), Splice::layer_name, Splice::opacity,
            trimmed(json_line(properties_as_json(splice_.properties))), splice_.size.x,
            splice_.size.y, tiles);
    }

    TextPatch patch_;
    std::string_view root_;
    const Splice& splice_;
    std::int64_t highest_id_ = 0;
    std::int64_t edits_id_ = 0;
};

}  // namespace

std::string json_chunk(Rect area, std::string_view data) {
    return fmt::format(R"({{"x": {}, "y": {}, "width": {}, "height": {}, "data": {}}})", area.x,
                       area.y, area.width, area.height, data);
}

std::string splice_json(const Source& level, const Splice& splice) {
    return JsonSplicer(level, splice).spliced();
}

}  // namespace wayfare::tiled
