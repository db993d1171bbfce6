// The program's side of the page. The other side is the JavaScript in page/, whose `host` object
// this calls, and which calls the functions at the end of this file.

#include <SDL.h>
#include <emscripten.h>
#include <wasm_simd128.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <map>
#include <utility>

#include "app/platform/platform.hpp"

// clang-format off
EM_JS_DEPS(host, "$UTF8ToString,$stringToNewUTF8");
EM_JS(int, host_width, (), { return Module.canvas.width; });
EM_JS(int, host_height, (), { return Module.canvas.height; });
EM_JS(void, host_show, (const void* rgba, int x, int y, int width, int height), {
    Module.host.show(new Uint8ClampedArray(HEAPU8.buffer, rgba, 4 * width * height), x, y, width);
});
EM_JS(char*, host_settings_folder, (), { return stringToNewUTF8(Module.host.settingsFolder); });
EM_JS(void, host_copy, (const char* text), { Module.host.copy(UTF8ToString(text)); });
EM_JS(void, host_choose, (bool folder), { Module.host.choose(!!folder); });
EM_JS(char*, host_fragment, (), { return stringToNewUTF8(Module.host.fragment()); });
EM_JS(char*, host_set_fragment, (const char* text), {
    return stringToNewUTF8(Module.host.setFragment(UTF8ToString(text)));
});
EM_JS(void, host_fail, (const char* cause), { Module.host.fail(UTF8ToString(cause)); });
// clang-format on

namespace wayfare::platform {
namespace {

namespace fs = std::filesystem;

std::string take_text(char* from_host) {
    const std::unique_ptr<char, void (*)(void*)> owned(from_host, std::free);
    return owned.get();
}

/// From a canvas's order of bytes to the browser's.
void convert(const Rgb* from, int count, std::uint32_t* to) {
    int at = 0;
    for (; at + 4 <= count; at += 4) {
        wasm_v128_store(to + at,
                        wasm_i8x16_shuffle(wasm_v128_load(from + at), wasm_i8x16_splat(-1), 2, 1, 0,
                                           16, 6, 5, 4, 16, 10, 9, 8, 16, 14, 13, 12, 16));
    }
    for (; at < count; ++at) to[at] = __builtin_bswap32(from[at] << 8 | 0xff);
}

/// SDL's own way converts every pixel of every frame in JavaScript. This converts only those that
/// changed, in bands that are still in the cache when the browser reads them.
void show(const Canvas& canvas, Rect area) {
    constexpr int band_height = 48;
    static std::vector<std::uint32_t> band;
    band.resize(canvas.width() * band_height);
    for (int top = area.y; top < area.bottom(); top += band_height) {
        const int rows = std::min(band_height, area.bottom() - top);
        for (int row = 0; row < rows; ++row)
            convert(canvas.row(top + row) + area.x, area.width, &band[row * area.width]);
        host_show(band.data(), area.x, top, area.width, rows);
    }
}

/// Has an idle window draw all of itself again.
void wake() {
    SDL_Event event{.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}};
    SDL_PushEvent(&event);
}

struct BrowserPage : Page {
    fs::path files_folder() const override { return "/files"; }
    fs::path downloads_folder() const override { return "/downloads"; }

    void choose(Pick pick, UseFiles use) override {
        use_chosen = std::move(use);
        host_choose(pick == Pick::folder);
    }

    std::string fragment() const override { return take_text(host_fragment()); }
    std::string set_fragment(const std::string& text) override {
        return take_text(host_set_fragment(text.c_str()));
    }

    UseFiles use_chosen;
    std::vector<fs::path> arrived;  ///< The files of one drop or one choice.
};

BrowserPage the_page;
std::unique_ptr<Program> running;

/// Calls `use` with the program, if that is running. An exception ends it, as on a desktop, but
/// here the page must say so.
void with_program(auto use) {
    if (!running) return;
    const auto fail = [](const char* cause) {
        emscripten_cancel_main_loop();
        // It is not destroyed, which could only fail again.
        std::ignore = running.release();
        host_fail(cause);
    };
    try {
        use(*running);
    } catch (const std::bad_alloc&) {
        fail("There is not enough memory. Try a smaller map or fewer agents.");
    } catch (const std::exception& error) {
        fail(error.what());
    }
}

bool is_paced = true;

void at_animation_frame() {
    // A fast screen would have it draw, in software, twice as often as anything moves.
    constexpr double least_ms_apart = 9.5;
    static double last_ms = 0;
    const double now_ms = emscripten_get_now();
    if (is_paced && now_ms - last_ms < least_ms_apart) return;
    last_ms = now_ms;
    with_program([](Program& program) {
        if (program.step()) return;
        emscripten_cancel_main_loop();
        running.reset();
    });
}

}  // namespace

// A map of this size takes half of the memory that a page can have, once a crowd is on it.
Limits limits() {
    return {.new_map_side = 4096, .debugger_memory = std::size_t{64} << 20};
}

// Threads need headers that a plain static host does not send.
std::launch background() {
    return std::launch::deferred;
}

fs::path assets_folder() {
    return "/share/wayfare";
}

std::optional<fs::path> settings_folder() {
    const fs::path folder = take_text(host_settings_folder());
    return folder.empty() ? std::nullopt : std::optional(folder);
}

std::optional<Display> display() {
    return Display{.size_in_pixels =
                       [] {
                           return Point{host_width(), host_height()};
                       },
                   .show = show};
}

// page/keys.js keeps the browser's keys from SDL.
std::string keys_for(const std::string& usual) {
    static const std::map<std::string, std::string> others{
        {"Ctrl+N", "Shift+N"}, {"Ctrl+R", "Shift+E"}, {"Ctrl+Shift+R", "Shift+Q"}};
    if (others.contains(usual)) return others.at(usual);
    constexpr std::string_view control = "Ctrl+";
    const bool chooses_tab = usual.starts_with(control) && SDL_isdigit(usual[control.size()]) != 0;
    return chooses_tab ? "Shift+" + usual.substr(control.size()) : usual;
}

void copy_text(const std::string& text) {
    SDL_SetClipboardText(text.c_str());  // It reaches only the window's own fields.
    host_copy(text.c_str());
}

Page* page() {
    return &the_page;
}

void run(std::unique_ptr<Program> program, bool paced) {
    running = std::move(program);
    is_paced = paced;
    emscripten_set_main_loop(at_animation_frame, 0, false);
}

bool wait_for_event() {
    return SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_TRUE;
}

extern "C" {

EMSCRIPTEN_KEEPALIVE void page_wake() {
    wake();
}

EMSCRIPTEN_KEEPALIVE void page_add_file(const char* file) {
    the_page.arrived.emplace_back(file);
}

EMSCRIPTEN_KEEPALIVE void page_drop_files() {
    for (const fs::path& file : std::exchange(the_page.arrived, {})) {
        SDL_Event event{.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(file.c_str())}};
        SDL_PushEvent(&event);
    }
}

EMSCRIPTEN_KEEPALIVE void page_choose_files() {
    const std::vector<fs::path> files = std::exchange(the_page.arrived, {});
    with_program([&](Program& /*program*/) {
        if (const auto use = std::exchange(the_page.use_chosen, {})) use(files);
    });
    wake();
}

EMSCRIPTEN_KEEPALIVE void page_keep_preferences() {
    with_program([](Program& program) { program.keep_preferences(); });
}

EMSCRIPTEN_KEEPALIVE void page_keep_work() {
    with_program([](Program& program) { program.keep_work(); });
}

EMSCRIPTEN_KEEPALIVE bool page_is_on_map(float x, float y) {
    return running && running->is_on_map({x, y});
}

EMSCRIPTEN_KEEPALIVE void page_pinch(float from_x, float from_y, float to_x, float to_y,
                                     double magnification) {
    with_program([&](Program& program) {
        program.pinch({from_x, from_y}, {to_x, to_y}, magnification);
    });
}

EMSCRIPTEN_KEEPALIVE void page_scroll(float down) {
    with_program([&](Program& program) { program.scroll(down); });
}

EMSCRIPTEN_KEEPALIVE void page_warn(const char* text) {
    with_program([&](Program& program) { program.warn(text); });
}

}  // extern "C"

}  // namespace wayfare::platform
