"""Builds the Python module, with the library inside it."""

import re
import sys
from pathlib import Path

from pybind11.setup_helpers import ParallelCompile, Pybind11Extension
from setuptools import setup


def units() -> list[str]:
    """One file for each folder, which compiles several times faster than its sources apart."""
    folders = ["pathing", "bindings/common", "bindings/python"]
    sources = sorted(source for folder in folders for source in Path(folder).rglob("*.cpp"))
    made = []
    for folder in sorted({source.parent for source in sources}):
        unit = Path("build/python-units", "_".join(folder.parts) + ".cpp")
        unit.parent.mkdir(parents=True, exist_ok=True)
        own = [source.as_posix() for source in sources if source.parent == folder]
        unit.write_text("".join(f'#include "{source}"\n' for source in own))
        made.append(unit.as_posix())
    return made


# A fused multiply-add rounds differently, and results must match on every machine.
flags = ["-O2", "-ffp-contract=off", "-fno-wrapv", "-w"] if sys.platform != "win32" else []

ParallelCompile("CMAKE_BUILD_PARALLEL_LEVEL").install()
version = re.findall(r"project\(wayfare VERSION (\S+)", Path("CMakeLists.txt").read_text())[0]
setup(
    version=version,
    ext_modules=[
        Pybind11Extension(
            "wayfare._native",
            units(),
            include_dirs=["."],
            cxx_std=20,
            define_macros=[("NDEBUG", None), ("WAYFARE_VERSION", version)],
            extra_compile_args=flags,
        )
    ],
)
