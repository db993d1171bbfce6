#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"

namespace wayfare::cli {
namespace {

int write_map(Scene scene, const Arguments& arguments, const Console& console) {
    scene.settings = settings_for(scene, arguments);
    const std::vector<std::string> notes = save_map(scene, arguments, console);
    const TileMap& map = scene.world.map;
    if (arguments.json) {
        console.write(json_line({{"file", arguments.output->string()},
                                 {"width", map.width()},
                                 {"height", map.height()},
                                 {"towns", Places(map.extent())(scene.world.towns)},
                                 {"notes", notes}}));
    } else {
        console.print("Wrote {}: {} x {} tiles.\n", arguments.output->string(), map.width(),
                      map.height());
    }
    return done;
}

}  // namespace

int run_generate(const Arguments& arguments, const Console& console) {
    const auto [landscape, size] = arguments.generate;
    return write_map({generate(landscape, size.x, size.y, arguments.seed)}, arguments, console);
}

int run_convert(const Arguments& arguments, const Console& console) {
    return write_map(open_map(*arguments.file, arguments, console), arguments, console);
}

}  // namespace wayfare::cli
