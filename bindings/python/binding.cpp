#include "bindings/python/binding.hpp"

#include <array>
#include <cmath>
#include <limits>

namespace wayfare::python {
namespace {

/// x, y and level.
using Coordinates = std::array<double, 3>;

Coordinates coordinates_from(std::span<const double> given) {
    if (given.size() != 2 && given.size() != 3)
        throw py::value_error("a place is (x, y) or (x, y, level)");
    return {given[0], given[1], given.size() == 3 ? given[2] : 0};
}

Coordinates coordinates_of(py::handle place) {
    return coordinates_from(converted(place, [](py::handle number) {
        return static_cast<double>(py::float_(py::reinterpret_borrow<py::object>(number)));
    }));
}

/// An array is read directly. In a list, some places may have a level and others none.
std::vector<Coordinates> all_coordinates_of(py::handle places) {
    if (!py::isinstance<py::array>(places)) return converted(places, coordinates_of);
    const Numbers rows(py::reinterpret_borrow<py::object>(places));
    if (rows.ndim() != 2 && rows.size() > 0)
        throw py::value_error("an array of places needs a row for each");
    std::vector<Coordinates> all;
    for (py::ssize_t first = 0; first < rows.size(); first += rows.shape(1))
        all.push_back(coordinates_from({rows.data() + first, std::size_t(rows.shape(1))}));
    return all;
}

Point tile_holding(const Grid& grid, Coordinates at) {
    const Extent map = grid.extent();
    const auto [x, y, level] = at;
    if (x >= -0.5 && x < map.width - 0.5 && y >= -0.5 && y < map.height - 0.5 && level >= 0 &&
        level < map.levels && level == std::floor(level)) {
        const auto nearest = [](double number) {
            return static_cast<int>(std::floor(number + 0.5));
        };
        return Place{std::min(nearest(x), map.width - 1), std::min(nearest(y), map.height - 1),
                     nearest(level)};
    }
    throw py::value_error(py::str("({:g}, {:g}) on level {:g} is off the map, which is {} wide and "
                                  "{} high, with levels 0 to {}. A place is (x, y)")
                              .format(x, y, level, map.width, map.height, map.levels - 1));
}

/// x, y, width, height and level.
std::array<int, 5> numbers_of_area(py::handle area) {
    const std::vector<int> given = converted(area, whole_of);
    if (given.size() != 4 && given.size() != 5)
        throw py::value_error("an area is (x, y, width, height), with any level after that");
    return {given[0], given[1], given[2], given[3], given.size() == 5 ? given[4] : 0};
}

SettingValue setting_value_of(const Setting& setting, py::handle given) {
    const std::string name(setting.name);
    if (given.is_none()) return std::nullopt;
    if (setting.type == Setting::Type::choice)
        return index_among(setting.choices, py::str(given), name);
    if (py::isinstance<py::str>(given))
        throw py::type_error(name + " needs a number, True or False, not text");
    return py::float_(py::reinterpret_borrow<py::object>(given)).cast<double>();
}

py::object python_setting(const Setting& setting, SettingValue value) {
    if (!value) return py::none();
    if (setting.type == Setting::Type::real) return py::float_(*value);
    if (setting.type == Setting::Type::on_off) return py::bool_(*value != 0);
    if (setting.type == Setting::Type::whole) return py::int_(std::llround(*value));
    return py::str(std::string(setting.choices[std::lround(*value)]));
}

}  // namespace

py::object python_class(const char* name) {
    return py::module_::import("wayfare").attr(name);
}

int whole_of(py::handle number) {
    const double whole = py::float_(py::module_::import("operator").attr("index")(number));
    if (std::abs(whole) <= std::numeric_limits<int>::max()) return static_cast<int>(whole);
    throw py::value_error(py::str("{} is out of range").format(number));
}

Pack pack_in(const py::bytes& bytes) {
    return detail::pack_in(std::string_view(bytes));
}

Location location_of(py::handle place) {
    return std::apply(detail::location_on_level, coordinates_of(place));
}

std::vector<Location> locations_of(py::handle places) {
    std::vector<Location> all;
    for (const Coordinates at : all_coordinates_of(places))
        all.push_back(std::apply(detail::location_on_level, at));
    return all;
}

Point tile_on(const Grid& grid, py::handle place) {
    return tile_holding(grid, coordinates_of(place));
}

std::vector<Point> tiles_on(const Grid& grid, py::handle places) {
    std::vector<Point> all;
    for (const Coordinates at : all_coordinates_of(places)) all.push_back(tile_holding(grid, at));
    return all;
}

Rect rect_of(py::handle area) {
    const auto [x, y, width, height, level] = numbers_of_area(area);
    const Location corner = detail::location_on_level(x, y, level);
    return {x, static_cast<int>(corner.y), width, height};
}

Rect part_on(const Grid& grid, py::handle area) {
    const auto [x, y, width, height, level] = numbers_of_area(area);
    return detail::part_on(grid, {x, y, width, height}, level);
}

Goal goal_on(const Grid& grid, py::handle goal) {
    if (!py::isinstance(goal, python_class("Goal"))) return tile_on(grid, goal);
    return detail::goal_of(converted(goal.attr("parts"), rect_of), py::float_(goal.attr("range")),
                           py::bool_(goal.attr("needs_sight")));
}

py::object python_rect(Rect area) {
    return python_class("Rect")(area.x, on_level(area, 0).y, area.width, area.height,
                                level_of(area));
}

py::object python_goal(const Goal& goal) {
    return python_class("Goal")(py::tuple(list_of(goal.parts(), python_rect)), goal.range(),
                                goal.needs_sight());
}

py::object python_route(const Grid& grid, const Result& result) {
    return python_class("Route")(name_of(result.status), rows_of(grid, result.path),
                                 result.path.empty() ? no_route : result.cost, result.expanded,
                                 name_of(result.algorithm));
}

std::vector<py::ssize_t> shape_of(const Grid& grid) {
    if (grid.extent().levels == 1) return {grid.height(), grid.width()};
    return {grid.extent().levels, grid.height(), grid.width()};
}

int index_among(std::span<const std::string_view> names, const std::string& name,
                const std::string& noun) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<int>(found - names.begin());
    std::string known;
    for (const std::string_view one : names) known.append(known.empty() ? "" : ", ").append(one);
    throw py::value_error("there is no " + noun + " \"" + name + "\": use one of " + known);
}

Settings changed(Settings settings, const py::kwargs& changes,
                 std::optional<Setting::Topic> topic) {
    for (const auto& [name, given] : changes) {
        const Setting& setting = setting_called(name.cast<std::string>());
        if (topic && setting.topic != topic)
            throw py::value_error(setting.in_words() + " cannot be set here");
        const SettingValue value = setting_value_of(setting, given);
        if (const auto reason = setting.refusal(value)) throw py::value_error(*reason);
        setting.put(settings, value);
    }
    return settings;
}

py::dict dict_of(const Settings& settings, std::optional<Setting::Topic> topic) {
    py::dict all;
    for (const Setting& setting : all_settings()) {
        if (topic && setting.topic != topic) continue;
        all[py::str(std::string(setting.name))] = python_setting(setting, setting.get(settings));
    }
    return all;
}

SearchOptions search_options(const std::string& algorithm, const std::string& heuristic,
                             double weight) {
    return {named<Algorithm>(algorithm, "algorithm"), named<Heuristic>(heuristic, "heuristic"),
            weight};
}

}  // namespace wayfare::python
