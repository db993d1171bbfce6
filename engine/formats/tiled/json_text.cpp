#include "engine/formats/tiled/json_text.hpp"

#include <algorithm>

namespace wayfare::tiled {

std::string_view json_root_of(const Source& level) {
    const std::string_view root = trimmed(without_byte_order_mark(level.bytes));
    if (member_of(root, "layers").starts_with('[')) return root;
    level.fail("its \"layers\" are not written as Tiled writes them. Save it in Tiled first");
}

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

std::string_view member_of(std::string_view object, std::string_view key) {
    if (!object.starts_with('{')) return {};
    const std::vector<std::string_view> parts = parts_of(object);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        if (parts[i].substr(1, parts[i].size() - 2) == key) return parts[i + 1];
    }
    return {};
}

void change_list(TextPatch& patch, std::string_view list, const std::vector<bool>& dropped,
                 const std::string& added) {
    const std::vector<std::string_view> parts = parts_of(list);
    const char* end = list.data() + 1;
    bool any_kept = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        // An element goes with the comma before it, and the first that stays loses its own.
        const char* const part_end = parts[i].data() + parts[i].size();
        if (dropped[i]) patch.replace({end, part_end}, "");
        if (!dropped[i] && !any_kept && i > 0) patch.replace({end, parts[i].data()}, "");
        any_kept |= !dropped[i];
        end = part_end;
    }
    if (!added.empty()) patch.replace({end, end}, (any_kept ? ",\n" : "") + added);
}

}  // namespace wayfare::tiled
