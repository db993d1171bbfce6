#include <string>
#include <utility>
#include <vector>

#include "app/cli/answer.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "engine/formats/base_level.hpp"

namespace wayfare::cli {
namespace {

int write_map(OpenedScene opened, const Arguments& arguments, const Console& console) {
    Scene& scene = opened.scene;
    scene.settings = settings_for(scene, arguments);
    const std::vector<std::string> notes = save_map(opened, arguments, console);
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
    check_outputs({{"OUT", arguments.output, check_map_name}});
    const auto [landscape, size] = arguments.generate;
    return write_map({{generate(landscape, size.x, size.y, arguments.seed)}}, arguments, console);
}

int run_convert(const Arguments& arguments, const Console& console) {
    check_outputs({{"OUT", arguments.output, check_map_name}});
    return write_map(open_map(*arguments.file, arguments, console), arguments, console);
}

int run_write_back(const Arguments& arguments, const Console& console) {
    OpenedScene opened = open_map(*arguments.file, arguments, console);
    if (!opened.base) {
        Source{*arguments.file}.fail(
            "this scene stands on no level. Name the one to write into with --level-file FILE");
    }
    const std::vector<std::string> notes =
        write_into_level(std::move(opened.scene), *opened.base, arguments.collision);
    for (const std::string& note : notes) console.note(note);
    const std::string level = opened.base->origin.file.string();
    if (arguments.json) {
        console.write(json_line({{"file", level}, {"notes", notes}}));
    } else {
        console.print("Wrote into {}.\n", level);
    }
    return done;
}

}  // namespace wayfare::cli
