"""What makes `kgraph_rocm.yaml` show PyYAML's attributes as its own."""

import sys
from operator import attrgetter
from typing import Any

from . import _pyyaml
from ._functions import FAST, ORIGINALS, current
from ._watch import ModuleSubtype

_ADDED = ["update", "update_all"]

#: How the names end that we keep a copy of, since a program may read them in its innermost loop.
_COPIED = ("Event", "Token", "Node")


class Module(ModuleSubtype):
    #: PyYAML's module, once an attribute has been read from it.
    _original: Any = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self) and not name.endswith(_COPIED):
            super().__setattr__(name, value)
            return
        pyyaml = _pyyaml_before_change(name)
        # The end of a patch puts back what it found here, which is our function.
        if name in FAST and value is FAST[name]:
            value = ORIGINALS.get(name, value)
        setattr(pyyaml, name, value)

    def __delattr__(self, name: str) -> None:
        if name in vars(self) and not name.endswith(_COPIED):
            super().__delattr__(name)
        else:
            delattr(_pyyaml_before_change(name), name)

    def __dir__(self) -> list[str]:
        return [*dir(_pyyaml.module()), *_ADDED]


def attribute(name: str) -> Any:
    """An attribute that the module itself lacks."""
    pyyaml = Module._original = _pyyaml.module()
    if name == "__all__":
        return [name for name in dir(pyyaml) if not name.startswith("_")] + _ADDED
    if name == "RepresenterError":
        return pyyaml.representer.RepresenterError
    value = getattr(pyyaml, name)
    if name.endswith(_COPIED):
        vars(sys.modules[_pyyaml.OURS])[name] = value
    else:
        # A property is much faster than this function.
        setattr(Module, name, property(attrgetter(f"_original.{name}")))
    return value


def _pyyaml_before_change(name: str) -> Any:
    """PyYAML's module, once our copy of the name is gone and a function's original is noted."""
    pyyaml = _pyyaml.module()
    vars(sys.modules[_pyyaml.OURS]).pop(name, None)
    if name in FAST and hasattr(pyyaml, name):
        current(name)
    return pyyaml


def _function(name: str) -> property:
    return property(lambda _: current(name))


for _name in FAST:
    setattr(Module, _name, _function(_name))
