"""rocRoller's kernel graphs and Tensile's libraries and logic files.

Each function gives the data that the `kgraph` command of its name prints with `--json`. A file is
YAML, JSON or MessagePack, perhaps compressed, or an assembly file. Other threads run while a
function works. A faulty file raises `Error`, and one that cannot be read `OSError`.

`kgraph_rocm.yaml` replaces PyYAML.
"""

from importlib import import_module

from . import _native
from ._errors import Error
from ._typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from . import yaml
    from ._answers import (
        Library,
        Reading,
        check,
        diff,
        info,
        kernels,
        load,
        merge,
        races,
        uses,
        walk,
    )
else:

    def __getattr__(name: str) -> Any:
        # Most programs need only one of the two, and each takes milliseconds to import.
        if name == "yaml":
            return import_module(".yaml", __name__)
        if name in __all__:
            return globals().setdefault(name, getattr(import_module("._answers", __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        # A tool that goes through all attributes must not import PyYAML under its patches.
        return list({*globals(), *__all__} - {"yaml"})


__all__ = [
    "Error",
    "Library",
    "Reading",
    "check",
    "diff",
    "info",
    "kernels",
    "load",
    "merge",
    "races",
    "uses",
    "walk",
    "yaml",
]

__version__: str = _native.VERSION
