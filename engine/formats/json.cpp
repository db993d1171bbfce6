#include "engine/formats/json.hpp"

namespace wayfare {
namespace {

/// Finds deep nesting before the parser has taken memory for it.
std::optional<std::size_t> too_deep_at(std::string_view text) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t offset = 0; offset < text.size(); ++offset) {
        const char letter = text[offset];
        if (letter == '"') {
            in_string = !in_string;
        } else if (in_string) {
            offset += letter == '\\';
        } else if (letter == '[' || letter == '{') {
            if (++depth > max_nesting) return offset;
        } else if (letter == ']' || letter == '}') {
            --depth;
        }
    }
    return std::nullopt;
}

}  // namespace

nlohmann::json parse_json(const Source& source) {
    const auto place_of = [&](std::size_t offset) {
        return source.line > 0 ? source : source.at_offset(offset);
    };
    if (const auto offset = too_deep_at(source.bytes)) place_of(*offset).fail_nesting();
    try {
        return nlohmann::json::parse(source.bytes);
    } catch (const nlohmann::json::parse_error& error) {
        const std::size_t offset = std::min(error.byte - 1, source.bytes.size());
        const auto rest = source.bytes.substr(offset);
        place_of(offset).fail(rest.empty()
                                  ? "the JSON stops short. Look for a missing bracket or quote"
                                  : "this is not valid JSON, at or just before " + in_quotes(rest));
    } catch (const nlohmann::json::out_of_range&) {
        source.fail("a number is too large");
    }
}

std::string json_line(const nlohmann::ordered_json& value) {
    return value.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
}

}  // namespace wayfare
