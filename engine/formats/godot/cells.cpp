#include "engine/formats/godot/cells.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "engine/formats/base64.hpp"
#include "engine/formats/little_endian.hpp"

namespace wayfare::godot {
namespace {

[[noreturn]] void refuse_cells(Value data, std::string_view fault) {
    data.place().fail(
        fmt::format("the layer's tiles are damaged: {}. Restore the file, or save it again from "
                    "Godot",
                    fault));
}

/// Godot writes bytes as numbers, or in base64 when there are many.
std::string bytes_in(Value data) {
    const bool of_bytes = data.is("PackedByteArray");
    if (!of_bytes && !data.is("PackedInt32Array")) refuse_cells(data, "they are no packed array");
    std::string bytes;
    data.for_each_item([&](Value item) {
        if (of_bytes && item.is_text()) {
            const std::optional<std::string> decoded = decode_base64(item.text());
            if (!decoded) refuse_cells(data, "they are not valid base64");
            bytes += *decoded;
            return;
        }
        const std::optional<std::int64_t> number = parse_whole_number(item.written());
        if (!number) refuse_cells(data, in_quotes(item.written()) + " is no whole number");
        of_bytes ? append_little_endian(bytes, static_cast<std::uint8_t>(*number))
                 : append_little_endian(bytes, static_cast<std::uint32_t>(*number));
    });
    return bytes;
}

}  // namespace

std::vector<StoredCell> cells_in(Value data) {
    constexpr std::size_t cell_size = 12;
    constexpr int erased = 0xFFFF;
    if (!data) return {};
    const std::string bytes = bytes_in(data);
    std::string_view rest = bytes;
    const auto take = [&]() -> int { return take_little_endian<std::uint16_t>(rest); };
    if (data.is("PackedByteArray") && rest.size() >= 2) {
        if (const int version = take(); version != 0) {
            data.place().fail(fmt::format(
                "the layer's tiles are in version {} of Godot's format, and only version 0 is "
                "known. Look for a newer Wayfare",
                version));
        }
    }
    if (rest.size() % cell_size != 0) refuse_cells(data, "the last one is cut short");
    std::vector<StoredCell> cells;
    cells.reserve(rest.size() / cell_size);
    while (!rest.empty()) {
        const StoredCell cell{
            {static_cast<std::int16_t>(take()), static_cast<std::int16_t>(take())},
            {take(), take(), take(), take()}};
        if (cell.tile.source != erased) cells.push_back(cell);
    }
    return cells;
}

}  // namespace wayfare::godot
