#include "python/binding.hpp"

PYBIND11_MODULE(_native, module) {
    wayfare::python::bind_grid(module);
    wayfare::python::bind_routes(module);
    wayfare::python::bind_navigator(module);
}
