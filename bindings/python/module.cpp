#include "bindings/python/binding.hpp"

PYBIND11_MODULE(_native, module) {
    module.attr("__version__") = PYBIND11_TOSTRING(WAYFARE_VERSION);
    wayfare::python::bind_grid(module);
    wayfare::python::bind_routes(module);
    wayfare::python::bind_questions(module);
    wayfare::python::bind_navigator(module);
}
