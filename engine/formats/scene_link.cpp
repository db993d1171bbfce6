#include "engine/formats/scene_link.hpp"

#include <algorithm>
#include <cstdint>

#include "engine/formats/base64.hpp"
#include "engine/formats/compression.hpp"
#include "engine/formats/fields.hpp"
#include "engine/formats/little_endian.hpp"

namespace wayfare {
namespace {

constexpr std::string_view link_start = "scene=";
/// Of the view and the `.wayfare` file, whose tiles and agents are still compressed.
constexpr std::size_t max_link_bytes = 2 << 20;

void describe_view(auto& io, auto& view) {
    io.required("name", view.name);
    io.required("x", view.centre.x);
    io.required("y", view.centre.y);
    io.within("level", view.level, 0, pathing::max_levels - 1);
    io.required("columns", view.columns);
    io.required("rows", view.rows);
    io.flag("tab", view.tab);
    io.flag("paused", view.paused);
    io.flag("speed", view.speed, 1.0);
    io.flag("show_costs", view.show_costs);
    io.flag("show_explored", view.show_explored, true);
    io.flag("selected", view.selected);
}

/// The name goes into titles, and into the names of files that the user saves.
std::string harmless_name(std::string name) {
    constexpr std::size_t longest = 100;
    const auto continues_letter = [](char byte) { return (byte & 0xc0) == 0x80; };
    std::size_t end = std::min(name.size(), longest);
    while (end > 0 && continues_letter(name[end])) --end;
    name.resize(end);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; },
        '-');
    return name.empty() ? LinkedView{}.name : name;
}

/// Keys that are not known are let pass, so that a later release can add some.
LinkedView read_view(const Source& line, const Scene& scene) {
    const nlohmann::json json = parse_json(line);
    fields::Reader reader(line, json);
    LinkedView view;
    describe_view(reader, view);
    view.name = harmless_name(view.name);
    const TileMap& map = scene.world.map;
    view.centre = {std::clamp<double>(view.centre.x, -0.5, map.width() - 0.5),
                   std::clamp<double>(view.centre.y, -0.5, map.height() - 0.5)};
    if (view.columns <= 0 || view.rows <= 0) line.fail("its view has no size");
    if (view.level >= map.levels()) line.fail("its view is of a level that the map lacks");
    for (const int agent : view.selected) {
        if (agent < 0 || agent >= std::ssize(scene.agents))
            line.fail("it selects an agent that the scene lacks");
    }
    return view;
}

std::string link_bytes(const Source& link) {
    constexpr std::string_view damaged =
        "it is cut short or damaged, as some mail and chat programs leave a long link. Ask for it "
        "again, or for the scene's file";
    if (link.bytes.size() > max_link_letters)
        link.fail(fmt::format("it is past the limit of {} letters", max_link_letters));
    if (!is_scene_link(link.bytes)) link.fail(damaged);
    std::string text(link.bytes.substr(link_start.size()));
    std::ranges::replace(text, '-', '+');
    std::ranges::replace(text, '_', '/');
    const std::string packed = decode_base64(text).value_or("");
    std::string_view rest = packed;
    if (rest.size() < sizeof(std::uint32_t)) link.fail(damaged);
    const auto size = take_little_endian<std::uint32_t>(rest);
    if (size > max_link_bytes) link.fail("it unpacks past the limit of 2 MiB");
    try {
        return unpack_zlib_or_gzip(link, rest, size);
    } catch (const FileError&) {
        link.fail(damaged);
    }
}

}  // namespace

bool is_scene_link(std::string_view fragment) {
    return fragment.starts_with(link_start);
}

// Base64 with the letters that an address takes as they are.
std::string packed_link(std::string_view bytes) {
    std::string packed;
    append_little_endian(packed, static_cast<std::uint32_t>(bytes.size()));
    std::string text = encode_base64(packed + pack_zlib_or_gzip(bytes, false));
    std::ranges::replace(text, '+', '-');
    std::ranges::replace(text, '/', '_');
    std::erase(text, '=');
    return std::string(link_start) + text;
}

std::string write_scene_link(const SceneLink& link) {
    const auto refuse = [](const std::string& cause) {
        throw FileError(fmt::format(
            "This scene is too large for a link: {}. Save it, and send the file.", cause));
    };
    if (const auto cause = excess_of(link.scene, link_limits)) refuse(*cause);
    fields::Writer view;
    describe_view(view, link.view);
    const std::string bytes = view.line() + write_native(link.scene);
    if (bytes.size() > max_link_bytes) refuse("it is past the limit of 2 MiB");
    std::string text = packed_link(bytes);
    if (text.size() > max_link_letters) {
        refuse(
            fmt::format("it needs {} letters, and the limit is {}", text.size(), max_link_letters));
    }
    return text;
}

SceneLink read_scene_link(std::string_view fragment) {
    const Source link{"The link", fragment};
    const std::string bytes = link_bytes(link);
    const std::size_t line_end = bytes.find('\n');
    if (line_end == std::string::npos) link.fail("it holds no scene");
    const std::string_view all = bytes;
    OpenedScene opened = read_native_within({link.file, all.substr(line_end + 1)}, link_limits);
    if (opened.base) link.fail("it names a level's file, which a link may not do");
    LinkedView view = read_view({link.file, all.substr(0, line_end)}, opened.scene);
    return {std::move(opened.scene), std::move(view)};
}

}  // namespace wayfare
