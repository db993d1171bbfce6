// A JSON library would write the whole level anew, with each tile on a line of its own. So the
// text is cut and patched, and a designer's diff shows only the edits.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/formats/tiled/map.hpp"
#include "engine/formats/tiled/splice.hpp"

namespace wayfare::tiled {
namespace {

/// The elements of a valid list, or the keys and values of a valid object in turn.
std::vector<std::string_view> parts_of(std::string_view text) {
    std::vector<std::string_view> parts;
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0, start = 1; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') in_string = !in_string;
        if (in_string) {
            at += letter == '\\';
            continue;
        }
        depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
        if (depth > 1 || (depth == 1 && letter != ',' && letter != ':')) continue;
        const std::string_view part = trimmed(text.substr(start, at - std::min(at, start)));
        if (!part.empty()) parts.push_back(part);
        start = at + 1;
    }
    return parts;
}

/// The text of an object's member; empty if it has none.
std::string_view member_of(std::string_view object, std::string_view key) {
    if (!object.starts_with('{')) return {};
    const std::vector<std::string_view> parts = parts_of(object);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        if (parts[i].substr(1, parts[i].size() - 2) == key) return parts[i + 1];
    }
    return {};
}

bool holds_edits(std::string_view layer) {
    const auto listed = parts_of(member_of(layer, "properties"));
    return std::ranges::any_of(listed, [](std::string_view property) {
        return member_of(property, "name") == fmt::format("\"{}\"", edits_key) &&
               member_of(property, "value") == fmt::format("\"{}\"", edits_value);
    });
}

class JsonSplicer {
public:
    JsonSplicer(std::string_view text, const Splice& splice)
        : text_(text), root_(trimmed(without_byte_order_mark(text))), splice_(splice) {}

    std::string spliced() {
        const std::string_view layers = member_of(root_, "layers");
        const std::vector<bool> dropped = find_edits(layers);
        change_list(layers, dropped, splice_.has_layer ? new_layer() : "");
        change_tilesets();

        std::ranges::sort(changes_, {}, [](const Change& change) { return change.old.data(); });
        std::string text;
        const char* done = text_.data();
        for (const auto& [old, fresh] : changes_) {
            text.append(done, old.data()).append(fresh);
            done = old.data() + old.size();
        }
        return text.append(done, text_.data() + text_.size());
    }

private:
    struct Change {
        std::string_view old;
        std::string fresh;
    };

    /// Says which of some layers are edits, and takes out those in groups among them.
    std::vector<bool> find_edits(std::string_view layers) {
        std::vector<bool> found;
        for (const std::string_view layer : parts_of(layers)) {
            const auto id = parse_whole_number(member_of(layer, "id")).value_or(0) % (1 << 30);
            highest_id_ = std::max(highest_id_, id);
            const std::string_view inner = member_of(layer, "layers");
            found.push_back(!inner.starts_with('[') && holds_edits(layer));
            if (found.back()) edits_id_ = id;
            if (inner.starts_with('[')) change_list(inner, find_edits(inner), "");
        }
        return found;
    }

    void change_list(std::string_view list, const std::vector<bool>& dropped,
                     const std::string& added) {
        const std::vector<std::string_view> parts = parts_of(list);
        const char* end = list.data() + 1;
        bool any_kept = false;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            // An element goes with the comma before it, and the first that stays loses its own.
            const char* const part_end = parts[i].data() + parts[i].size();
            if (dropped[i]) changes_.push_back({{end, part_end}, ""});
            if (!dropped[i] && !any_kept && i > 0) changes_.push_back({{end, parts[i].data()}, ""});
            any_kept |= !dropped[i];
            end = part_end;
        }
        if (!added.empty()) changes_.push_back({{end, end}, (any_kept ? ",\n" : "") + added});
    }

    void change_tilesets() {
        const std::string added = splice_.tileset == nullptr
                                      ? ""
                                      : std::string(trimmed(json_line(splice_.tileset->as_json())));
        const std::string_view tilesets = member_of(root_, "tilesets");
        if (tilesets.starts_with('[')) {
            std::vector<bool> dropped(parts_of(tilesets).size());
            for (const std::size_t place : splice_.old_tilesets) dropped.at(place) = true;
            change_list(tilesets, dropped, added);
        } else if (!added.empty()) {
            changes_.push_back(
                {root_.substr(root_.size() - 1, 0), ",\n\"tilesets\": [" + added + ']'});
        }
    }

    std::int64_t layer_id() {
        if (edits_id_ != 0) return edits_id_;
        const std::string_view next = member_of(root_, "nextlayerid");
        const std::int64_t id =
            std::max(highest_id_ + 1, parse_whole_number(next).value_or(0) % (1 << 30));
        if (!next.empty()) changes_.push_back({next, std::to_string(id + 1)});
        return id;
    }

    std::string new_layer() {
        std::vector<std::string> chunks;
        for (const auto& [area, cells] : splice_.chunks) {
            if (!splice_.in_chunks) break;
            chunks.push_back(
                fmt::format(R"({{"x": {}, "y": {}, "width": {}, "height": {}, "data": [{}]}})",
                            area.x, area.y, area.width, area.height, rows_of(cells, area.width)));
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

    std::string_view text_;
    std::string_view root_;
    const Splice& splice_;
    std::vector<Change> changes_;
    std::int64_t highest_id_ = 0;
    std::int64_t edits_id_ = 0;
};

}  // namespace

std::string splice_json(const Source& level, const Splice& splice) {
    if (!member_of(trimmed(without_byte_order_mark(level.bytes)), "layers").starts_with('[')) {
        level.fail("its \"layers\" are not written as Tiled writes them. Save it in Tiled first");
    }
    return JsonSplicer(level.bytes, splice).spliced();
}

}  // namespace wayfare::tiled
