// Writes a Tiled level of 1000 x 1000 tiles with five layers, and times opening and drawing it.
// The level stays in the folder that the argument names, to be timed in the window too.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <chrono>
#include <cmath>
#include <functional>

#include "engine/formats/disk.hpp"
#include "engine/formats/files.hpp"
#include "engine/formats/images/image.hpp"
#include "engine/gfx/terrain/terrain_layer.hpp"
#include "engine/sim/simulation.hpp"
#include "engine/world/random.hpp"

namespace wayfare {
namespace {

constexpr int side = 1000;
constexpr int tile_pixels = 16;
constexpr int columns = 32;
constexpr int tiles_a_layer = 200;
constexpr Rect viewport{0, 0, 1120, 800};  // That of a window of the default size.

struct LayerPlan {
    const char* name;
    int percent_filled;
    double opacity = 1;
};

constexpr auto layers = std::to_array<LayerPlan>(
    {{"Ground", 100}, {"Details", 60}, {"Collision", 15}, {"Shadows", 30, 0.5}, {"Roofs", 20}});

/// The ground's tiles are opaque. The others are discs with soft edges, which have to be blended.
Image tileset_image() {
    Image image{columns * tile_pixels, columns * tile_pixels};
    Random random(1);
    for_each_tile({0, 0, image.width, image.height}, [&](Point pixel) {
        const int tile = pixel.y / tile_pixels * columns + pixel.x / tile_pixels;
        for (int part = 0; part < 3; ++part) {
            image.rgba.push_back(scramble(3 * tile + part) % 200 + random.below(50));
        }
        const double reach = std::hypot(pixel.x % tile_pixels - 7.5, pixel.y % tile_pixels - 7.5);
        const double alpha = tile < tiles_a_layer ? 1 : std::clamp((8 - reach) / 2, 0.0, 1.0);
        image.rgba.push_back(static_cast<std::uint8_t>(255 * alpha));
    });
    return image;
}

std::string level_text() {
    std::string text = fmt::format(
        R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="{1}" tileheight="{1}">
<tileset firstgid="1" name="art" tilewidth="{1}" tileheight="{1}"><image source="art.png"/></tileset>
)",
        side, tile_pixels);
    Random random(2);
    for (int first_id = 1; const LayerPlan& layer : layers) {
        std::vector<int> ids(std::size_t{side} * side);
        for (int& id : ids) {
            if (random.below(100) < layer.percent_filled)
                id = first_id + random.below(tiles_a_layer);
        }
        text += fmt::format(
            R"(<layer name="{0}" width="{1}" height="{1}" opacity="{2}"><data encoding="csv">{3}</data></layer>
)",
            layer.name, side, layer.opacity, fmt::join(ids, ","));
        first_id += tiles_a_layer;
    }
    return text + "</map>\n";
}

double ms_for(const std::function<void()>& job) {
    const auto began = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - began)
        .count();
}

/// Prints the times of the frames that `draw` makes, given each one's number.
void time_frames(std::string_view name, const std::function<void(int)>& draw) {
    constexpr int frames = 240;
    Histogram microseconds;
    for (int frame = 0; frame < frames; ++frame) {
        microseconds.add(std::llround(1000 * ms_for([&] { draw(frame); })));
    }
    fmt::print("| {} | {:.1f} | {:.1f} |\n", name, microseconds.percentile(0.5) / 1000.0,
               microseconds.percentile(0.99) / 1000.0);
}

void run(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "large.tmx";
    create_directories(folder);
    save_png(folder / "art.png", tileset_image());
    save_file(file, level_text());

    OpenedScene opened;
    const double reading = ms_for([&] { opened = open_scene(file); });
    const double preparing = ms_for([&] { const Simulation simulation(opened.scene, 0); });
    const World& world = opened.scene.world;
    Canvas canvas(viewport.width, viewport.height);
    Camera camera{viewport};
    camera.fit(world.map.bounds());
    ArtPainter art(opened.level->art, world.map.bounds());
    TerrainLayer layer;
    layer.show({&art, &opened.level->unedited, true});
    const double drawing = ms_for([&] { layer.draw(canvas, camera, world); });
    fmt::print("{} opens in {:.0f} ms: {:.0f} to read, {:.0f} for agents, {:.0f} to draw first.\n",
               file.string(), reading + preparing + drawing, reading, preparing, drawing);

    fmt::print("\n| Art with walls over it | p50, ms | p99 |\n| --- | ---: | ---: |\n");
    for (const double zoom : {1, 4, 8, 16, 48}) {
        camera.centre = {side / 2.0, side / 2.0};
        camera.zoom = zoom;
        time_frames(fmt::format("panning at {} pixels a tile", zoom), [&](int frame) {
            camera.pan(frame / 20 % 2 == 0 ? Spot{12, 8} : Spot{-12, -8});
            layer.draw(canvas, camera, world);
        });
        time_frames(fmt::format("zooming from {} to {}", zoom, 2 * zoom), [&](int frame) {
            camera.zoom = zoom * (1 + frame % 40 / 40.0);
            layer.draw(canvas, camera, world);
        });
    }
}

}  // namespace
}  // namespace wayfare

int main(int count, char** arguments) {
    try {
        wayfare::run(count > 1 ? arguments[1] : "build/level");
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
